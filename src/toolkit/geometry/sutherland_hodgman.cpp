// Sutherland and Hodgman, "Reentrant polygon clipping", 1974. A convex region is an intersection of half-spaces, so the
// polygon is cut by one after another.
#include "rastrum/clipping.h"
#include "rastrum/polygon.h"
#include "toolkit/geometry/crossing.h"

namespace rastrum {
namespace {

template <int N>
std::vector<Vec<N>> checked_copy(std::span<const Vec<N>> polygon) {
    detail::check_all_finite(polygon, "a polygon's coordinate");
    return {polygon.begin(), polygon.end()};
}

// Keeps the part where `depth` is not negative. `meet(inner, outer)` is where an edge crosses the boundary; as it is
// always given the inner end first, polygons that share an edge still share it afterwards.
template <int N, class Depth, class Meet>
void keep_inner_part(std::vector<Vec<N>>& polygon, Depth depth, Meet meet) {
    bool all_inside = true;
    for (const Vec<N>& point : polygon) all_inside &= depth(point) >= 0;
    if (all_inside) return;
    std::vector<Vec<N>> kept;
    kept.reserve(polygon.size() + 4);
    Vec<N> previous = polygon.back();
    for (const Vec<N>& point : polygon) {
        const double before = depth(previous), now = depth(point);
        if (before > 0 && now < 0) kept.push_back(meet(previous, point));
        if (before < 0 && now > 0) kept.push_back(meet(point, previous));
        if (now >= 0) kept.push_back(point);
        previous = point;
    }
    polygon = std::move(kept);
}

template <int N>
void cut_by(std::vector<Vec<N>>& polygon, const HalfSpace<N>& half_space) {
    const auto depth = [&](Vec<N> point) { return half_space.distance(point); };
    keep_inner_part(polygon, depth, [&](Vec<N> inner, Vec<N> outer) {
        return inner + (outer - inner) * (depth(inner) / (depth(inner) - depth(outer)));
    });
}

template <int N>
void cut_by_side(std::vector<Vec<N>>& polygon, int axis, double bound, double inwards) {
    keep_inner_part(
        polygon, [&](Vec<N> point) { return (point[axis] - bound) * inwards; },
        [&](Vec<N> inner, Vec<N> outer) { return detail::crossing(inner, outer, axis, bound); });
}

}  // namespace

template <int N>
std::vector<Vec<N>> clip_sutherland_hodgman(PolygonView<N> polygon, const Box<N>& box) {
    detail::check_clip_box(box);
    std::vector<Vec<N>> result = checked_copy<N>(polygon);
    if (box.empty()) return {};
    for (int axis = 0; axis < N; ++axis) {
        cut_by_side(result, axis, box.min[axis], 1);
        cut_by_side(result, axis, box.max[axis], -1);
    }
    return result;
}

template <int N>
std::vector<Vec<N>> clip_sutherland_hodgman(PolygonView<N> polygon, const HalfSpace<N>& half_space) {
    detail::check_finite(half_space.normal, "a half-space's normal");
    detail::check_finite(half_space.offset, "a half-space's offset");
    std::vector<Vec<N>> result = checked_copy<N>(polygon);
    cut_by(result, half_space);
    return result;
}

std::vector<Vec3> clip_sutherland_hodgman(std::span<const Vec3> polygon, const Frustum& frustum) {
    std::vector<Vec3> result = checked_copy<3>(polygon);
    for (const HalfSpace<3>& plane : frustum.planes()) cut_by(result, plane);
    return result;
}

std::vector<Vec2> clip_sutherland_hodgman(std::span<const Vec2> polygon, std::span<const Vec2> window) {
    if (!is_convex(window)) detail::fail({"the clip window is not a convex polygon"});
    std::vector<Vec2> result = checked_copy<2>(polygon);
    const double inwards = signed_area(window) > 0 ? 1 : -1;
    for (size_t i = 0; i < window.size(); ++i) {
        const Vec2 normal = perpendicular(window[(i + 1) % window.size()] - window[i]) * inwards;
        cut_by(result, HalfSpace<2>{normal, -glm::dot(normal, window[i])});
    }
    return result;
}

template std::vector<Vec2> clip_sutherland_hodgman<2>(PolygonView<2>, const Box2&);
template std::vector<Vec3> clip_sutherland_hodgman<3>(PolygonView<3>, const Box3&);
template std::vector<Vec2> clip_sutherland_hodgman<2>(PolygonView<2>, const HalfSpace<2>&);
template std::vector<Vec3> clip_sutherland_hodgman<3>(PolygonView<3>, const HalfSpace<3>&);

}  // namespace rastrum
