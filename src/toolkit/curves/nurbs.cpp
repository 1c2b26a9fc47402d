// B-splines by blossoming: Ramshaw, "Blossoms are polar forms", 1989. De Boor's algorithm, given a different parameter
// at each round, computes a piece's blossom, and the piece from a to b has the Bézier points f(a..a), f(a..a, b), up to
// f(b..b). Knot insertion is from Boehm, "Inserting new knots into B-spline curves", 1980, and the conics are from
// Piegl and Tiller, "The NURBS Book".
#include <algorithm>

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {
namespace {

// The blossom of the piece that starts at knot `span`, with `ends` arguments at its end and the rest at its start.
Vec4 blossom(const Knots& knots, std::span<const Vec4> points, size_t span, int ends) {
    const int degree = knots.degree();
    const double* knot = &knots.values()[span - degree];
    std::array<Vec4, kMaxSplineDegree + 1> row;
    std::copy_n(&points[span - degree], degree + 1, row.begin());
    for (int round = 1; round <= degree; ++round) {
        const double t = knot[round <= ends ? degree + 1 : degree];
        for (int i = degree; i >= round; --i)
            row[i] = detail::blend(row[i - 1], row[i], (t - knot[i]) / (knot[i + degree + 1 - round] - knot[i]));
    }
    return row[degree];
}

Curve to_curve(const Knots& knots, const std::vector<Vec4>& points) {
    if (points.size() != knots.point_count())
        detail::fail({points.size(), " control points of degree ", knots.degree(), " need ",
                      points.size() + knots.degree() + 1, " knots, not ", knots.values().size()});
    const std::vector<Vec4> chain = detail::to_bezier_points(knots, points);
    std::vector<Bezier> pieces;
    for (auto first = chain.begin(); first + 1 != chain.end(); first += knots.degree())
        pieces.push_back(Bezier::from_homogeneous({first, first + knots.degree() + 1}));
    return {std::move(pieces), knots.breaks()};
}

void check_degree(int degree, size_t point_count) {
    detail::check_range(degree, 1, kMaxSplineDegree, "a spline's degree");
    if (point_count <= size_t(degree))
        detail::fail({"a spline of degree ", degree, " needs at least ", degree + 1, " control points and ",
                      2 * degree + 2, " knots"});
}

}  // namespace

std::vector<Vec4> detail::to_bezier_points(const Knots& knots, std::span<const Vec4> points) {
    std::vector<Vec4> chain;
    for (size_t span = knots.degree(); span < points.size(); ++span) {
        if (knots.values()[span] == knots.values()[span + 1]) continue;
        for (int i = chain.empty() ? 0 : 1; i <= knots.degree(); ++i) chain.push_back(blossom(knots, points, span, i));
    }
    return chain;
}

Knots::Knots(int degree, std::vector<double> values) : degree_(degree), values_(std::move(values)) {
    check_degree(degree, std::max<ptrdiff_t>(std::ssize(values_) - degree - 1, 0));
    detail::check_all_finite(values_, "a knot");
    for (size_t i = 1; i < values_.size(); ++i)
        if (values_[i] < values_[i - 1])
            detail::fail({"knots are out of order: knot ", i, " is ", values_[i], ", after ", values_[i - 1]});
    const double start = values_[degree], end = values_[point_count()];
    if (start == end) detail::fail({"the knots leave the curve no range: it starts and ends at ", start});
    for (size_t i = degree; i < values_.size(); ++i)
        if (values_[i] == values_[i - degree] && values_[i] > start && values_[i] < end)
            detail::fail({"the knot ", values_[i], " is repeated more than the degree, ", degree,
                          ", which would break the curve"});
}

Knots Knots::uniform(int degree, size_t point_count) {
    check_degree(degree, point_count);
    std::vector<double> values(point_count + degree + 1);
    for (size_t i = 0; i < values.size(); ++i) values[i] = (double(i) - degree) / double(point_count - degree);
    return {degree, std::move(values)};
}

Knots Knots::clamped(int degree, size_t point_count) {
    Knots knots = uniform(degree, point_count);
    for (double& value : knots.values_) value = std::clamp(value, 0.0, 1.0);
    return knots;
}

std::vector<double> Knots::breaks() const {
    std::vector<double> result(values_.begin() + degree_, values_.end() - degree_);
    result.erase(std::unique(result.begin(), result.end()), result.end());
    return result;
}

Nurbs::Nurbs(const Knots& knots, const std::vector<Vec3>& points, const std::vector<double>& weights)
    : Curve(to_curve(knots, detail::to_homogeneous(points, weights))),
      knots_(knots),
      points_(points),
      weights_(weights) {
    weights_.resize(points.size(), 1);
}

Nurbs Nurbs::closed(int degree, std::vector<Vec3> points) {
    if (points.size() < 3) detail::fail({"a closed spline needs at least 3 control points, not ", points.size()});
    const Knots knots = Knots::uniform(degree, points.size() + degree);
    for (int i = 0; i < degree; ++i) points.push_back(points[i]);
    return {knots, points};
}

Nurbs Nurbs::conic(Vec3 from, Vec3 apex, Vec3 to, double weight) {
    return {Knots::clamped(2, 3), {from, apex, to}, {1, weight, 1}};
}

Nurbs Nurbs::ellipse(Vec3 center, Vec3 x_axis, Vec3 y_axis, double start, double sweep) {
    detail::check_finite(start, "an arc's start");
    detail::check_range(sweep, -2 * kPi, 2 * kPi, "an arc's sweep");
    // Each piece is at most a quarter turn. Its middle point is where the end tangents meet, with the cosine of half
    // its angle for a weight.
    const int count = std::max(1, int(std::ceil(std::abs(sweep) / (kPi / 2))));
    const double half = sweep / (2 * count), apex_weight = portable::direction(half).x;
    std::vector<Vec3> points;
    std::vector<double> weights, knots{0};
    for (int i = 0; i <= 2 * count; ++i) {
        weights.push_back(i % 2 == 0 ? 1 : apex_weight);
        const Vec2 unit = portable::direction(start + i * half) / weights.back();
        points.push_back(center + x_axis * unit.x + y_axis * unit.y);
        if (i % 2 == 0) knots.insert(knots.end(), 2, i / (2.0 * count));
    }
    knots.push_back(1);
    if (std::abs(sweep) == 2 * kPi) points.back() = points.front();
    return {Knots(2, std::move(knots)), points, weights};
}

Nurbs Nurbs::circle(Vec3 center, double radius) {
    detail::check_positive(radius, "a circle's radius");
    return ellipse(center, {radius, 0, 0}, {0, radius, 0});
}

Nurbs Nurbs::with_knot(double t) const {
    if (!(t > start() && t < end()))
        detail::fail({"a new knot is ", t, "; it must be between ", start(), " and ", end()});
    std::vector<double> values = knots_.values();
    const size_t degree = knots_.degree(), after = std::upper_bound(values.begin(), values.end(), t) - values.begin();
    const std::vector<Vec4> old = detail::to_homogeneous(points_, weights_);
    std::vector<Vec3> points;
    std::vector<double> weights;
    for (size_t i = 0; i <= old.size(); ++i) {
        Vec4 point = old[i < after ? i : i - 1];
        if (i < after && i + degree >= after)
            point = detail::blend(old[i - 1], point, (t - values[i]) / (values[i + degree] - values[i]));
        points.push_back(detail::project(point));
        weights.push_back(point.w);
    }
    values.insert(values.begin() + ptrdiff_t(after), t);
    return {Knots(int(degree), std::move(values)), points, weights};
}

}  // namespace rastrum
