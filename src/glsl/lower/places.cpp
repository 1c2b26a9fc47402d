#include "glsl/lower/places.h"

#include <algorithm>

#include "glsl/builtins/operators.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kWordBytes = sizeof(uint32_t);

ir::ValueId from_word(Base base, ir::U32 word) { return base == Base::boolean ? (word != 0U).id : word.id; }

ir::U32 to_word(Base base, ir::ValueId value) {
    return ir::U32(base == Base::boolean ? scalar_convert(base, Base::uint32, value) : value);
}

ir::U32 address_of(const Place& place, uint32_t offset) {
    return place.shift ? *place.shift + offset : ir::U32(offset);
}

}  // namespace

template <class Visit>
void Places::for_each_scalar(const Place& place, const Visit& visit) {
    uint32_t i = 0;
    if (place.type.is_vector()) {
        for (; i < place.type.rows; ++i) visit(i, place.type.base, place.offset + place.lanes[i]);
        return;
    }
    place.layout.for_each_scalar(place.type, place.offset,
                                 [&](const Type& scalar, uint32_t offset) { visit(i++, scalar.base, offset); });
}

Store* Places::make_store(const Type& type, uint32_t copies, const Usage& usage, Scalars initial) {
    auto* result = arena_.make<Store>();
    const uint32_t each = type.components(), size = each * copies;
    if (usage.indexed && size > kMaxSelectedComponents) {
        result->kind = Store::Kind::array;
        result->array.emplace(size);
        if (!initial.empty()) store({result, type}, initial);
        return result;
    }
    if (usage.written_in_branch) {
        result->kind = Store::Kind::variables;
        result->variables = arena_.array<ir::VariableId>(size);
    } else {
        result->values = arena_.array<ir::ValueId>(size);
    }
    for (uint32_t copy = 0; copy < copies; ++copy) {
        MemoryLayout{}.for_each_scalar(type, copy * each, [&](const Type& scalar, uint32_t i) {
            const ir::ValueId value = initial.empty() ? scalar_constant(scalar.base, 0) : initial[i];
            if (usage.written_in_branch) {
                result->variables[i] = ir::declare_variable(value, scalar.base == Base::float32);
            } else {
                result->values[i] = value;
            }
        });
    }
    return result;
}

Scalars Places::constants(const Type& type, Constant words) {
    if (words.empty()) return {};
    const std::span<ir::ValueId> result = arena_.array<ir::ValueId>(words.size());
    MemoryLayout{}.for_each_scalar(
        type, 0, [&](const Type& scalar, uint32_t i) { result[i] = scalar_constant(scalar.base, words[i]); });
    return result;
}

void Places::select_field(Place& place, uint32_t field) {
    place.offset += place.layout.field_offset(*place.type.structure, field);
    place.type = place.type.structure->fields[field].type;
}

void Places::select_swizzle(Place& place, const Type& type, const std::array<uint8_t, 4>& swizzle) {
    const std::array<uint32_t, 4> lanes = place.lanes;
    for (size_t i = 0; i < lanes.size(); ++i) place.lanes[i] = lanes[swizzle[i]];
    if (type.is_scalar()) place.offset += place.lanes[0];
    place.type = type;
}

void Places::select_element(Place& place, ir::U32 index) {
    const Type whole = place.type;
    place.type = whole.element();
    if (!whole.is_vector()) {
        select_copy(place, index, whole.element_count(), place.layout.element_stride(whole));
        for (uint32_t i = 0; whole.is_matrix() && i < whole.rows; ++i) place.lanes[i] = i * place.layout.row_stride();
    } else if (const auto known = known_(index.id)) {
        place.offset += place.lanes[std::min(*known, whole.rows - 1U)];
    } else {
        ir::U32 shift = place.lanes[whole.rows - 1];
        for (uint32_t i = 0; i + 1 < whole.rows; ++i) shift = select(index == i, ir::U32(place.lanes[i]), shift);
        add_shift(place, shift, whole.rows, [&](uint32_t i) { return place.lanes[i]; });
    }
}

void Places::select_copy(Place& place, ir::U32 index, uint32_t count, uint32_t stride) {
    if (const auto known = known_(index.id)) {
        place.offset += std::min(*known, count - 1) * stride;
    } else {
        add_shift(place, min(index, count - 1) * stride, count, [&](uint32_t i) { return i * stride; });
    }
}

bool Places::has_addresses(const Store& store) {
    return store.kind == Store::Kind::array || (store.global && store.global->offset >= 0);
}

void Places::add_shift(Place& place, ir::U32 shift, uint32_t count, FunctionRef<uint32_t(uint32_t)> possible) {
    // An input that nothing feeds is zero everywhere.
    if (place.store->kind == Store::Kind::input && place.store->global->ports.empty()) return;
    place.shift = place.shift ? *place.shift + shift : shift;
    if (has_addresses(*place.store)) return;
    const std::span<const uint32_t> before = place.shifts;
    const std::span<uint32_t> shifts = arena_.array<uint32_t>(std::max<size_t>(before.size(), 1) * count);
    for (uint32_t i = 0; i < shifts.size(); ++i)
        shifts[i] = (before.empty() ? 0 : before[i / count]) + possible(i % count);
    place.shifts = shifts;
}

ir::ValueId Places::load_scalar(const Store& store, Base base, uint32_t offset) {
    switch (store.kind) {
        case Store::Kind::values: return store.values[offset];
        case Store::Kind::variables: return ir::read_variable(store.variables[offset]);
        case Store::Kind::array: return from_word(base, store.array->get(offset));
        case Store::Kind::constants: return scalar_constant(base, store.constants[offset]);
        default: break;
    }
    const std::vector<Port>& ports = store.global->ports;
    return ports.empty() ? scalar_constant(base, 0) : from_word(base, ir::as<ir::U32>(host_->read(ports[offset])));
}

// A sampler's value is where its unit is stored, which is also how the stage's list of samplers knows it.
void Places::load_uniforms(const Place& place, std::span<ir::ValueId> result) {
    const uint32_t start = place.store->global->offset;
    const std::span<Scalar> scalars = arena_.array<Scalar>(result.size());
    for_each_scalar(place, [&](uint32_t i, Base base, uint32_t offset) { scalars[i] = {base, start + offset}; });
    std::optional<ir::Ptr> memory;
    for (size_t i = 0; i < scalars.size();) {
        const uint32_t offset = scalars[i].offset;
        if (scalars[i].base == Base::sampler) {
            result[i++] = address_of(place, offset).id;
            continue;
        }
        if (!memory) memory = place.block < 0 ? host_->uniforms() : host_->uniform_block(place.block);
        const auto continues_run = [&](size_t n) {
            return i + n < scalars.size() && scalars[i + n].offset == offset + n &&
                   scalars[i + n].base != Base::sampler;
        };
        int run = 1;
        while (place.shift && run < 4 && continues_run(run)) ++run;
        const ir::Ptr address = *memory + size_t{offset} * kWordBytes;
        const ir::Words words =
            place.shift ? ir::gather(address, *place.shift * kWordBytes, run) : ir::Words{ir::load_word(address)};
        for (int n = 0; n < run; ++n, ++i) result[i] = from_word(scalars[i].base, words[n]);
    }
}

ir::ValueId Places::load_selected(const Place& place, Base base, uint32_t offset) {
    if (place.store->kind == Store::Kind::array)
        return from_word(base, place.store->array->get(address_of(place, offset)));
    ir::ValueId value = load_scalar(*place.store, base, offset + place.shifts[0]);
    for (const uint32_t shift : place.shifts.subspan(1)) {
        value = scalar_select(base, *place.shift == shift, load_scalar(*place.store, base, offset + shift), value);
    }
    return value;
}

Scalars Places::load(const Place& place) {
    const Store& source = *place.store;
    const std::span<ir::ValueId> result = arena_.array<ir::ValueId>(place.type.components());
    if (source.kind == Store::Kind::uniform ||
        (source.kind == Store::Kind::constants && place.shift && has_addresses(source))) {
        load_uniforms(place, result);
        return result;
    }
    for_each_scalar(place, [&](uint32_t i, Base base, uint32_t offset) {
        result[i] = place.shift ? load_selected(place, base, offset) : load_scalar(source, base, offset);
    });
    return result;
}

void Places::store_scalar(Store& store, uint32_t offset, ir::ValueId value) {
    if (!store.written.empty()) store.written[offset] = true;
    if (store.kind == Store::Kind::values) {
        store.values[offset] = value;
    } else {
        ir::write_variable(store.variables[offset], value);
    }
}

void Places::store(const Place& place, Scalars value) {
    Store& target = *place.store;
    if (target.kind == Store::Kind::array) std::ranges::fill(target.written, true);
    for_each_scalar(place, [&](uint32_t i, Base base, uint32_t offset) {
        if (target.kind == Store::Kind::array)
            return target.array->set(address_of(place, offset), to_word(base, value[i]));
        if (!place.shift) return store_scalar(target, offset, value[i]);
        for (const uint32_t shift : place.shifts) {
            const ir::ValueId old = load_scalar(target, base, offset + shift);
            store_scalar(target, offset + shift, scalar_select(base, *place.shift == shift, value[i], old));
        }
    });
}

}  // namespace rastrum::glsl
