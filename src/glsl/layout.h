// Where the scalars of a type lie, counted in words.
#pragma once

#include <cstdint>

#include "glsl/types.h"

namespace rastrum::glsl {

// With no padding, or by the rules of std140 (OpenGL 3.3 §2.11.4).
struct MemoryLayout {
    bool std140 = false;
    bool row_major = false;

    uint64_t size(const Type& type) const;
    // Where a member goes that follows `end`.
    uint64_t place(uint64_t end, const Type& type) const;
    uint32_t field_offset(const Struct& structure, uint32_t index) const;
    // Between the elements of an array, or the columns of a matrix.
    uint32_t element_stride(const Type& type) const;
    // Between the scalars of a matrix's column.
    uint32_t row_stride() const { return row_major ? 4 : 1; }

    // Calls `visit(type, offset)` for each scalar or sampler, in the order of a constructor's arguments.
    template <class Visit>
    void for_each_scalar(const Type& type, uint32_t offset, const Visit& visit) const {
        if (type.is_array()) {
            const uint32_t stride = element_stride(type);
            for (uint32_t i = 0; i < type.array_size(); ++i)
                for_each_scalar(type.element(), offset + i * stride, visit);
        } else if (type.structure) {
            uint64_t end = offset;
            for (const Field& field : type.structure->fields) {
                end = place(end, field.type);
                for_each_scalar(field.type, end, visit);
                end += size(field.type);
            }
        } else if (!type.is_void()) {
            const Type scalar{.base = type.base, .sampler = type.sampler};
            const uint32_t across = type.is_matrix() ? element_stride(type) : 0,
                           down = type.is_matrix() ? row_stride() : 1;
            for (uint32_t column = 0; column < type.columns; ++column) {
                for (uint32_t row = 0; row < type.rows; ++row) visit(scalar, offset + column * across + row * down);
            }
        }
    }
};

}  // namespace rastrum::glsl
