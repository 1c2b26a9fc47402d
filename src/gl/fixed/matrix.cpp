#include "gl/fixed/matrix.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace rastrum::gl {
namespace {

using Triple = std::array<double, 3>;

// Taylor's series for sine (first_power 1) over x, or for cosine (0). Up to pi / 4 the error is below 2^-53.
double taylor_series(double x, int first_power) {
    constexpr int kTerms = 8;
    double sum = 1;
    if (x == 0) return sum;  // Most turns are by right angles.
    for (int power = first_power + 2 * kTerms; power > first_power; power -= 2) {
        sum = 1 - sum * (x * x) * (1.0 / (power * (power - 1)));
    }
    return sum;
}

}  // namespace

Vec4 transform(const Matrix& matrix, const Vec4& vector) {
    Vec4 result;
    for (int i = 0; i < 4; ++i) {
        result[i] =
            matrix[i] * vector[0] + matrix[4 + i] * vector[1] + matrix[8 + i] * vector[2] + matrix[12 + i] * vector[3];
    }
    return result;
}

Matrix multiply(const Matrix& a, const Matrix& b) {
    Matrix result;
    for (int i = 0; i < 16; i += 4) {
        const Vec4 column = transform(a, {b[i], b[i + 1], b[i + 2], b[i + 3]});
        std::copy(column.begin(), column.end(), result.begin() + i);
    }
    return result;
}

Matrix transpose(const Matrix& matrix) {
    Matrix result;
    for (int i = 0; i < 16; ++i) result[i] = matrix[i % 4 * 4 + i / 4];
    return result;
}

// The image p satisfies transpose(matrix) p = plane. This solves for it by Gauss-Jordan elimination with pivoting.
Vec4 transform_plane(const Matrix& matrix, const Vec4& plane) {
    std::array<std::array<double, 5>, 4> rows{};
    for (int i = 0; i < 4; ++i)
        rows[i] = {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2], matrix[4 * i + 3], plane[i]};
    for (int i = 0; i < 4; ++i) {
        const auto is_smaller = [i](const auto& a, const auto& b) { return std::abs(a[i]) < std::abs(b[i]); };
        std::swap(rows[i], *std::max_element(rows.begin() + i, rows.end(), is_smaller));
        if (rows[i][i] == 0) return plane;
        for (int other = 0; other < 4; ++other) {
            const double factor = other == i ? 0 : rows[other][i] / rows[i][i];
            for (int column = i; column < 5; ++column) rows[other][column] -= factor * rows[i][column];
        }
    }
    Vec4 result;
    for (int i = 0; i < 4; ++i) result[i] = float(rows[i][4] / rows[i][i]);
    return result;
}

Matrix normal_matrix(const Matrix& matrix, bool rescale) {
    const auto column = [&](int i) { return Triple{matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]}; };
    const std::array cofactors{cross(column(1), column(2)), cross(column(2), column(0)), cross(column(0), column(1))};
    const double determinant = dot(column(0), cofactors[0]);
    if (determinant == 0) return kIdentity;
    // GL 2.1 §2.11.3: rescaling gives the third row of the inverse a length of 1.
    const double divisor =
        rescale ? std::copysign(std::sqrt(dot(cofactors[2], cofactors[2])), determinant) : determinant;
    const double scale = 1 / divisor;
    Matrix result = kIdentity;
    for (int i = 0; i < 3; ++i) {
        for (int row = 0; row < 3; ++row) result[4 * i + row] = float(cofactors[i][row] * scale);
    }
    return result;
}

Matrix rotation(float degrees, const Vec3& axis) {
    const Triple wide_axis{axis[0], axis[1], axis[2]};
    if (dot(wide_axis, wide_axis) == 0) return kIdentity;
    const Triple u = normalized(wide_axis);
    const auto [sine, cosine] = sine_cosine(degrees);
    Matrix result = kIdentity;
    for (int column = 0; column < 3; ++column) {
        Triple basis{};
        basis[column] = 1;
        const Triple across = cross(u, basis);
        for (int row = 0; row < 3; ++row) {
            const double along = u[row] * u[column];
            result[4 * column + row] = float(along + cosine * (basis[row] - along) + sine * across[row]);
        }
    }
    return result;
}

SineCosine sine_cosine(double degrees) {
    int quarters = 0;
    const double radians = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);  // remquo is exact.
    const double sine = radians * taylor_series(radians, 1), cosine = taylor_series(radians, 0);
    switch (quarters & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

}  // namespace rastrum::gl
