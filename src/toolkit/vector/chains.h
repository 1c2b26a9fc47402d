// Joins loose segments end to end. Ends meet on a grid of a hundredth of a pixel, which also keeps numbers short.
#pragma once

#include "rastrum/clipping.h"
#include "toolkit/vector/convex.h"

namespace rastrum::drawing {

Vec2 snapped(Vec2 point);

// As few polylines as it can find that run once along each segment, but along none of `except`.
std::vector<Polygon> chain_strokes(std::span<const Segment2> segments, std::span<const Segment2> except = {});

// The outline of some polygons together, to be filled by the nonzero rule. Each loop ends where it began.
std::vector<Polygon> merged_outline(std::span<const Corners> polygons);

// Drops the corners that a polyline can do without and still stay within `tolerance`.
void simplify(Polygon& polyline, double tolerance);

}  // namespace rastrum::drawing
