// A stroke's outline goes up one side of the path and back down the other, with caps and joins as in SVG 2, section
// 13.5. On the inside of a turn it passes through the path's own vertex, which makes it the sum of a quadrilateral for
// each stretch and a wedge for each join, all wound one way; see Nehab, "Converting stroked primitives to filled
// primitives", 2020.
#include <algorithm>
#include <cmath>

#include "toolkit/path/stroke.h"

namespace rastrum::detail {
namespace {

Stretch reversed(const Stretch& stretch) {
    return {stretch.to, stretch.from, -stretch.end, -stretch.start, stretch.length, stretch.corner};
}

}  // namespace

Pen::Pen(const StrokeStyle& style, double tolerance, const Transform& transform, Outline& outline)
    : style_(style), transform_(transform), outline_(outline), radius_(style.width / 2), tolerance_(tolerance) {
    // A chord's middle is the cosine of half its angle from the centre. Even the smallest pen gets 8 sides.
    const double half_cosine = std::max(1 - tolerance / radius_, 0.9238);
    const double cosine = 2 * half_cosine * half_cosine - 1;
    arc_step_ = {cosine, std::sqrt(1 - cosine * cosine)};
}

void Pen::draw(std::span<const Stretch> run, bool closed) {
    trace_side(run, closed, false);
    if (closed) outline_.end_contour();
    trace_side(run, closed, true);
    outline_.end_contour();
}

void Pen::trace_side(std::span<const Stretch> run, bool closed, bool backwards) {
    const auto at = [&](size_t i) -> const Stretch& { return run[backwards ? run.size() - 1 - i : i]; };
    const double side = backwards ? -radius_ : radius_;
    const Stretch* in = &at(closed ? run.size() - 1 : 0);
    for (size_t i = closed ? 0 : 1; i < run.size(); in = &at(i++)) {
        const Stretch &earlier = backwards ? at(i) : *in, &later = backwards ? *in : at(i);
        const LineJoin kind = later.corner ? style_.join : LineJoin::round;
        if (earlier.end == later.start)
            add(later.from + perpendicular(later.start) * side);
        else if (backwards)
            join(reversed(later), reversed(earlier), kind);
        else
            join(earlier, later, kind);
    }
    if (!closed) cap(backwards ? in->from : in->to, backwards ? -in->start : in->end);
}

void Pen::join(const Stretch& in, const Stretch& out, LineJoin kind) {
    const Vec2 vertex = out.from, before = perpendicular(in.end), after = perpendicular(out.start);
    const double sine = cross(in.end, out.start), one_plus_cosine = 1 + glm::dot(in.end, out.start);
    if (one_plus_cosine > 1.99 && std::abs(sine) * radius_ < tolerance_ / 16) return add(vertex + before * radius_);

    // The two edges meet at the tip of the miter, which is sqrt(2 / (1 + cos)) radii from the vertex.
    const auto tip = [&] { return vertex + (before + after) * (radius_ / one_plus_cosine); };
    const auto tip_within = [&](double radii) { return one_plus_cosine * radii * radii >= 2; };
    const bool inner = sine > 0, lines = in.straight() && out.straight();
    const bool mitered =
        !inner && (kind == LineJoin::miter ? tip_within(style_.miter_limit) : tip_within(1 + tolerance_ / radius_));
    // Cutting the inner corner off is safe only if the stretches both reach well past it.
    const bool overlapped =
        inner && 2 * radius_ * sine <= std::min(in.length, out.length) * std::min(one_plus_cosine, 1.0);
    if (lines && (mitered || overlapped)) return add(tip());

    add(vertex + before * radius_);
    if (inner)
        add(vertex);
    else if (mitered)
        add(tip());
    else if (kind == LineJoin::round)
        add_arc(vertex, before, after);
    add(vertex + after * radius_);
}

void Pen::cap(Vec2 point, Vec2 outwards) {
    const Vec2 side = perpendicular(outwards);
    add(point + side * radius_);
    if (style_.cap == LineCap::round) add_arc(point, side, -side);
    if (style_.cap == LineCap::square) {
        add(point + (outwards + side) * radius_);
        add(point + (outwards - side) * radius_);
    }
    add(point - side * radius_);
}

// The vertices strictly between two unit directions, at most half a turn apart.
void Pen::add_arc(Vec2 center, Vec2 from, Vec2 to) {
    while (glm::dot(from, to) < arc_step_.x - 1e-9) {
        from = from * arc_step_.x - perpendicular(from) * arc_step_.y;
        add(center + from * radius_);
    }
}

}  // namespace rastrum::detail
