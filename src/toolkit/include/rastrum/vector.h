// The toolkit's vectors and matrices are GLM's, in double precision. Angles are in radians.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace rastrum {

template <int N>
using Vec = glm::vec<N, double>;
using Vec2 = Vec<2>;
using Vec3 = Vec<3>;
using Vec4 = Vec<4>;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

inline constexpr double kPi = 3.14159265358979323846;

// Numbers given to the toolkit may be this large, which keeps their products finite.
inline constexpr double kMaxMagnitude = 1e50;

constexpr double radians(double degrees) { return degrees * (kPi / 180); }

// Twice the signed area of the triangle 0, a, b: positive if b is a turn from a towards +y from +x.
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

// `v` after a quarter turn from +x towards +y.
inline Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

}  // namespace rastrum
