// The arguments of every glUniform command, in one form.
#pragma once

#include <cstdint>
#include <type_traits>

#include "gl/api.h"
#include "glsl/types.h"

namespace rastrum::gl {

struct UniformValues {
    template <class T>
    UniformValues(const T* values, GLsizei elements, int row_count, int column_count = 1, bool by_rows = false)
        : words(values),
          count(elements),
          base(std::is_floating_point_v<T> ? glsl::Base::float32
               : std::is_signed_v<T>       ? glsl::Base::int32
                                           : glsl::Base::uint32),
          rows(uint8_t(row_count)),
          columns(uint8_t(column_count)),
          transposed(by_rows) {}

    const void* words;
    GLsizei count;
    glsl::Base base;
    uint8_t rows, columns;
    bool transposed;
};

}  // namespace rastrum::gl
