// Cuts a path into stretches for the pen. The stroke is built before the transform, so that a pen is stretched and
// sheared as in PostScript and SVG.
#include "toolkit/path/stroke.h"

#include <optional>

#include "rastrum/clipping.h"
#include "rastrum/curve.h"
#include "toolkit/path/cubic.h"

namespace rastrum::detail {
namespace {

// A pen's round end is a circle to a millionth of its width at best, which bounds the cost of any width.
constexpr double kFinestPenTolerance = 1e-6;

Vec2 unit_or_zero(Vec2 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : Vec2(0);
}

// At an end whose handle has no length, the curve heads for the next control point.
Vec2 tangent_of(const Cubic& cubic, double t) {
    const Vec2 heading = cubic.heading(t);
    return unit_or_zero(heading == Vec2(0) && (t == 0 || t == 1) ? cubic.p[2] - cubic.p[1] : heading);
}

class Stroker {
public:
    Stroker(const StrokeStyle& style, const Precision& precision, Pen& pen, std::vector<Stretch>& stretches)
        : precision_(precision), radius_(style.width / 2), pen_(pen), stretches_(stretches) {
        if (std::any_of(style.dashes.begin(), style.dashes.end(), [](double dash) { return dash > 0; }))
            dasher_.emplace(style, pen);
        stretches_.clear();
    }

    void run(const Path& path) {
        const Vec2* point = path.points().data();
        for (const Path::Verb verb : path.verbs()) {
            switch (verb) {
                case Path::Verb::move:
                    finish(false);
                    first_ = *point++;
                    break;
                case Path::Verb::line:
                    add_line(point[-1], point[0]);
                    ++point;
                    break;
                case Path::Verb::cubic:
                    add_cubic({{point[-1], point[0], point[1], point[2]}});
                    point += 3;
                    break;
                case Path::Verb::close: add_line(point[-1], first_); finish(true);
            }
        }
        finish(false);
    }

private:
    // Adds a straight stretch, unless it is so short that its direction is only rounding.
    bool add_chord(Vec2 from, Vec2 to, bool seen) {
        const double length = glm::distance(from, to);
        if (length <= 1e-9 * precision_.tolerance) return false;
        const Vec2 direction = (to - from) / length;
        stretches_.push_back({from, to, direction, direction, length, std::exchange(corner_, false), seen});
        return true;
    }

    bool in_view(Vec2 from, Vec2 to) const { return precision_.view.contains(from) && precision_.view.contains(to); }

    void add_clipped_chord(Vec2 from, Vec2 to) {
        const Segment2 seen = clip_liang_barsky<2>({from, to}, precision_.view).value_or(Segment2{to, to});
        add_chord(from, seen.from, false);
        add_chord(seen.from, seen.to, true);
        add_chord(seen.to, to, false);
    }

    void add_line(Vec2 from, Vec2 to) {
        corner_ = drawn_ = true;
        if (in_view(from, to))
            add_chord(from, to, true);
        else
            add_clipped_chord(from, to);
    }

    void add_cubic(const Cubic& cubic) {
        corner_ = drawn_ = true;
        divide_by_view(
            cubic, precision_, [&](const Cubic& piece, double squared_count) { add_seen_piece(piece, squared_count); },
            [&](const Cubic& piece) { add_unseen_piece(piece); });
    }

    // Only its length matters, and that only to the dashes that follow.
    void add_unseen_piece(const Cubic& piece) {
        const auto& p = piece.p;
        if (!dasher_) {
            add_chord(p[0], p[3], false);
            return;
        }
        const Curve curve = Bezier({Vec3(p[0], 0), Vec3(p[1], 0), Vec3(p[2], 0), Vec3(p[3], 0)});
        stretches_.push_back({.from = p[0], .to = p[3], .length = curve.length(), .seen = false});
    }

    void add_seen_piece(const Cubic& piece, double squared_count) {
        // The pen's edge turns as much as the curve does, on a wider circle, so it needs more chords.
        const double size = glm::distance(piece.p[0], piece.p[3]), bend = piece.bend();
        const double turn = 6 * bend < kPi * size ? 6 * bend / size : kPi;
        const int count = chord_count(squared_count + turn * turn * radius_ / (8 * precision_.tolerance));
        Vec2 from = piece.p[0], start = tangent_of(piece, 0);
        walk_chords(piece, count, precision_.tolerance, radius_, [&](double t, Vec2 to) {
            const Vec2 end = tangent_of(piece, t);
            if (!in_view(from, to))
                add_clipped_chord(from, to);
            else if (add_chord(from, to, true))
                curve_if_gentle(stretches_.back(), start, end);
            from = to;
            start = end;
        });
    }

    // With its true tangents a stretch needs no joins, and ends square to the curve. Where the curve is tighter than
    // the pen, the inner edge would run backwards and cut a hole, so the stretch stays a chord between round joins.
    void curve_if_gentle(Stretch& stretch, Vec2 start, Vec2 end) const {
        const double straying = 1 - std::min(glm::dot(start, stretch.start), glm::dot(end, stretch.start));
        const double turn_squared = glm::dot(end - start, end - start);
        if (straying > 0.1 || straying * radius_ > 2 * precision_.tolerance) return;
        if (turn_squared * radius_ * radius_ > 0.8 * stretch.length * stretch.length) return;
        stretch.start = start;
        stretch.end = end;
        stretch.length *= 1 + turn_squared / 24;  // of the arc, not the chord, or dashes would drift
    }

    void finish(bool closed) {
        if (!std::exchange(drawn_, false)) return;
        if (stretches_.empty()) {
            stretches_.push_back({first_, first_});
            closed = false;
        }
        if (dasher_)
            dasher_->draw(stretches_, closed);
        else
            pen_.draw(stretches_, closed);
        stretches_.clear();
    }

    Precision precision_;
    double radius_;
    Pen& pen_;
    std::optional<Dasher> dasher_;
    std::vector<Stretch>& stretches_;
    Vec2 first_{0};
    bool corner_ = true, drawn_ = false;
};

}  // namespace

void stroke_path(const Path& path, const StrokeStyle& style, const Transform& transform, const Precision& precision,
                 Outline& outline) {
    outline.clear();
    if (style.width == 0 || transform.determinant() == 0) return;
    const Box2 view = transform.inverse()(precision.view).grown(stroke_reach(style));
    const Vec2 extent = glm::max(glm::abs(view.min), glm::abs(view.max));
    const double tolerance = std::max({precision.tolerance / transform.greatest_scale(),
                                       kFinestPenTolerance * style.width, 1e-15 * (extent.x + extent.y)});
    if (view.empty() || !std::isfinite(tolerance)) return;
    thread_local std::vector<Stretch> stretches;
    Pen pen(style, tolerance, transform, outline);
    Stroker(style, {tolerance, view}, pen, stretches).run(path);
}

}  // namespace rastrum::detail
