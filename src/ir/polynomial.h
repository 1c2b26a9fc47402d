#pragma once

#include <array>
#include <cstddef>

#include "ir/values.h"

namespace rastrum::ir {

// Lowest power first.
template <size_t N>
F32 polynomial(F32 x, const std::array<float, N>& coefficients) {
    F32 sum = coefficients[N - 1];
    for (size_t i = N - 1; i-- > 0;) sum = fma(sum, x, coefficients[i]);
    return sum;
}

}  // namespace rastrum::ir
