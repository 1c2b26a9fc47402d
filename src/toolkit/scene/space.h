// Small pieces of geometry that the scene's files share.
#pragma once

#include <algorithm>
#include <glm/matrix.hpp>

#include "rastrum/bounds.h"
#include "rastrum/packed.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::detail {

template <class Vector>
Vector unit_or(Vector vector, Vector fallback) {
    const auto length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

inline double largest(Vec3 v) { return std::max({v.x, v.y, v.z}); }

// A unit vector at right angles to a unit vector.
inline Vec3 any_perpendicular(Vec3 v) {
    return glm::normalize(glm::cross(v, std::abs(v.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, -1)));
}

// The rotation whose z is along `back`, and whose y leans towards `up`.
inline Mat3 basis_facing(Vec3 back, Vec3 up) {
    const Vec3 z = unit_or(back, Vec3(0, 0, 1)), across = glm::cross(unit_or(up, Vec3(0, 1, 0)), z);
    const Vec3 x = glm::length(across) > 1e-9 ? glm::normalize(across) : -any_perpendicular(z);
    return {x, glm::cross(z, x), z};
}

Mat3 rotation_matrix(Vec4 quaternion);
Mat3 rotation_about(Vec3 axis, double angle);

inline Mat4 affine(const Mat3& linear, Vec3 offset) {
    Mat4 matrix(linear);
    matrix[3] = Vec4(offset, 1);
    return matrix;
}

inline Vec3 apply(const Mat4& matrix, Vec3 point) { return Vec3(matrix * Vec4(point, 1)); }

inline bool is_invertible(const Mat4& matrix) {
    Mat3 linear(matrix);
    for (int axis = 0; axis < 3; ++axis) linear[axis] = unit_or(linear[axis], Vec3(0));
    return std::abs(glm::determinant(linear)) > 1e-12;
}

inline double greatest_scale(const Mat4& matrix) {
    return largest({glm::length(Vec3(matrix[0])), glm::length(Vec3(matrix[1])), glm::length(Vec3(matrix[2]))});
}

// The greatest dot product of `direction` with a point of the box.
inline double reach(const Box3& box, Vec3 direction) {
    const Vec3 parts = glm::max(box.min * direction, box.max * direction);
    return parts.x + parts.y + parts.z;
}

inline void include(Box3& box, const Box3& other) {
    box.min = glm::min(box.min, other.min);
    box.max = glm::max(box.max, other.max);
}

inline Box3 box_around(std::span<const Float3> points) {
    Float3 low(std::numeric_limits<float>::infinity()), high = -low;
    for (const Float3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {Vec3(low), Vec3(high)};
}

inline double tangent_of(double angle) {
    const Vec2 direction = portable::direction(angle);
    return direction.y / direction.x;
}

// The angle of (x, y) in turns, from -1/2 to 1/2, to within 3e-7. Abramowitz and Stegun, formula 4.4.49.
inline float turns_of(float x, float y) {
    const float across = std::abs(x), up = std::abs(y), longer = std::max(across, up);
    if (!(longer > 0)) return 0;
    const float t = std::min(across, up) / longer, s = t * t;
    float sum = 0.0028662257f;
    for (const float factor : {-0.0161657367f, 0.0429096138f, -0.0752896400f, 0.1065626393f, -0.1420889944f,
                               0.1999355085f, -0.3333314528f, 1.0f})
        sum = sum * s + factor;
    float turns = sum * t * float(0.5 / kPi);
    if (up > across) turns = 0.25f - turns;
    if (x < 0) turns = 0.5f - turns;
    return y < 0 ? -turns : turns;
}

}  // namespace rastrum::detail
