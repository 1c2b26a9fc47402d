// De Casteljau's algorithm, as in Farin, "Curves and Surfaces for CAGD". Blending each control point with the next
// leaves one point fewer. The last left is on the curve; the last two and three give its derivatives; and the first and
// last of every round are the control points of the two parts.
#include "rastrum/bezier.h"

#include <algorithm>

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

void blend_neighbours(std::span<Vec4> points, double t) {
    for (size_t i = 0; i + 1 < points.size(); ++i) points[i] = detail::blend(points[i], points[i + 1], t);
}

}  // namespace

std::vector<Vec4> detail::to_homogeneous(const std::vector<Vec3>& points, const std::vector<double>& weights) {
    if (!weights.empty() && weights.size() != points.size())
        fail({"there are ", points.size(), " control points but ", weights.size(), " weights"});
    std::vector<Vec4> result;
    for (size_t i = 0; i < points.size(); ++i) {
        const double weight = weights.empty() ? 1 : weights[i];
        check_finite(points[i], "a control point's coordinate");
        check_positive(weight, "a control point's weight");
        result.emplace_back(points[i] * weight, weight);
    }
    return result;
}

std::array<Vec4, 3> detail::de_casteljau(std::span<const Vec4> points, double t) {
    thread_local std::vector<Vec4> row;
    row.assign(points.begin(), points.end());
    const double degree = double(points.size()) - 1;
    Vec4 first(0), second(0);
    for (; row.size() > 1; row.pop_back()) {
        if (row.size() == 3) second = ((row[2] - row[1]) - (row[1] - row[0])) * (degree * (degree - 1));
        if (row.size() == 2) first = (row[1] - row[0]) * degree;
        blend_neighbours(row, t);
    }
    return {row[0], first, second};
}

Bezier::Bezier(const std::vector<Vec3>& points, const std::vector<double>& weights)
    : Bezier(from_homogeneous(detail::to_homogeneous(points, weights))) {}

Bezier Bezier::from_homogeneous(std::vector<Vec4> points) {
    if (points.empty()) detail::fail({"a Bézier curve needs at least one control point"});
    for (const Vec4& point : points) {
        detail::check_positive(point.w, "a control point's weight");
        detail::check_finite(detail::project(point), "a control point's coordinate");
    }
    Bezier result;
    result.points_ = std::move(points);
    return result;
}

Vec3 Bezier::control_point(int index) const {
    detail::check_range(index, 0, degree(), "a control point's index");
    return detail::project(points_[index]);
}

Vec3 Bezier::point(double t) const { return jet(t).point; }

Jet Bezier::jet(double t) const {
    detail::check_range(t, 0, 1, "a Bézier curve's parameter");
    const auto [value, first, second] = detail::de_casteljau(points_, t);
    // The homogeneous curve is w times the real one, so the product rule gives each derivative from those before it.
    Jet result{detail::project(value)};
    result.first = (Vec3(first) - first.w * result.point) / value.w;
    result.second = (Vec3(second) - 2 * first.w * result.first - second.w * result.point) / value.w;
    return result;
}

std::pair<Bezier, Bezier> Bezier::split(double t) const {
    detail::check_range(t, 0, 1, "a Bézier curve's parameter");
    Bezier before, after = *this;
    before.points_.reserve(points_.size());
    for (size_t count = points_.size(); count > 0; --count) {
        before.points_.push_back(after.points_[0]);
        blend_neighbours({after.points_.data(), count}, t);
    }
    return {std::move(before), std::move(after)};
}

Bezier Bezier::elevated() const {
    Bezier result = *this;
    result.points_.push_back(points_.back());
    for (size_t i = 1; i < points_.size(); ++i)
        result.points_[i] = detail::blend(points_[i], points_[i - 1], double(i) / double(points_.size()));
    return result;
}

}  // namespace rastrum
