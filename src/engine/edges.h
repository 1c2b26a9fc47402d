// A triangle's edges and bounds in exact integers, which binning and the rasteriser share.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "base/rect.h"
#include "stages/triangle.h"

namespace rastrum::engine {

// The triangle holds a point, in subpixels, where at(x, y) >= 0 for all its edges.
struct Edge {
    int32_t dx, dy;
    int64_t constant;

    int64_t at(int64_t x, int64_t y) const { return dx * x + dy * y + constant; }
};

inline bool is_parallelogram(const stages::Triangle& t) { return t.flags & stages::triangle_flag::kParallelogram; }

// With (0, 0) at the corner of this pixel. `Count` is 4 for a parallelogram.
template <int Count>
[[gnu::always_inline]] inline std::array<Edge, Count> edges_at(const stages::Triangle& t, int pixel_x, int pixel_y) {
    const int64_t x = pixel_x * stages::kSubpixels - t.x0, y = pixel_y * stages::kSubpixels - t.y0;
    // Values are exact integers, so subtracting 1 turns ">= 0" into "> 0" on an edge that does not own its samples.
    const auto edge = [&](int i, int64_t from_x, int64_t from_y) {
        return Edge{t.edge_dx[i], t.edge_dy[i],
                    t.edge_dx[i] * from_x + t.edge_dy[i] * from_y -
                        (t.flags >> (stages::triangle_flag::kOpenEdgesShift + i) & 1)};
    };
    const Edge first = edge(0, x, y), last = edge(2, x, y);
    if constexpr (Count == 4) {
        // Of two opposite edges, one owns its samples.
        const int64_t area = int64_t{first.dy} * last.dx - int64_t{first.dx} * last.dy;
        const auto opposite = [&](const Edge& e) { return Edge{-e.dx, -e.dy, area - 1 - e.constant}; };
        return {first, last, opposite(first), opposite(last)};
    } else {
        std::array edges{first, edge(1, x - t.edge_dy[0], y + t.edge_dx[0]), last};
        if (t.flags & stages::triangle_flag::kDilated) [[unlikely]] {
#pragma GCC unroll 3
            for (Edge& e : edges) e.constant += int64_t{std::abs(e.dx) + std::abs(e.dy)} * (stages::kSubpixels / 2);
        }
        return edges;
    }
}

inline Rect pixel_bounds(const stages::Triangle& t) { return {t.first_x, t.first_y, t.end_x, t.end_y}; }

}  // namespace rastrum::engine
