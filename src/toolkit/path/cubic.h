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

    Vec2 second_difference(int i) const { return (p[i + 2] - p[i + 1]) - (p[i + 1] - p[i]); }

    // The largest second difference.
    double bend() const {
        const Vec2 a = second_difference(0), b = second_difference(1);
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

// How far a curve, or the edge of a pen of some radius drawn along it, may stray from its chord. `start` and `end` are
// its two handles.
inline double straying_from(Vec2 chord, Vec2 start, Vec2 end, double radius) {
    const double squared = glm::dot(chord, chord), first = glm::dot(start, chord), second = glm::dot(end, chord);
    if (!(std::min(first, second) > 0 && std::max(first, second) < squared)) return kMaxMagnitude;
    const double out = std::abs(cross(start, chord)), back = std::abs(cross(end, chord));
    const double turn = out / first + back / second;
    return 0.75 * std::max(out, back) / std::sqrt(squared) + radius * turn * turn / 8;
}

// Calls `visit(t, point)` for the end of each chord. `count` equal steps are known to be fine enough. They are
// lengthened where the curve allows, unless it bends so evenly that there is nothing to gain.
template <class Visit>
void walk_chords(const Cubic& cubic, int count, double tolerance, double radius, const Visit& visit) {
    const double shortest = 1.0 / count;
    const Vec2 a = cubic.second_difference(0), b = cubic.second_difference(1);
    // Choosing a step costs more than filling a few chords, though less than stroking them.
    if (count <= (radius > 0 ? 20 : 64) || glm::dot(a, b) > 0.4 * (glm::dot(a, a) + glm::dot(b, b))) {
        for (int i = 1; i < count; ++i) visit(i * shortest, cubic.point(i * shortest));
        return visit(1.0, cubic.p[3]);
    }
    Vec2 from = cubic.p[0], start = cubic.heading(0);
    for (double t = 0, step = 1.5 * shortest; t < 1;) {
        const double next = t + step > 1 - 1e-9 ? 1 : t + step, taken = next - t;
        const Vec2 to = next == 1 ? cubic.p[3] : cubic.point(next), end = cubic.heading(next);
        const double error = straying_from(to - from, start * taken, end * taken, radius);
        if (error <= tolerance || step <= shortest) {
            visit(t = next, from = to);
            start = end;
        }
        // The error goes as the square of the step.
        step = std::max(shortest, taken * std::min(2.0, 0.92 * std::sqrt(tolerance / error)));
    }
}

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
