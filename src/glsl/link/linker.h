// The steps of linking. Each throws a Failure that names the cause.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/function_ref.h"
#include "glsl/layout.h"
#include "glsl/stage_code.h"

namespace rastrum::glsl {

struct JoinedBlock {
    const Block* declaration = nullptr;
    uint32_t length = 0;
    int max_index = -1;
    std::vector<uint32_t> members;  // Indices of globals.
};

// Declarations from several shaders, with one entry for each name.
class Globals {
public:
    // Checks that it agrees with what has its name, and gives its index.
    uint32_t add(const Global& global);
    void add(const JoinedBlock& block);

    // What has the same name and, if it is a member, a block of the same name with this storage.
    Global* find(const Variable& variable, Storage storage);
    JoinedBlock* find_block(std::string_view name, Storage storage);

    std::vector<Global> list;
    std::vector<JoinedBlock> blocks;

private:
    std::unordered_map<std::string, uint32_t> by_name_, blocks_by_name_;
};

struct JoinedStage {
    Stage stage = Stage::vertex;
    std::vector<Unit> units;
    Globals globals;
    Callee main;
    bool discards = false;
    int version = 0;  // The highest.
    bool es = false;
    bool all_invariant = false;
    PerVertex per_vertex_in, per_vertex_out;
    std::vector<Sampler> samplers;

    const Global* builtin(std::string_view name) const;
};

// globals.cpp
// Whether two declarations of a block have the same members, but for their types.
bool same_members(const Block& a, const Block& b);
// Gives an array without a size the one that its subscripts need.
void settle_size(Global& global);

// call_graph.cpp
// Resolves calls, refuses recursion and what is too large to inline, and marks the globals that main can reach.
void join_functions(JoinedStage& stage);

// join.cpp
void join_stage(JoinedStage& stage, Program& program);
bool conflict(const PerVertex& a, const PerVertex& b);

// uniforms.cpp
void link_uniforms(std::span<JoinedStage> stages, const Limits& limits, Program& program);

// varyings.cpp
void connect_builtins(JoinedStage& stage);
// `consumer` is null if fixed function or nothing comes next. Outputs that are `captured` get slots even if unread.
void link_varyings(JoinedStage& producer, JoinedStage* consumer, std::span<Global* const> captured,
                   const Limits& limits);

// interfaces.cpp
void match_interfaces(JoinedStage& producer, JoinedStage& consumer);

// locations.cpp
void link_attributes(JoinedStage& stage, const LinkOptions& options, Program& program);
void link_outputs(JoinedStage& stage, const LinkOptions& options, Program& program);

// feedback.cpp
struct Capture {
    Global* global = nullptr;
    uint32_t offset = 0;
    Type type;
};
std::vector<Capture> find_captures(JoinedStage& stage, const LinkOptions& options);
void record_captures(std::span<const Capture> captures, const LinkOptions& options, Program& program);

// names.cpp
// Visits the parts that the API names: every member and element, down to values and arrays that hold no structure.
using LeafVisitor = FunctionRef<void(const std::string& name, const Type& type, uint32_t offset)>;
void for_each_leaf(const std::string& name, const Type& type, MemoryLayout layout, uint32_t offset, LeafVisitor visit);

struct SubscriptedName {
    std::string_view array;
    std::optional<uint32_t> element;
};
// "a[1].b[2]" is element 2 of "a[1].b".
SubscriptedName split_subscript(std::string_view name);

}  // namespace rastrum::glsl
