// Arcs become cubics as in Goldapp, "Approximation of circular arcs by cubic polynomials", 1991. SVG's arcs follow the
// implementation notes of SVG 1.1, appendix F.6.
#include "rastrum/path.h"

#include <algorithm>

#include "rastrum/curve.h"
#include "toolkit/path/outline.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {
namespace {

void check_point(Vec2 point) { detail::check_finite(point, "a path's coordinate"); }

// Sixteenths of a turn would be needless, and quarters stray by a quarter of a pixel at a radius of 1000.
constexpr double kLargestArcPiece = kPi / 4;

}  // namespace

Path& Path::move_to(Vec2 point) {
    check_point(point);
    subpath_start_ = points_.size();
    verbs_.push_back(Verb::move);
    points_.push_back(point);
    return *this;
}

Vec2 Path::current_point() const {
    if (empty()) return Vec2(0);
    return verbs_.back() == Verb::close ? points_[subpath_start_] : points_.back();
}

// Every subpath starts with a move, so that those who walk a path have one case fewer.
void Path::continue_from(Vec2 fallback) {
    if (empty())
        move_to(fallback);
    else if (verbs_.back() == Verb::close)
        move_to(current_point());
}

Path& Path::line_to(Vec2 point) {
    check_point(point);
    if (empty()) return move_to(point);
    continue_from(point);
    verbs_.push_back(Verb::line);
    points_.push_back(point);
    return *this;
}

Path& Path::quadratic_to(Vec2 control, Vec2 point) {
    const Vec2 from = empty() ? control : current_point();
    return cubic_to(from + (control - from) * (2.0 / 3), point + (control - point) * (2.0 / 3), point);
}

Path& Path::cubic_to(Vec2 first, Vec2 second, Vec2 point) {
    for (const Vec2 each : {first, second, point}) check_point(each);
    continue_from(first);
    verbs_.push_back(Verb::cubic);
    for (const Vec2 each : {first, second, point}) points_.push_back(each);
    return *this;
}

Path& Path::close() {
    if (!empty() && verbs_.back() != Verb::close) verbs_.push_back(Verb::close);
    return *this;
}

// An arc of the unit circle, seen through `frame`, from the current point.
void Path::add_arc(const Transform& frame, double start, double sweep) {
    const int count = int(std::ceil(std::abs(sweep) / kLargestArcPiece - 1e-9));
    if (count <= 0) return;
    const Vec2 half = portable::direction(sweep / (2 * count));
    const Vec2 step{half.x * half.x - half.y * half.y, 2 * half.x * half.y};
    const double handle = 4.0 / 3 * half.y / (1 + half.x);  // 4/3 of the tangent of a quarter of the step
    Vec2 from = start == 0 ? Vec2(1, 0) : portable::direction(start);
    for (int i = 0; i < count; ++i) {
        const Vec2 to = from * step.x + perpendicular(from) * step.y;
        cubic_to(frame(from + perpendicular(from) * handle), frame(to - perpendicular(to) * handle), frame(to));
        from = to;
    }
}

Path& Path::arc(Vec2 center, double radius, double start, double sweep) {
    detail::check_not_negative(radius, "an arc's radius");
    detail::check_finite(Vec2(start, sweep), "an arc's angle");
    const Vec2 first = center + portable::direction(start) * radius;
    if (empty() || verbs_.back() == Verb::close)
        move_to(first);
    else
        line_to(first);
    add_arc({{radius, 0}, {0, radius}, center}, start, std::clamp(sweep, -2 * kPi, 2 * kPi));
    if (std::abs(sweep) >= 2 * kPi) points_.back() = first;
    return *this;
}

Path& Path::arc_to(const SvgArc& arc, Vec2 point) {
    check_point(point);
    detail::check_finite(arc.radii, "an arc's radius");
    const Vec2 from = current_point(), radii = glm::abs(arc.radii);
    if (empty() || radii.x * radii.y == 0) return line_to(point);
    // Work where the ellipse is the unit circle and the chord's middle is the origin.
    const Transform frame =
        Transform::translation((from + point) / 2.0) * Transform::rotation(arc.rotation) * Transform::scaling(radii);
    const Vec2 half_chord = frame.inverse().linear((point - from) / 2.0);
    const double half_length = glm::length(half_chord);
    if (half_length == 0) return *this;
    if (!std::isfinite(half_length)) return line_to(point);
    const double radius = std::max(half_length, 1.0);  // an ellipse too small to reach is enlarged
    const double depth = std::sqrt((radius - half_length) * (radius + half_length));
    const Vec2 center = perpendicular(half_chord) * ((arc.large != arc.positive ? depth : -depth) / half_length);
    const double sweep = 2 * portable::angle_of({arc.large ? -depth : depth, half_length});
    if (sweep < 1e-7) return line_to(point);
    continue_from(from);
    add_arc(frame * Transform{{radius, 0}, {0, radius}, center}, portable::angle_of(-half_chord - center),
            arc.positive ? sweep : -sweep);
    points_.back() = point;
    return *this;
}

Path& Path::rectangle(Vec2 corner, Vec2 size) {
    return polygon(std::array{corner, corner + Vec2(size.x, 0), corner + size, corner + Vec2(0, size.y)});
}

Path& Path::ellipse(Vec2 center, Vec2 radii) {
    for (const double radius : {radii.x, radii.y}) detail::check_not_negative(radius, "a radius");
    static const Path unit = Path().arc(Vec2(0), 1, 0, 2 * kPi).close();
    return append(unit, {{radii.x, 0}, {0, radii.y}, center});
}

Path& Path::polyline(std::span<const Vec2> points) {
    if (points.empty()) return *this;
    detail::check_all_finite(points, "a path's coordinate");
    move_to(points[0]);
    verbs_.insert(verbs_.end(), points.size() - 1, Verb::line);
    points_.insert(points_.end(), points.begin() + 1, points.end());
    return *this;
}

Path& Path::polygon(std::span<const Vec2> points) { return points.empty() ? *this : polyline(points).close(); }

Path& Path::curve(const Curve& curve, double tolerance) {
    const std::vector<Vec3> points = curve.flatten(tolerance);
    const std::vector<Vec2> flat(points.begin(), points.end());
    polyline(flat);
    return glm::distance(flat.front(), flat.back()) <= 1e-6 * tolerance ? close() : *this;
}

Path& Path::append(const Path& other, const Transform& transform) {
    if (other.empty()) return *this;
    if (&other == this) return append(Path(other), transform);
    for (const Vec2 point : other.points_) check_point(transform(point));
    const size_t first = points_.size();
    subpath_start_ = first + other.subpath_start_;
    verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
    points_.insert(points_.end(), other.points_.begin(), other.points_.end());
    for (Vec2& point : std::span(points_).subspan(first)) point = transform(point);
    return *this;
}

Path& Path::clear() {
    verbs_.clear();
    points_.clear();
    return *this;
}

std::vector<Polygon> Path::flatten(double tolerance) const {
    detail::check_positive(tolerance, "the tolerance");
    const Box2 box = bounds();
    if (const double finest = empty() ? 0 : 1e-7 * glm::length(box.size()); tolerance < finest)
        detail::fail({"the tolerance is ", tolerance, "; for this path it must be at least ", finest});
    detail::Outline outline;
    detail::flatten_path(*this, {}, {tolerance, box}, outline);
    std::vector<Polygon> polygons;
    for (size_t i = 0; i < outline.size(); ++i)
        polygons.emplace_back(outline.contour(i).begin(), outline.contour(i).end());
    return polygons;
}

}  // namespace rastrum
