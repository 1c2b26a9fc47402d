// Area by the shoelace formula. Inside tests count the signed crossings of a ray, as in Hormann and Agathos, "The point
// in polygon problem for arbitrary polygons", 2001.
#include "rastrum/polygon.h"

#include "toolkit/support/check.h"

namespace rastrum {

double signed_area(std::span<const Vec2> polygon) {
    detail::check_all_finite(polygon, "a polygon's coordinate");
    double twice = 0;
    for (size_t i = 2; i < polygon.size(); ++i) twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return twice / 2;
}

bool is_convex(std::span<const Vec2> polygon) {
    const double area = signed_area(polygon);
    std::vector<Vec2> edges;
    for (size_t i = 0; i < polygon.size(); ++i)
        if (const Vec2 edge = polygon[(i + 1) % polygon.size()] - polygon[i]; edge != Vec2(0)) edges.push_back(edge);
    const auto rises = [](Vec2 edge) { return edge.y != 0 ? edge.y > 0 : edge.x > 0; };
    int reversals = 0;
    for (size_t i = 0; i < edges.size(); ++i) {
        const Vec2 edge = edges[i], next = edges[(i + 1) % edges.size()];
        const double rounding = 1e-12 * std::abs(glm::dot(edge, next));
        if (cross(edge, next) * (area > 0 ? 1 : -1) < -rounding) return false;
        reversals += rises(edge) != rises(next);
    }
    return area != 0 && reversals == 2;
}

int winding_number(std::span<const Vec2> polygon, Vec2 point) {
    detail::check_all_finite(polygon, "a polygon's coordinate");
    detail::check_finite(point, "a point's coordinate");
    int winding = 0;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 from = polygon[i] - point, to = polygon[i + 1 < polygon.size() ? i + 1 : 0] - point;
        // An edge includes its low end and not its high one, so a ray through a vertex counts once.
        if (from.y <= 0 && to.y > 0 && cross(from, to) > 0) ++winding;
        if (to.y <= 0 && from.y > 0 && cross(to, from) > 0) --winding;
    }
    return winding;
}

bool contains(std::span<const Vec2> polygon, Vec2 point, FillRule rule) {
    return is_inside(winding_number(polygon, point), rule);
}

bool contains(std::span<const Polygon> contours, Vec2 point, FillRule rule) {
    int winding = 0;
    for (const Polygon& contour : contours) winding += winding_number(contour, point);
    return is_inside(winding, rule);
}

}  // namespace rastrum
