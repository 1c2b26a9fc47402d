// The stages of a stroke: a path is cut into stretches, those into dashes, and a pen is drawn along each dash.
#pragma once

#include "toolkit/path/outline.h"

namespace rastrum::detail {

// A line, or a piece of a curve short enough to pass for one. It has no length only as a dot, by itself.
struct Stretch {
    Vec2 from{0}, to{0};
    Vec2 start{1, 0}, end{1, 0};  // unit tangents, which differ on a curve
    double length = 0;
    bool corner = true;  // whether the style's join applies at `from`; inside a curve, joins are round
    bool seen = true;

    bool straight() const { return start == end; }
};

// Adds the outlines of strokes to `outline`.
class Pen {
public:
    Pen(const StrokeStyle& style, double tolerance, const Transform& transform, Outline& outline);

    void draw(std::span<const Stretch> run, bool closed);

private:
    [[gnu::always_inline]] void add(Vec2 point) { outline_.add(transform_(point)); }
    void trace_side(std::span<const Stretch> run, bool closed, bool backwards);
    void join(const Stretch& in, const Stretch& out, LineJoin kind);
    void cap(Vec2 point, Vec2 outwards);
    void add_arc(Vec2 center, Vec2 from, Vec2 to);

    const StrokeStyle& style_;
    const Transform& transform_;
    Outline& outline_;
    double radius_, tolerance_;
    Vec2 arc_step_;  // the cosine and sine of the angle between vertices of a round cap or join
};

// Draws the dashes of subpaths with a pen.
class Dasher {
public:
    Dasher(const StrokeStyle& style, Pen& pen);

    void draw(std::span<const Stretch> subpath, bool closed);

private:
    bool on() const { return index_ % 2 == 0; }
    double position() const { return ends_[index_] - left_; }
    void seek(double position);
    void count_dashes(std::span<const Stretch> subpath);
    void follow(const Stretch& stretch);
    void extend_dash(const Stretch& piece);
    void end_dash();

    const StrokeStyle& style_;
    Pen& pen_;
    std::vector<double> ends_;  // where each dash and gap ends, within one period
    size_t index_ = 0;
    double left_ = 0;  // of the current dash or gap
    double dashes_ = 0;
    bool hold_first_ = false;
    std::vector<Stretch> dash_, first_;
};

}  // namespace rastrum::detail
