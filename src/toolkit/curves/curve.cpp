// The differential geometry of a curve, and of the join between two: Barsky and DeRose, "Geometric continuity of
// parametric curves: three equivalent characterizations", 1989.
#include "rastrum/curve.h"

#include <algorithm>

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// Points towards the centre of curvature. Unlike the second derivative, it is the same at any speed of travel.
Vec3 curvature_vector(const Jet& jet) {
    const double speed_squared = glm::dot(jet.first, jet.first);
    return (jet.second - jet.first * (glm::dot(jet.first, jet.second) / speed_squared)) / speed_squared;
}

// A Bézier curve leaves an end towards the nearest control point that is somewhere else.
Vec3 direction_from_end(const Bezier& bezier, bool last) {
    const auto point = [&](int i) { return bezier.control_point(last ? bezier.degree() - i : i); };
    for (int i = 1; i <= bezier.degree(); ++i)
        if (const Vec3 step = point(i) - point(0); glm::length(step) > 1e-14 * glm::length(point(0)))
            return glm::normalize(step);
    detail::fail({"the curve has no tangent where a whole piece is one point"});
}

double control_polygon_length(const Bezier& bezier) {
    double length = 0;
    for (int i = 0; i < bezier.degree(); ++i)
        length += glm::distance(bezier.control_point(i), bezier.control_point(i + 1));
    return length;
}

}  // namespace

std::pair<size_t, double> detail::locate(std::span<const double> breaks, double t) {
    check_finite(t, "the parameter");
    const size_t index = std::upper_bound(breaks.begin() + 1, breaks.end() - 1, t) - breaks.begin() - 1;
    return {index, std::clamp((t - breaks[index]) / (breaks[index + 1] - breaks[index]), 0.0, 1.0)};
}

void detail::check_increasing(std::span<const double> values, const char* what) {
    check_all_finite(values, what);
    for (size_t i = 1; i < values.size(); ++i)
        if (values[i] <= values[i - 1])
            fail({what, " is out of order: number ", i, " is ", values[i], ", which is not above ", values[i - 1]});
}

Curve::Curve(const Bezier& bezier) : pieces_{bezier}, breaks_{0, 1} {}

Curve::Curve(std::vector<Bezier> pieces, std::vector<double> breaks)
    : pieces_(std::move(pieces)), breaks_(std::move(breaks)) {
    if (pieces_.empty()) detail::fail({"a curve needs at least one piece"});
    if (breaks_.size() != pieces_.size() + 1)
        detail::fail({pieces_.size(), " pieces need ", pieces_.size() + 1, " breaks, not ", breaks_.size()});
    detail::check_increasing(breaks_, "a break");
}

Curve Curve::piece(size_t index) const {
    detail::check_range(double(index), 0, double(pieces_.size() - 1), "a piece's index");
    return {{pieces_[index]}, {breaks_[index], breaks_[index + 1]}};
}

Jet Curve::jet(double t) const {
    const auto [index, local] = detail::locate(breaks_, t);
    const double span = breaks_[index + 1] - breaks_[index];
    const Jet jet = pieces_[index].jet(local);
    return {jet.point, jet.first / span, jet.second / (span * span)};
}

Vec3 Curve::tangent(double t) const {
    const auto [index, local] = detail::locate(breaks_, t);
    const Bezier& bezier = pieces_[index];
    if (local == 1) return -direction_from_end(bezier, true);
    const Vec3 velocity = bezier.jet(local).first;
    if (local > 0 && velocity != Vec3(0)) return glm::normalize(velocity);
    return direction_from_end(bezier.split(local).second, false);
}

double Curve::curvature(double t) const {
    const Jet here = jet(t);
    if (here.first == Vec3(0)) detail::fail({"curvature is undefined at ", t, ", where the derivative is zero"});
    return glm::length(curvature_vector(here));
}

Continuity continuity(const Curve& before, const Curve& after, double tolerance) {
    detail::check_not_negative(tolerance, "the tolerance");
    const Jet a = before.jet(before.end()), b = after.jet(after.start());
    const double size = control_polygon_length(before.pieces().back()) + control_polygon_length(after.pieces().front());
    const double span = after.breaks()[1] - after.start();
    const auto agree = [&](Vec3 p, Vec3 q, double scale) { return glm::distance(p, q) <= tolerance * scale; };
    if (glm::distance(a.point, b.point) > tolerance * size + 1e-15 * glm::length(a.point)) return {};

    Continuity result{0, 0};
    if (agree(a.first, b.first, size / span))
        result.parametric = agree(a.second, b.second, size / (span * span)) ? 2 : 1;
    if (agree(before.tangent(before.end()), after.tangent(after.start()), 1)) {
        const bool moving = a.first != Vec3(0) && b.first != Vec3(0);
        const Vec3 bend = moving ? curvature_vector(a) : Vec3(0);
        result.geometric = moving && agree(bend, curvature_vector(b), glm::length(bend) + 1 / size) ? 2 : 1;
    }
    return result;
}

}  // namespace rastrum
