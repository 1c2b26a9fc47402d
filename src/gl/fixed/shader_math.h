// Vector arithmetic for the shader generators.
#pragma once

#include <limits>

#include "ir/ir.h"

namespace rastrum::gl {

inline ir::Vec3 xyz(const ir::Vec4& v) { return {v[0], v[1], v[2]}; }
inline ir::Vec3 scaled(const ir::Vec3& v, ir::F32 factor) { return {v[0] * factor, v[1] * factor, v[2] * factor}; }

// v * factor + addend
inline ir::Vec3 scaled_sum(const ir::Vec3& v, ir::F32 factor, const ir::Vec3& addend) {
    return {ir::fma(v[0], factor, addend[0]), ir::fma(v[1], factor, addend[1]), ir::fma(v[2], factor, addend[2])};
}

// Never zero, so that dividing by it leaves a zero vector as it is.
inline ir::F32 length(const ir::Vec3& v) { return ir::sqrt(ir::max(ir::dot(v, v), std::numeric_limits<float>::min())); }
inline ir::Vec3 unit_vector(const ir::Vec3& v) { return scaled(v, 1.0F / length(v)); }

inline ir::Vec4 saturated(const ir::Vec4& v) {
    return {ir::saturate(v[0]), ir::saturate(v[1]), ir::saturate(v[2]), ir::saturate(v[3])};
}

// constant + linear * distance + quadratic * distance^2
inline ir::F32 attenuation_divisor(const ir::Vec4& factors, ir::F32 distance) {
    return ir::fma(ir::fma(factors[2], distance, factors[1]), distance, factors[0]);
}

}  // namespace rastrum::gl
