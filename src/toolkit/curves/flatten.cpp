// Lane and Riesenfeld, "A theoretical development for the computer generation and display of piecewise polynomial
// surfaces", 1980. A Bézier curve lies in the convex hull of its control points, so once they are all near the chord,
// so is the curve. Until then it is halved.
#include <algorithm>

#include "rastrum/bounds.h"
#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

bool is_flat(const Bezier& bezier, double tolerance) {
    const Vec3 from = bezier.control_point(0), chord = bezier.control_point(bezier.degree()) - from;
    const double length_squared = glm::dot(chord, chord);
    for (int i = 1; i < bezier.degree(); ++i) {
        const Vec3 offset = bezier.control_point(i) - from;
        const double along = length_squared > 0 ? std::clamp(glm::dot(offset, chord) / length_squared, 0.0, 1.0) : 0;
        if (glm::distance(offset, chord * along) > tolerance) return false;
    }
    return true;
}

void append_chords(const Bezier& bezier, double tolerance, std::vector<Vec3>& polyline) {
    if (is_flat(bezier, tolerance)) return polyline.push_back(bezier.control_point(bezier.degree()));
    const auto [first, second] = bezier.split(0.5);
    append_chords(first, tolerance, polyline);
    append_chords(second, tolerance, polyline);
}

// A finer tolerance would make millions of chords, or be lost in the rounding of the coordinates.
double finest_tolerance(const Bezier& bezier) {
    Box3 box;
    for (int i = 0; i <= bezier.degree(); ++i) box.add(bezier.control_point(i));
    return std::max(1e-10 * glm::length(box.size()), 1e-14 * glm::length(box.center()));
}

}  // namespace

std::vector<Vec3> Curve::flatten(double tolerance) const {
    detail::check_positive(tolerance, "the tolerance");
    for (const Bezier& bezier : pieces_)
        if (const double finest = finest_tolerance(bezier); tolerance < finest)
            detail::fail({"the tolerance is ", tolerance, "; for this curve it must be at least ", finest});
    std::vector<Vec3> polyline{pieces_[0].control_point(0)};
    for (const Bezier& bezier : pieces_) {
        if (glm::distance(bezier.control_point(0), polyline.back()) > finest_tolerance(bezier))
            polyline.push_back(bezier.control_point(0));
        append_chords(bezier, tolerance, polyline);
    }
    return polyline;
}

}  // namespace rastrum
