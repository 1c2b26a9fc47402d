// Functions made of the IR's own exact operations, so that they too give the same bits everywhere.
#pragma once

#include <cstddef>

#include "ir/values.h"

namespace rastrum::ir {

// NaN gives `low`.
inline F32 clamp(F32 x, F32 low, F32 high) { return min(max(x, low), high); }
inline I32 clamp(I32 x, I32 low, I32 high) { return min(max(x, low), high); }
inline F32 saturate(F32 x) { return clamp(x, 0.0F, 1.0F); }
inline F32 fract(F32 x) { return x - floor(x); }

// Exact where t is 0 or the ends are equal.
inline F32 lerp(F32 from, F32 to, F32 t) { return fma(to - from, t, from); }

template <size_t N>
F32 dot(const std::array<F32, N>& a, const std::array<F32, N>& b) {
    F32 sum = a[0] * b[0];
    for (size_t i = 1; i < N; ++i) sum = fma(a[i], b[i], sum);
    return sum;
}

// Truncates. Negative numbers and NaN give 0, and large ones UINT32_MAX.
U32 truncate_to_uint(F32 x);

// exp2 flushes results below 2^-126 to zero, since denormals are slow on many CPUs. pow(x, 0) is 1 for every x,
// and pow takes a negative or denormal x as zero. docs/compiler.md gives the error bounds.
F32 exp2(F32 x);
F32 log2(F32 x);
F32 exp(F32 x);
F32 log(F32 x);
F32 pow(F32 x, F32 y);
F32 sin(F32 x);
F32 cos(F32 x);

}  // namespace rastrum::ir
