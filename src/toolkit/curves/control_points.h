// What curves and surfaces share: control points in homogeneous form, and the two algorithms that act on a row of them.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "rastrum/nurbs.h"

namespace rastrum::detail {

// Checks points and weights (none means all 1) and makes them (w x, w y, w z, w).
std::vector<Vec4> to_homogeneous(const std::vector<Vec3>& points, const std::vector<double>& weights);

inline Vec3 project(const Vec4& point) { return Vec3(point) / point.w; }

// Exact at both ends, so that pieces meet bit for bit.
inline Vec4 blend(const Vec4& a, const Vec4& b, double t) { return t == 1 ? b : a + (b - a) * t; }

// The value and first two derivatives of the polynomial curve with these Bézier points.
std::array<Vec4, 3> de_casteljau(std::span<const Vec4> points, double t);

// The Bézier points of a B-spline: degree + 1 for its first piece, and `degree` more for each further one.
std::vector<Vec4> to_bezier_points(const Knots& knots, std::span<const Vec4> points);

// The piece that holds `t`, and how far through it `t` is.
std::pair<size_t, double> locate(std::span<const double> breaks, double t);

void check_increasing(std::span<const double> values, const char* what);

}  // namespace rastrum::detail
