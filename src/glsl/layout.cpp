#include "glsl/layout.h"

#include "base/memory.h"

namespace rastrum::glsl {

uint64_t MemoryLayout::size(const Type& type) const {
    if (!std140) return type.components();
    if (type.is_array()) return uint64_t{type.length} * element_stride(type);
    if (type.is_matrix()) return uint64_t{4} * (row_major ? type.rows : type.columns);
    return type.structure ? type.structure->std140_words[row_major] : type.rows;
}

uint64_t MemoryLayout::place(uint64_t end, const Type& type) const {
    if (!std140) return end;
    return round_up<uint64_t>(end, type.is_basic() && !type.is_matrix() && type.rows < 3 ? type.rows : 4);
}

uint32_t MemoryLayout::field_offset(const Struct& structure, uint32_t index) const {
    uint64_t end = 0;
    for (const Field& field : structure.fields.first(index)) end = place(end, field.type) + size(field.type);
    return place(end, structure.fields[index].type);
}

uint32_t MemoryLayout::element_stride(const Type& type) const {
    if (!std140) return type.element().components();
    if (type.is_array()) return round_up<uint64_t>(size(type.element()), 4);
    return row_major ? 1 : 4;
}

}  // namespace rastrum::glsl
