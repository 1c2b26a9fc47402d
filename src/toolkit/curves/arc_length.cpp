// Guenter and Parent, "Computing the arc length of parametric curves", 1990: speed is integrated by Gauss-Legendre
// quadrature, halving intervals until the halves agree with the whole, and Newton's method inverts the integral.
#include <algorithm>

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

double speed_at(const Bezier& bezier, double t) { return glm::length(bezier.jet(std::clamp(t, 0.0, 1.0)).first); }

double gauss_legendre(const Bezier& bezier, double from, double to) {
    constexpr std::array<std::array<double, 2>, 5> kNodesAndWeights{{{-0.9061798459386640, 0.2369268850561891},
                                                                     {-0.5384693101056831, 0.4786286704993665},
                                                                     {0, 0.5688888888888889},
                                                                     {0.5384693101056831, 0.4786286704993665},
                                                                     {0.9061798459386640, 0.2369268850561891}}};
    const double middle = (from + to) / 2, half = (to - from) / 2;
    double sum = 0;
    for (const auto& [node, weight] : kNodesAndWeights) sum += weight * speed_at(bezier, middle + half * node);
    return sum * half;
}

// Integrates the speed along one piece.
class Odometer {
public:
    // Moving the piece to the origin keeps rounding small beside its length.
    explicit Odometer(const Bezier& bezier) : bezier_(moved_to_origin(bezier)) {
        for (int i = 1; i <= bezier_.degree(); ++i)
            error_ = std::max(error_, 1e-12 * glm::length(bezier_.control_point(i)));
    }

    double length(double from, double to) const { return refine(from, to, gauss_legendre(bezier_, from, to), 0); }

    // Newton's method, which falls back on bisection when a step would leave the bracket.
    double parameter_at(double distance) const {
        double low = 0, high = 1, t = 0.5;
        for (int step = 0; step < 60; ++step) {
            const double excess = length(0, t) - distance;
            if (std::abs(excess) <= 10 * error_) break;
            (excess > 0 ? high : low) = t;
            const double next = t - excess / speed_at(bezier_, t);
            t = next > low && next < high ? next : (low + high) / 2;
        }
        return t;
    }

private:
    static Bezier moved_to_origin(const Bezier& bezier) {
        std::vector<Vec4> points;
        for (const Vec4& point : bezier.homogeneous())
            points.emplace_back((detail::project(point) - bezier.control_point(0)) * point.w, point.w);
        return Bezier::from_homogeneous(std::move(points));
    }

    double refine(double from, double to, double whole, int depth) const {
        const double middle = (from + to) / 2;
        const double first = gauss_legendre(bezier_, from, middle), second = gauss_legendre(bezier_, middle, to);
        // An arc is never shorter than its chord: if it seems so, the nodes have all missed a burst of speed.
        const double chord = glm::distance(bezier_.point(from), bezier_.point(to));
        const double slack = error_ + 1e-11 * whole;
        const bool settled = std::abs(first + second - whole) <= slack && first + second >= chord - slack;
        if (depth >= 40 || (depth >= 2 && settled)) return std::max(first + second, chord);
        return refine(from, middle, first, depth + 1) + refine(middle, to, second, depth + 1);
    }

    Bezier bezier_;
    double error_ = 0;
};

}  // namespace

double Curve::length(double from, double to) const {
    if (to < from) std::swap(from, to);
    const auto [first, first_local] = detail::locate(breaks_, from);
    const auto [last, last_local] = detail::locate(breaks_, to);
    double total = 0;
    for (size_t i = first; i <= last; ++i)
        total += Odometer(pieces_[i]).length(i == first ? first_local : 0, i == last ? last_local : 1);
    return total;
}

double Curve::parameter_at_length(double distance) const {
    detail::check_finite(distance, "the distance along a curve");
    for (size_t i = 0; i < pieces_.size(); ++i) {
        if (distance <= 0) return breaks_[i];
        const Odometer odometer(pieces_[i]);
        const double whole = odometer.length(0, 1);
        if (distance < whole) return breaks_[i] + odometer.parameter_at(distance) * (breaks_[i + 1] - breaks_[i]);
        distance -= whole;
    }
    return end();
}

}  // namespace rastrum
