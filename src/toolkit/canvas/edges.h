// An outline, made ready for the rasterizer.
#pragma once

#include <cstdint>
#include <vector>

#include "base/rect.h"
#include "toolkit/path/outline.h"

namespace rastrum::detail {

// Heights and coverage are integers, so that what one edge adds to a row another takes away exactly.
inline constexpr int kFractionBits = 15;
inline constexpr int kOne = 1 << kFractionBits;

inline int to_fixed(double y) { return int(int64_t(y * (2 * kOne) + 1) >> 1); }

inline Box2 to_box(const Rect& rect) { return {{rect.x0, rect.y0}, {rect.x1, rect.y1}}; }

// The pixels of `limit` that `box` touches.
Rect pixels_touched(const Box2& box, const Rect& limit);

// Crossing an edge rightwards adds its sign to the winding number.
struct Edge {
    double x = 0, slope = 0;  // at the top, and per pixel down
    int top = 0, bottom = 0;  // fixed point
    int sign = 0;
};

struct ChainVertex {
    double x = 0, y = 0;
    double slope = 0;  // of the edge to the next vertex in memory
};

// A run of vertices, each lower than the last. `step` leads to the next, and is also the sign of its edges.
struct Chain {
    const ChainVertex *top = nullptr, *bottom = nullptr;
    int step = 0;
    double left = 0, right = 0;

    // These are of the top edge.
    double slope() const { return top[step >> 1].slope; }
    double next_height() const { return top[step].y; }
    double x_at(double y) const { return top->x + (y - top->y) * slope(); }

    // Drops the top edge if it ends by `y`, without a branch, as none could be predicted.
    void pass(double y) { top += step & -int(next_height() <= y); }
};

class Chains {
public:
    // Clips the outline to `window`, whose coordinates are not negative, and rounds its heights to fixed point.
    void build(const Outline& outline, const Rect& window);

    std::span<const Chain> all() const { return chains_; }
    size_t vertex_count() const { return points_.size(); }
    // The pixels that the outline may cover.
    const Rect& area() const { return area_; }

    void list_edges(std::vector<Edge>& edges) const;

private:
    void add_contour(std::span<const Vec2> contour);
    void split_into_chains(ChainVertex* first, const ChainVertex* last);

    std::vector<ChainVertex> points_;
    std::vector<size_t> ends_;
    std::vector<Chain> chains_;
    Box2 bounds_;
    Rect area_;
};

}  // namespace rastrum::detail
