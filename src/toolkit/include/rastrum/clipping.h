// Clipping of segments and polygons, for N = 2 and N = 3. Points on the boundary are kept.
#pragma once

#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "rastrum/bounds.h"

namespace rastrum {

template <int N>
struct Segment {
    Vec<N> from{0}, to{0};
};
using Segment2 = Segment<2>;
using Segment3 = Segment<3>;

// The part of a segment inside a box, in the same direction, or nothing. The two algorithms agree but for rounding.
template <int N>
std::optional<Segment<N>> clip_cohen_sutherland(Segment<N> segment, const Box<N>& box);
template <int N>
std::optional<Segment<N>> clip_liang_barsky(const Segment<N>& segment, const Box<N>& box);

template <int N>
using PolygonView = std::type_identity_t<std::span<const Vec<N>>>;

// The part of a polygon inside a convex region. The polygon may be concave or cross itself: winding numbers inside the
// region are kept, and separate pieces stay joined by edges along its boundary, which enclose no area.
template <int N>
std::vector<Vec<N>> clip_sutherland_hodgman(PolygonView<N> polygon, const Box<N>& box);
template <int N>
std::vector<Vec<N>> clip_sutherland_hodgman(PolygonView<N> polygon, const HalfSpace<N>& half_space);
std::vector<Vec3> clip_sutherland_hodgman(std::span<const Vec3> polygon, const Frustum& frustum);
// `window` is a convex polygon, wound either way.
std::vector<Vec2> clip_sutherland_hodgman(std::span<const Vec2> polygon, std::span<const Vec2> window);

}  // namespace rastrum
