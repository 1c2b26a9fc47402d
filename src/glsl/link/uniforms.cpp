// Lays out uniforms, their blocks, built-in state and tables of constants, and lists them for the API.
#include <algorithm>
#include <unordered_set>

#include "base/memory.h"
#include "glsl/builtins/variables.h"
#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kBytes = sizeof(uint32_t);
// A constant with computed subscripts that is larger than this is read from memory.
constexpr uint32_t kMaxSelectedConstants = 16;

class UniformLinker {
public:
    UniformLinker(std::span<JoinedStage> stages, const Limits& limits, Program& program)
        : stages_(stages), limits_(limits), program_(program) {}

    void run() {
        for (JoinedStage& stage : stages_) gather(stage);
        for (Global& global : all_.list) size_array(global);
        for (JoinedStage& stage : stages_) check_components(stage);
        for (Global& global : all_.list) {
            if (global.live && !global.variable->block) place_in_storage(global);
        }
        for (const JoinedBlock& block : all_.blocks) place_block(block);
        for (JoinedStage& stage : stages_) hand_back(stage);
        check_counts();
    }

private:
    void gather(JoinedStage& stage) {
        for (Global& global : stage.globals.list) {
            if (global.variable->storage != Storage::uniform) continue;
            global.live |= !global.variable->value.empty();  // So that the application can read its initial value.
            const Global* earlier = all_.find(*global.variable, Storage::uniform);
            if (earlier && stage.es) check_precision(*earlier, global, stage.version);
            all_.add(global);
        }
        for (const JoinedBlock& block : stage.globals.blocks) {
            if (block.declaration->storage == Storage::uniform) all_.add(block);
        }
    }

    // GLSL ES 1.00 excuses a uniform that one of the stages does not use.
    static void check_precision(const Global& a, const Global& b, int version) {
        const bool matters = !a.variable->block && (version >= 300 || (a.usage.referenced && b.usage.referenced));
        if (matters && a.variable->precision != b.variable->precision)
            fail_link(Quoted{a.variable->name}, " is declared with different precisions");
    }

    // An array shrinks to what is read, so that the caller need not work out or copy the rest.
    static void size_array(Global& global) {
        const bool read_in_part = !global.usage.indexed && global.usage.whole_uses == 0;
        const Variable& variable = *global.variable;
        const bool may_shrink =
            variable.builtin || (!variable.block && !global.type.structure && variable.value.empty());
        if (may_shrink && global.type.is_array() && read_in_part) global.type.length = Type::kUnsized;
        settle_size(global);
    }

    void check_components(const JoinedStage& stage) {
        int64_t components = 0;
        for (const Global& global : stage.globals.list) {
            if (global.variable->storage != Storage::uniform || global.variable->block || !global.live) continue;
            if (global.type.base != Base::sampler)
                components += all_.find(*global.variable, Storage::uniform)->type.components();
            if (global.type.base == Base::sampler && int64_t{global.type.array_size()} > limits_.samplers)
                fail_samplers(stage);
        }
        if (components > limits_.uniform_components) {
            fail_link("the ", stage.stage, " uses ", components, " uniform components, and the limit is ",
                      limits_.uniform_components);
        }
    }

    [[noreturn]] void fail_samplers(const JoinedStage& stage) const {
        fail_link("the ", stage.stage, " uses more than ", limits_.samplers, " samplers");
    }

    void append_to_storage(Global& global) {
        std::vector<uint32_t>& storage = program_.uniform_storage;
        global.offset = static_cast<int>(storage.size());
        storage.resize(storage.size() + global.type.components());
        std::ranges::copy(global.variable->value, storage.begin() + global.offset);
    }

    void place_in_storage(Global& global) {
        append_to_storage(global);
        const BuiltinVariable* builtin = global.variable->builtin;
        if (builtin)
            program_.state.push_back({builtin->state, builtin->form, global.offset * kBytes, global.type.array_size()});
        list_leaves(std::string(global.variable->name), global, {});
    }

    void list_leaves(const std::string& root, const Global& global, MemoryLayout layout) {
        if (!names_.insert(root).second) fail_link("two uniforms are named ", Quoted{root});
        for_each_leaf(
            root, global.type, layout, global.offset, [&](const std::string& name, const Type& type, uint32_t offset) {
                Uniform uniform{type.is_array() ? name + "[0]" : name, type, global.block, -1, offset * kBytes};
                if (type.is_array()) uniform.array_stride = layout.element_stride(type) * kBytes;
                if (type.columns > 1) uniform.matrix_stride = (layout.std140 ? 4 : type.rows) * kBytes;
                uniform.row_major = layout.row_major && type.columns > 1;
                if (global.block < 0 && !global.variable->builtin) uniform.location = add_locations(type.array_size());
                program_.uniforms.push_back(std::move(uniform));
            });
    }

    int add_locations(uint32_t count) {
        const auto first = static_cast<int>(program_.locations.size());
        for (uint32_t i = 0; i < count; ++i)
            program_.locations.push_back({static_cast<uint32_t>(program_.uniforms.size()), i});
        return first;
    }

    StageMask stages_using(const Block& block) {
        StageMask mask = 0;
        for (JoinedStage& stage : stages_) {
            const JoinedBlock* own = stage.globals.find_block(block.name, Storage::uniform);
            if (own && std::ranges::any_of(own->members, [&](uint32_t i) { return stage.globals.list[i].live; }))
                mask |= mask_of(stage.stage);
        }
        return mask;
    }

    // A block that is not packed is active even if nothing reads it (OpenGL ES 3.0 §2.12.6).
    void place_block(const JoinedBlock& joined) {
        const Block& block = *joined.declaration;
        UniformBlock entry{std::string(block.name), 0, {}, stages_using(block)};
        if (entry.stages == 0 && block.packing == Packing::packed) return;
        if (program_.blocks.size() + joined.length >= kMaxMembers)
            fail_link("there are more than ", kMaxMembers, " uniform blocks");
        const auto first_uniform = static_cast<uint32_t>(program_.uniforms.size());
        entry.size = place_members(block) * kBytes;
        for (uint32_t i = first_uniform; i < program_.uniforms.size(); ++i) entry.uniforms.push_back(i);
        for (uint32_t i = 0; i < std::max(joined.length, 1U); ++i) {
            if (joined.length != 0) entry.name = join(block.name, "[", i, "]");
            program_.blocks.push_back(entry);
        }
    }

    uint32_t place_members(const Block& block) {
        uint64_t end = 0;
        for (const Variable* member : block.members) {
            Global& global = *all_.find(*member, Storage::uniform);
            const MemoryLayout layout{true, member->row_major};
            global.block = static_cast<int>(program_.blocks.size());
            global.offset = static_cast<int>(layout.place(end, global.type));
            end = global.offset + layout.size(global.type);
            if (std::cmp_greater(end * kBytes, limits_.uniform_block_bytes)) {
                fail_link("block ", Quoted{block.name}, " has more than ", limits_.uniform_block_bytes, " bytes");
            }
            list_leaves(block.instance.empty() ? std::string(member->name) : join(block.name, ".", member->name),
                        global, layout);
        }
        return round_up<uint64_t>(end, 4);
    }

    void hand_back(JoinedStage& stage) {
        for (Global& global : stage.globals.list) {
            if (!global.live) continue;
            if (global.variable->is_constant && global.type.components() > kMaxSelectedConstants)
                append_to_storage(global);
            if (global.variable->storage != Storage::uniform) continue;
            const Global& placed = *all_.find(*global.variable, Storage::uniform);
            global.type = placed.type;
            global.offset = placed.offset;
            global.block = placed.block;
            if (!global.type.contains(Base::sampler)) continue;
            MemoryLayout{}.for_each_scalar(global.type, global.offset, [&](const Type& scalar, uint32_t offset) {
                if (scalar.base == Base::sampler) stage.samplers.push_back({scalar.sampler, offset * kBytes});
            });
        }
    }

    void check_counts() const {
        int64_t samplers = 0, blocks = 0;
        for (const JoinedStage& stage : stages_) {
            const auto own_blocks = std::ranges::count_if(
                program_.blocks, [&](const UniformBlock& block) { return (block.stages & mask_of(stage.stage)) != 0; });
            if (std::ssize(stage.samplers) > limits_.samplers) fail_samplers(stage);
            if (own_blocks > limits_.uniform_blocks)
                fail_link("the ", stage.stage, " uses more than ", limits_.uniform_blocks, " uniform blocks");
            samplers += std::ssize(stage.samplers);
            blocks += own_blocks;
        }
        if (samplers > limits_.combined_samplers)
            fail_link("the stages use more than ", limits_.combined_samplers, " samplers together");
        if (blocks > limits_.combined_uniform_blocks)
            fail_link("the stages use more than ", limits_.combined_uniform_blocks, " uniform blocks together");
    }

    std::span<JoinedStage> stages_;
    const Limits& limits_;
    Program& program_;
    Globals all_;
    std::unordered_set<std::string> names_;
};

}  // namespace

void link_uniforms(std::span<JoinedStage> stages, const Limits& limits, Program& program) {
    UniformLinker(stages, limits, program).run();
}

}  // namespace rastrum::glsl
