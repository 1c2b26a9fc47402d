#pragma once

#include <array>
#include <cmath>

#include "gl/values.h"

namespace rastrum::gl {

// Column-major, as OpenGL gives it.
using Matrix = std::array<float, 16>;

inline constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

template <class T>
T dot(const std::array<T, 3>& a, const std::array<T, 3>& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class T>
std::array<T, 3> cross(const std::array<T, 3>& a, const std::array<T, 3>& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// Zero stays zero.
template <class T>
std::array<T, 3> normalized(const std::array<T, 3>& v) {
    const T length = std::sqrt(dot(v, v));
    return length > 0 ? std::array{v[0] / length, v[1] / length, v[2] / length} : v;
}

Matrix multiply(const Matrix& a, const Matrix& b);
Vec4 transform(const Matrix& matrix, const Vec4& vector);
Matrix transpose(const Matrix& matrix);
// The inverse transpose of the upper left 3x3, which transforms normals. A singular one gives the identity.
Matrix normal_matrix(const Matrix& matrix, bool rescale);
// The plane that holds the images under `matrix` of the points on `plane`. A singular matrix leaves it as it is.
Vec4 transform_plane(const Matrix& matrix, const Vec4& plane);
// An axis of zero length gives the identity.
Matrix rotation(float degrees, const Vec3& axis);

// The same bits on every machine, unlike libm's, and exact at multiples of 90.
struct SineCosine {
    double sine, cosine;
};
SineCosine sine_cosine(double degrees);

}  // namespace rastrum::gl
