#include "toolkit/vector/hull.h"

#include <algorithm>

namespace rastrum::drawing {
namespace {

// Corners that bulge less than rounding does are dropped, since they could mislead a binary search.
Polygon convex_chain(Corners sorted) {
    Polygon chain;
    const auto bulges = [](Vec2 before, Vec2 corner, Vec2 after) {
        return cross(corner - before, after - before) > 1e-3 * kRounding * glm::distance(before, after);
    };
    for (const Vec2 point : sorted) {
        if (!chain.empty() && glm::distance(chain.back(), point) < 0.1 * kRounding) continue;
        while (chain.size() >= 2 && !bulges(chain[chain.size() - 2], chain.back(), point)) chain.pop_back();
        chain.push_back(point);
    }
    return chain;
}

}  // namespace

Hull::Hull(Polygon points) {
    std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    low_ = convex_chain(points);
    std::reverse(points.begin(), points.end());
    high_ = convex_chain(points);
}

double Hull::greatest(const Linear& quantity) const {
    const Polygon& chain = quantity.slope.y < 0 ? low_ : high_;
    size_t first = 0, last = chain.size() - 1;
    while (first < last) {
        const size_t middle = (first + last) / 2;
        if (glm::dot(quantity.slope, chain[middle + 1] - chain[middle]) > 0)
            first = middle + 1;
        else
            last = middle;
    }
    return std::max({quantity(chain[first]), quantity(chain.front()), quantity(chain.back())});
}

void Hull::append_corners(Polygon& points) const {
    points.insert(points.end(), low_.begin(), low_.end());
    points.insert(points.end(), high_.begin(), high_.end());
}

}  // namespace rastrum::drawing
