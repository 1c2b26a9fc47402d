// Where variables live while a shader runs, and reading and writing their parts.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "glsl/builtins/functions.h"
#include "glsl/layout.h"
#include "glsl/lower/constant.h"
#include "glsl/stage_code.h"

namespace rastrum::glsl {

// The words of one variable.
struct Store {
    enum class Kind : uint8_t {
        values,     // Plain IR values: nothing writes them under control flow that they are outside of.
        variables,  // One IR variable for each scalar.
        array,      // Large, and with computed subscripts.
        constants,
        uniform,
        input,
    };

    Kind kind = Kind::values;
    std::span<ir::ValueId> values;
    std::span<ir::VariableId> variables;
    std::optional<ir::LocalArray> array;
    Constant constants;
    const Global* global = nullptr;
    std::span<bool> written;  // Kept for outputs: the scalars that something may have written.
};

// A part of a variable.
struct Place {
    Store* store = nullptr;
    Type type;
    MemoryLayout layout;
    int block = -1;
    uint32_t offset = 0;
    std::array<uint32_t, 4> lanes{0, 1, 2, 3};  // Where a vector's scalars are, from `offset`.
    // What computed subscripts add to `offset`, and for a store that has no addresses, all that it can be.
    std::optional<ir::U32> shift;
    std::span<const uint32_t> shifts;
};

class Places {
public:
    Places(Arena& arena, KnownValues& known, Host* host) : arena_(arena), known_(known), host_(host) {}

    // `copies` values of `type`. They start as `initial`, or as zeros if that is empty.
    Store* make_store(const Type& type, uint32_t copies, const Usage& usage, Scalars initial);
    Scalars constants(const Type& type, Constant words);

    static void select_field(Place& place, uint32_t field);
    static void select_swizzle(Place& place, const Type& type, const std::array<uint8_t, 4>& swizzle);
    // Subscripts are clamped.
    void select_element(Place& place, ir::U32 index);
    void select_copy(Place& place, ir::U32 index, uint32_t count, uint32_t stride);

    Scalars load(const Place& place);
    void store(const Place& place, Scalars value);

private:
    struct Scalar {
        Base base;
        uint32_t offset;
    };

    template <class Visit>
    static void for_each_scalar(const Place& place, const Visit& visit);
    static bool has_addresses(const Store& store);
    void add_shift(Place& place, ir::U32 shift, uint32_t count, FunctionRef<uint32_t(uint32_t)> possible);
    ir::ValueId load_scalar(const Store& store, Base base, uint32_t offset);
    static void store_scalar(Store& store, uint32_t offset, ir::ValueId value);
    void load_uniforms(const Place& place, std::span<ir::ValueId> result);
    ir::ValueId load_selected(const Place& place, Base base, uint32_t offset);

    Arena& arena_;
    KnownValues& known_;
    Host* host_;
};

}  // namespace rastrum::glsl
