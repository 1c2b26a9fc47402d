// The natural cubic spline, as in de Boor, "A Practical Guide to Splines". Asking for equal second derivatives on both
// sides of each point ties its slope to its neighbours' slopes. That tridiagonal system is diagonally dominant, so
// elimination needs no pivoting and takes linear time.
#include <numeric>

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

std::vector<Vec3> natural_slopes(const std::vector<Vec3>& points, const std::vector<double>& parameters) {
    const size_t count = points.size();
    std::vector<Vec3> slopes(count, Vec3(0));
    std::vector<double> upper(count);
    // With b and a the reciprocals of the intervals before and after point i (zero past an end), row i is
    // b s[i-1] + 2 (b + a) s[i] + a s[i+1] = 3 b^2 (p[i] - p[i-1]) + 3 a^2 (p[i+1] - p[i]).
    for (size_t i = 0; i < count; ++i) {
        const size_t previous = i > 0 ? i - 1 : i, next = i + 1 < count ? i + 1 : i;
        const double b = previous == i ? 0 : 1 / (parameters[i] - parameters[previous]);
        const double a = next == i ? 0 : 1 / (parameters[next] - parameters[i]);
        const Vec3 right = 3 * b * b * (points[i] - points[previous]) + 3 * a * a * (points[next] - points[i]);
        const double pivot = 2 * (b + a) - b * upper[previous];
        upper[i] = a / pivot;
        slopes[i] = (right - b * slopes[previous]) / pivot;
    }
    for (size_t i = count - 1; i-- > 0;) slopes[i] -= upper[i] * slopes[i + 1];
    return slopes;
}

}  // namespace

Curve natural_spline(const std::vector<Vec3>& points, std::vector<double> parameters) {
    if (points.size() < 2) detail::fail({"a spline needs at least 2 points, not ", points.size()});
    detail::check_all_finite(points, "a spline point's coordinate");
    if (parameters.empty()) {
        parameters.resize(points.size());
        std::iota(parameters.begin(), parameters.end(), 0.0);
    }
    if (parameters.size() != points.size())
        detail::fail({"there are ", points.size(), " points but ", parameters.size(), " parameters"});
    detail::check_increasing(parameters, "a spline's parameter");

    const std::vector<Vec3> slopes = natural_slopes(points, parameters);
    std::vector<Bezier> pieces;
    for (size_t i = 0; i + 1 < points.size(); ++i) {
        const double third = (parameters[i + 1] - parameters[i]) / 3;
        pieces.emplace_back(std::vector{points[i], points[i] + slopes[i] * third, points[i + 1] - slopes[i + 1] * third,
                                        points[i + 1]});
    }
    return {std::move(pieces), std::move(parameters)};
}

}  // namespace rastrum
