#pragma once

#include <span>
#include <utility>
#include <vector>

#include "rastrum/vector.h"

namespace rastrum {

// A point of a curve, and the first two derivatives there.
struct Jet {
    Vec3 point{0}, first{0}, second{0};
};

// A Bézier curve of any degree over 0 <= t <= 1, rational if it has weights. For a plane curve, leave z at zero.
class Bezier {
public:
    // One or more control points, and a positive weight for each or no weights.
    explicit Bezier(const std::vector<Vec3>& points, const std::vector<double>& weights = {});

    // From control points of the form (w x, w y, w z, w).
    static Bezier from_homogeneous(std::vector<Vec4> points);

    int degree() const { return int(points_.size()) - 1; }
    Vec3 control_point(int index) const;
    std::span<const Vec4> homogeneous() const { return points_; }

    Vec3 point(double t) const;
    Jet jet(double t) const;

    // The parts before and after `t`, each over 0 to 1.
    std::pair<Bezier, Bezier> split(double t) const;

    // The same curve with one more control point.
    Bezier elevated() const;

private:
    Bezier() = default;

    std::vector<Vec4> points_;
};

}  // namespace rastrum
