// Shapes made of lines and cubic Bézier curves, for a canvas to fill, stroke or clip by.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rastrum/polygon.h"
#include "rastrum/transform.h"

namespace rastrum {

class Curve;

// The arguments of SVG's arc command, but for the end point.
struct SvgArc {
    Vec2 radii{0};
    double rotation = 0;
    bool large = false;     // take the way round that is more than half a turn
    bool positive = false;  // turn from +x towards +y
};

// A sequence of subpaths. Arcs are stored as cubics, which stray by less than 5e-6 of the radius.
class Path {
public:
    // `move` and `line` take one point, `cubic` three and `close` none.
    enum class Verb : uint8_t { move, line, cubic, close };

    // From the text of an SVG path's `d` attribute. A mistake throws, with its position.
    static Path from_svg(std::string_view data);

    Path& move_to(Vec2 point);
    // With no current point, these start a subpath at their first point.
    Path& line_to(Vec2 point);
    Path& quadratic_to(Vec2 control, Vec2 point);
    Path& cubic_to(Vec2 first, Vec2 second, Vec2 point);
    Path& arc_to(const SvgArc& arc, Vec2 point);
    // A line to where the arc starts, and then the arc. A sweep past a whole turn is a whole turn.
    Path& arc(Vec2 center, double radius, double start, double sweep);
    Path& close();

    // Each of these adds subpaths of its own.
    Path& rectangle(Vec2 corner, Vec2 size);
    Path& circle(Vec2 center, double radius) { return ellipse(center, Vec2(radius)); }
    Path& ellipse(Vec2 center, Vec2 radii);
    Path& polyline(std::span<const Vec2> points);
    Path& polygon(std::span<const Vec2> points);
    // The x and y of a curve, flattened to within `tolerance`.
    Path& curve(const Curve& curve, double tolerance);
    Path& append(const Path& other, const Transform& transform = {});

    // Empties the path, and keeps its memory for the next shape.
    Path& clear();

    bool empty() const { return verbs_.empty(); }
    std::span<const Verb> verbs() const { return verbs_; }
    std::span<const Vec2> points() const { return points_; }
    // Where the next line would start.
    Vec2 current_point() const;
    // The box of all points, control points included.
    Box2 bounds() const { return Box2::around(points_); }

    // One polygon for each subpath, within `tolerance` of it.
    std::vector<Polygon> flatten(double tolerance) const;

    // SVG path data, exact or rounded to so many decimals.
    std::string to_svg(std::optional<int> decimals = {}) const;

private:
    void continue_from(Vec2 fallback);
    void add_arc(const Transform& frame, double start, double sweep);

    std::vector<Verb> verbs_;
    std::vector<Vec2> points_;
    size_t subpath_start_ = 0;
};

}  // namespace rastrum
