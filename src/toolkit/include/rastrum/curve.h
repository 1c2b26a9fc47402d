// Every kind of curve is a chain of Bézier pieces, so that each measurement is written once.
#pragma once

#include <vector>

#include "rastrum/bezier.h"

namespace rastrum {

class Curve {
public:
    Curve(const Bezier& bezier);

    // Piece i covers the parameters from breaks[i] to breaks[i + 1], which must increase.
    Curve(std::vector<Bezier> pieces, std::vector<double> breaks);

    const std::vector<Bezier>& pieces() const { return pieces_; }
    const std::vector<double>& breaks() const { return breaks_; }
    double start() const { return breaks_.front(); }
    double end() const { return breaks_.back(); }

    // A parameter beyond either end is taken as that end. At a break, derivatives are those of the later piece.
    Vec3 point(double t) const { return jet(t).point; }
    Jet jet(double t) const;

    // The direction of travel, of unit length. Where the curve stops for a moment, it is the direction it leaves in.
    Vec3 tangent(double t) const;

    // One over the radius of the circle that fits best. Throws where the first derivative is zero.
    double curvature(double t) const;

    // Arc length, to about ten digits.
    double length() const { return length(start(), end()); }
    double length(double from, double to) const;

    // The parameter at which the curve has gone this far from its start.
    double parameter_at_length(double distance) const;

    // A polyline from end to end that no point of the curve is further than `tolerance` from.
    std::vector<Vec3> flatten(double tolerance) const;

    // One piece, over the parameters it has here.
    Curve piece(size_t index) const;

private:
    std::vector<Bezier> pieces_;
    std::vector<double> breaks_;
};

// How smoothly two curves meet. Each number is 0, 1 or 2, or -1 if they do not meet.
struct Continuity {
    int parametric = -1;  // n of Cn: derivatives up to the nth agree
    int geometric = -1;   // n of Gn: the point, then the tangent, then the curvature vector agree
    bool operator==(const Continuity&) const = default;
};

// The join from the end of `before` to the start of `after`. `tolerance` is relative to the pieces that meet.
Continuity continuity(const Curve& before, const Curve& after, double tolerance = 1e-9);

// The C2 cubic through two or more points that has no second derivative at its ends. It passes point i at
// parameters[i], which must increase; with none given, at i.
Curve natural_spline(const std::vector<Vec3>& points, std::vector<double> parameters = {});

}  // namespace rastrum
