// B-splines: uniform, non-uniform and rational.
#pragma once

#include <vector>

#include "rastrum/curve.h"

namespace rastrum {

inline constexpr int kMaxSplineDegree = 32;

// A degree and a knot vector: the basis of a curve, or of one direction of a surface.
class Knots {
public:
    // For n control points there are n + degree + 1 knots, which never decrease. One inside the curve's range may be
    // repeated `degree` times, which makes a corner.
    Knots(int degree, std::vector<double> values);

    // Evenly spaced. The curve runs over 0 to 1 and stops short of its first and last control points.
    static Knots uniform(int degree, size_t point_count);

    // Evenly spaced, but repeated at 0 and 1 so that the curve ends on its first and last control points.
    static Knots clamped(int degree, size_t point_count);

    int degree() const { return degree_; }
    const std::vector<double>& values() const { return values_; }
    size_t point_count() const { return values_.size() - degree_ - 1; }

    // The distinct knots from the curve's start to its end.
    std::vector<double> breaks() const;

private:
    int degree_;
    std::vector<double> values_;
};

// A non-uniform rational B-spline. With no weights it is a plain B-spline.
class Nurbs : public Curve {
public:
    Nurbs(const Knots& knots, const std::vector<Vec3>& points, const std::vector<double>& weights = {});

    // The uniform B-spline that closes on itself, as smooth there as elsewhere.
    static Nurbs closed(int degree, std::vector<Vec3> points);

    // The exact conic from `from` to `to` whose end tangents meet at `apex`. It is part of an ellipse, a parabola or a
    // hyperbola as `weight` is below, at or above 1.
    static Nurbs conic(Vec3 from, Vec3 apex, Vec3 to, double weight);

    // The exact arc center + x_axis cos a + y_axis sin a, as a goes from `start` through `sweep` (at most a turn).
    static Nurbs ellipse(Vec3 center, Vec3 x_axis, Vec3 y_axis, double start = 0, double sweep = 2 * kPi);

    // The exact circle parallel to the xy plane.
    static Nurbs circle(Vec3 center, double radius);

    const Knots& knots() const { return knots_; }
    const std::vector<Vec3>& control_points() const { return points_; }
    const std::vector<double>& weights() const { return weights_; }

    // The same curve with one more knot, inside its range, and one more control point.
    Nurbs with_knot(double t) const;

private:
    Knots knots_;
    std::vector<Vec3> points_;
    std::vector<double> weights_;
};

}  // namespace rastrum
