#include "glsl/types.h"

#include <algorithm>

#include "base/memory.h"
#include "glsl/layout.h"

namespace rastrum::glsl {
namespace {

uint32_t bases_in(const Type& type) {
    return 1U << static_cast<unsigned>(type.base) | (type.structure ? type.structure->bases : 0);
}

std::string prefix_of(Base base) {
    if (base == Base::float32) return "";
    return base == Base::boolean ? "b" : base == Base::int32 ? "i" : "u";
}

std::string element_name(const Type& type) {
    static constexpr const char* kScalars[] = {"void", "bool", "int", "uint", "float"};
    static constexpr const char* kShapes[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "2DMS"};
    if (type.structure) return type.structure->name.empty() ? "struct" : std::string(type.structure->name);
    if (type.base == Base::sampler) {
        return prefix_of(type.sampler.result) + "sampler" + kShapes[static_cast<int>(type.sampler.shape)] +
               (type.sampler.arrayed ? "Array" : "") + (type.sampler.shadow ? "Shadow" : "");
    }
    if (type.rows == 1) return kScalars[static_cast<int>(type.base)];
    const std::string rows = std::to_string(type.rows);
    if (type.columns == 1) return prefix_of(type.base) + "vec" + rows;
    return type.columns == type.rows ? "mat" + rows : "mat" + std::to_string(type.columns) + "x" + rows;
}

}  // namespace

Struct::Struct(std::string_view struct_name, std::span<const Field> members) : name(struct_name), fields(members) {
    for (const Field& field : fields) {
        components += field.type.components();
        bases |= bases_in(field.type);
        has_array |= field.type.contains_array();
        if (field.type.structure) nesting = std::max(nesting, field.type.structure->nesting + 1);
    }
    for (const bool row_major : {false, true}) {
        const MemoryLayout layout{true, row_major};
        uint64_t end = 0;
        for (const Field& field : fields) end = layout.place(end, field.type) + layout.size(field.type);
        std140_words[row_major] = round_up<uint64_t>(end, 4);
    }
}

bool Type::contains(Base wanted) const { return (bases_in(*this) >> static_cast<unsigned>(wanted) & 1) != 0; }

bool Type::contains_array() const { return is_array() || (structure && structure->has_array); }

bool matches(const Type& a, const Type& b) {
    if (!a.structure || !b.structure || a.structure == b.structure) return a == b;
    const auto same_field = [](const Field& x, const Field& y) { return x.name == y.name && matches(x.type, y.type); };
    return a.length == b.length && a.structure->name == b.structure->name &&
           std::ranges::equal(a.structure->fields, b.structure->fields, same_field);
}

std::string type_name(const Type& type) {
    if (!type.is_array()) return element_name(type);
    return element_name(type).append("[").append(type.is_unsized() ? "" : std::to_string(type.length)).append("]");
}

}  // namespace rastrum::glsl
