// Polygons in the plane. The last vertex joins the first, and need not repeat it.
#pragma once

#include <span>
#include <vector>

#include "rastrum/mesh.h"

namespace rastrum {

using Polygon = std::vector<Vec2>;

enum class FillRule {
    nonzero,   // inside where the winding number is not zero
    even_odd,  // inside where it is odd: the parity test
};

constexpr bool is_inside(int winding, FillRule rule) {
    return (rule == FillRule::nonzero ? winding : winding & 1) != 0;
}

// Positive for a polygon that turns from +x towards +y.
double signed_area(std::span<const Vec2> polygon);

// Whether the polygon goes round once and never turns back. Vertices may repeat or lie along an edge.
bool is_convex(std::span<const Vec2> polygon);

// How many times the polygon goes round the point, signed as the area is. A point on an edge that two polygons share
// belongs to just one of them.
int winding_number(std::span<const Vec2> polygon, Vec2 point);

bool contains(std::span<const Vec2> polygon, Vec2 point, FillRule rule);
bool contains(std::span<const Polygon> contours, Vec2 point, FillRule rule);

// Triangles of positive area that tile the inside of `contours`, in O(n log n) time. Outlines, holes and islands come
// in any order and winding, and may touch; edges that cross are an error. Vertices are numbered through all contours.
std::vector<Triangle> triangulate(std::span<const Polygon> contours);

}  // namespace rastrum
