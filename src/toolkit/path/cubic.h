// The plane cubic, in the form that the canvas's inner loops need. The number of chords is from Wang's formula, as in
// Goldman, "Pyramid Algorithms": n equal steps stray by at most 3/4 of the largest second difference, over n squared.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "toolkit/path/outline.h"

namespace rastrum::detail {

struct Cubic {
    std::array<Vec2, 4> p;

    Vec2 point(double t) const {
        const double s = 1 - t;
        return p[0] + ((p[1] - p[0]) * (3 * s * s) + ((p[2] - p[0]) * (3 * s) + (p[3] - p[0]) * t) * t) * t;
    }

    // A third of the derivative.
    Vec2 heading(double t) const {
        const double s = 1 - t;
        return (p[1] - p[0]) * (s * s) + (p[2] - p[1]) * (2 * s * t) + (p[3] - p[2]) * (t * t);
    }

    // The largest second difference.
    double bend() const {
        const Vec2 a = (p[2] - p[1]) - (p[1] - p[0]), b = (p[3] - p[2]) - (p[2] - p[1]);
        return std::sqrt(std::max(glm::dot(a, a), glm::dot(b, b)));
    }

    std::array<Cubic, 2> halves() const {
        const Vec2 a = (p[0] + p[1]) / 2.0, b = (p[1] + p[2]) / 2.0, c = (p[2] + p[3]) / 2.0;
        const Vec2 ab = (a + b) / 2.0, bc = (b + c) / 2.0, middle = (ab + bc) / 2.0;
        return {Cubic{{p[0], a, ab, middle}}, Cubic{{middle, bc, c, p[3]}}};
    }
};

// The number of chords whose square is at least `squared`, up to more than the largest canvas can tell apart.
inline int chord_count(double squared) { return 1 + int(std::sqrt(std::min(squared, 4096.0 * 4096))); }

// Calls `seen(piece, squared_chord_count)` or `unseen(piece)` for pieces of the curve in order. A long curve that is
// partly in view is halved, so that its cost is that of the part that shows.
template <class Seen, class Unseen>
void divide_by_view(const Cubic& cubic, const Precision& precision, const Seen& seen, const Unseen& unseen) {
    const Box2 hull = Box2::around(cubic.p);
    if (!precision.view.overlaps(hull)) return unseen(cubic);
    const double squared = 0.75 * cubic.bend() / precision.tolerance;
    if (squared < 32 * 32 || precision.view.contains(hull)) return seen(cubic, squared);
    for (const Cubic& half : cubic.halves()) divide_by_view(half, precision, seen, unseen);
}

}  // namespace rastrum::detail
