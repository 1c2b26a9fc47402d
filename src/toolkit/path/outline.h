// Paths become polygons here: their own, to be filled, or those of their strokes.
#pragma once

#include <span>
#include <vector>

#include "rastrum/path.h"
#include "rastrum/style.h"

namespace rastrum::detail {

// Closed polygons, end to end in one array so that its memory serves shape after shape.
class Outline {
public:
    [[gnu::always_inline]] void add(Vec2 point) { points_.emplace_back(point.x, point.y); }

    void end_contour() {
        if (points_.size() > starts_.back()) starts_.push_back(points_.size());
    }

    void clear() {
        points_.clear();
        starts_.resize(1);
    }

    size_t size() const { return starts_.size() - 1; }
    std::span<const Vec2> contour(size_t index) const {
        return {points_.data() + starts_[index], points_.data() + starts_[index + 1]};
    }
    std::span<const Vec2> points() const { return points_; }

private:
    std::vector<Vec2> points_;
    std::vector<size_t> starts_{0};
};

// How near a polygon must stay to the true shape, and where it matters. Outside `view`, anything will do that leaves
// the winding numbers inside alone.
struct Precision {
    double tolerance = 0;
    Box2 view;
};

// Both replace the contents of `outline`, and take `precision` in the space after the transform. A stroke's outline
// overlaps itself, and is to be filled by the nonzero rule.
void flatten_path(const Path& path, const Transform& transform, const Precision& precision, Outline& outline);
void stroke_path(const Path& path, const StrokeStyle& style, const Transform& transform, const Precision& precision,
                 Outline& outline);

// How far from its path a stroke can reach.
inline double stroke_reach(const StrokeStyle& style) {
    return style.width / 2 * (style.join == LineJoin::miter && style.miter_limit > 1.5 ? style.miter_limit : 1.5);
}

}  // namespace rastrum::detail
