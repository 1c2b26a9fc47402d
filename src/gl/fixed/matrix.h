#pragma once

#include <array>

#include "gl/values.h"

namespace rastrum::gl {

// Column-major, as OpenGL gives it.
using Matrix = std::array<float, 16>;

inline constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

Matrix multiply(const Matrix& a, const Matrix& b);
Vec4 transform(const Matrix& matrix, const Vec4& vector);
Matrix transpose(const Matrix& matrix);
// A singular matrix gives the identity.
Matrix inverse(const Matrix& matrix);
// Transforms normals: the inverse transpose of the upper left 3x3, by rows. A singular one gives the identity.
std::array<Vec3, 3> normal_matrix(const Matrix& matrix);
// The plane that holds the images under `matrix` of the points on `plane`.
Vec4 transform_plane(const Matrix& matrix, const Vec4& plane);
// An axis of zero length gives the identity.
Matrix rotation(float degrees, const Vec3& axis);

// The same bits on every machine, unlike libm's, and exact at multiples of 90.
struct SineCosine {
    double sine, cosine;
};
SineCosine sine_cosine(double degrees);

}  // namespace rastrum::gl
