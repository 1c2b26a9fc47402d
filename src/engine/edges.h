// A triangle's edges and bounds in exact integers, which binning and the rasteriser share.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "base/rect.h"
#include "stages/triangle.h"

namespace rastrum::engine {

// The triangle holds a point, in subpixels, where at(x, y) >= 0 for all three edges.
struct Edge {
    int32_t dx, dy;  // The change for one subpixel.
    int64_t constant;

    int64_t at(int64_t x, int64_t y) const { return dx * x + dy * y + constant; }
};

inline Edge make_edge(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y) {
    const int32_t dx = from_y - to_y, dy = to_x - from_x;
    // GL 4.6 core §14.6.1: a sample on an edge shared by two triangles belongs to exactly one of them. Left and bottom
    // edges own theirs. Values are exact integers, so subtracting 1 turns ">= 0" into "> 0" on the others.
    const bool owns_boundary = int64_t{dx} * 2 + (dy > 0) > 0;
    return {dx, dy, -int64_t{dx} * from_x - int64_t{dy} * from_y - !owns_boundary};
}

inline std::array<Edge, 3> edges_of(const stages::Triangle& t) {
    std::array edges{make_edge(t.x0, t.y0, t.x1, t.y1), make_edge(t.x1, t.y1, t.x2, t.y2),
                     make_edge(t.x2, t.y2, t.x0, t.y0)};
    if (t.flags & stages::triangle_flag::kDilated) [[unlikely]]
        for (Edge& edge : edges)
            edge.constant += int64_t{std::abs(edge.dx) + std::abs(edge.dy)} * (stages::kSubpixels / 2);
    return edges;
}

// The pixels that may have a sample inside, if each has `positions` of them.
inline Rect pixel_bounds(const stages::Triangle& t, int positions) {
    using stages::kSubpixelBits, stages::kSubpixels;
    const int inset =
        t.flags & stages::triangle_flag::kDilated ? 0 : kSubpixels / 2 >> std::countr_zero(0U + positions);
    const auto first = [&](int a, int b, int c) { return (std::min(std::min(a, b), c) + inset - 1) >> kSubpixelBits; };
    const auto end = [&](int a, int b, int c) { return ((std::max(std::max(a, b), c) - inset) >> kSubpixelBits) + 1; };
    return {first(t.x0, t.x1, t.x2), first(t.y0, t.y1, t.y2), end(t.x0, t.x1, t.x2), end(t.y0, t.y1, t.y2)};
}

}  // namespace rastrum::engine
