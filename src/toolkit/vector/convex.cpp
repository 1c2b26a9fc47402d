#include "toolkit/vector/convex.h"

#include <algorithm>

namespace rastrum::drawing {
namespace {

// Whether an edge of `window` has all of `subject` outside it. Neighbours in a mesh end here, so it takes no root.
bool has_separating_edge(Corners window, Corners subject) {
    Vec2 from = window.back();
    for (const Vec2 to : window) {
        const Vec2 along = to - from;
        double deepest = 0;
        for (const Vec2 corner : subject) deepest = std::max(deepest, cross(along, corner - from));
        const double squared = glm::dot(along, along);
        if (squared >= kThin * kThin && deepest * deepest <= kThin * kThin * squared) return true;
        from = to;
    }
    return false;
}

}  // namespace

Linear Linear::through(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(b - a, c - a);
    const Vec2 slope = Vec2(normal) / -normal.z;
    return {slope, a.z - glm::dot(slope, Vec2(a))};
}

Linear Linear::inside(Vec2 from, Vec2 to) {
    // Rounding decides the direction of a very short edge, so it bounds nothing.
    const double length = glm::distance(from, to);
    if (length < kThin) return {Vec2(0), 1};
    const Vec2 normal = perpendicular(to - from) / length;
    return {normal, -glm::dot(normal, from)};
}

Interval Interval::of(const Linear& quantity, Corners corners) {
    Interval range{quantity(corners[0]), quantity(corners[0])};
    for (const Vec2 corner : corners.subspan(1)) {
        const double value = quantity(corner);
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

void Interval::keep_positive(double at_0, double at_1) {
    if (at_0 < 0 && at_1 < 0)
        *this = {1, 0};
    else if (at_0 < 0)
        low = std::max(low, at_0 / (at_0 - at_1));
    else if (at_1 < 0)
        high = std::min(high, at_0 / (at_0 - at_1));
}

Side side_of(Corners corners, const Linear& quantity, double tolerance) {
    const Interval range = Interval::of(quantity, corners);
    if (range.high > tolerance) return range.low < -tolerance ? Side::both : Side::positive;
    return range.low < -tolerance ? Side::negative : Side::neither;
}

void split(Corners corners, const Linear& quantity, double tolerance, Polygon& positive, Polygon& negative) {
    positive.clear();
    negative.clear();
    Vec2 from = corners.back();
    double before = quantity(from);
    for (const Vec2 to : corners) {
        const double value = quantity(to);
        if (std::min(before, value) < -tolerance && std::max(before, value) > tolerance) {
            const Vec2 cut = from + (to - from) * (before / (before - value));
            positive.push_back(cut);
            negative.push_back(cut);
        }
        if (value >= -tolerance) positive.push_back(to);
        if (value <= tolerance) negative.push_back(to);
        from = to;
        before = value;
    }
}

Interval part_inside(Corners corners, Vec2 from, Vec2 to) {
    Interval part;
    for (size_t i = 0, before = corners.size() - 1; i < corners.size() && !part.empty(); before = i++) {
        const Linear edge = Linear::inside(corners[before], corners[i]);
        part.keep_positive(edge(from) + kRounding, edge(to) + kRounding);
    }
    return part;
}

bool overlap(Corners a, Corners b) { return !has_separating_edge(a, b) && !has_separating_edge(b, a); }

Vec2 mean_of(Corners corners) {
    Vec2 sum(0);
    for (const Vec2 corner : corners) sum += corner;
    return sum / double(corners.size());
}

void Polygons::add(Corners corners) {
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    ends_.push_back(uint32_t(corners_.size()));
}

void Polygons::truncate(size_t count) {
    ends_.resize(count);
    corners_.resize(count == 0 ? 0 : ends_.back());
}

bool Clipper::intersect(Corners subject, Corners window, Polygons* outside) {
    if (!overlap(subject, window)) return false;
    result_ = subject;
    for (size_t i = 0, before = window.size() - 1; i < window.size(); before = i++)
        if (!keep(Linear::inside(window[before], window[i]), kThin, outside)) return false;
    return true;
}

bool Clipper::keep(const Linear& quantity, double tolerance, Polygons* outside) {
    const Side side = side_of(result_, quantity, tolerance);
    if (side != Side::both) return side == Side::positive;
    split(result_, quantity, tolerance, positive_, negative_);
    if (outside) outside->add(negative_);
    kept_.swap(positive_);
    result_ = kept_;
    return true;
}

}  // namespace rastrum::drawing
