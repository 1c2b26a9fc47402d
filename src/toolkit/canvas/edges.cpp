#include "toolkit/canvas/edges.h"

#include <algorithm>
#include <cmath>

#include "rastrum/clipping.h"

namespace rastrum::detail {

Rect pixels_touched(const Box2& box, const Rect& limit) {
    const Box2 frame = to_box(limit);
    if (!box.overlaps(frame)) return {};
    const Vec2 low = glm::max(box.min, frame.min), high = glm::min(box.max, frame.max);
    const auto up = [](double value) { return int(value) + (int(value) < value); };
    return {int(low.x), int(low.y), up(high.x), up(high.y)};
}

void Chains::build(const Outline& outline, const Rect& window) {
    points_.clear();
    ends_.clear();
    chains_.clear();
    bounds_ = {};
    const Box2 frame = to_box(window);
    for (size_t i = 0; i < outline.size(); ++i) {
        const Box2 box = Box2::around(outline.contour(i));
        if (!frame.overlaps(box)) continue;
        bounds_.add(box.min);
        bounds_.add(box.max);
        if (frame.contains(box)) {
            add_contour(outline.contour(i));
            continue;
        }
        std::vector<Vec2> contour(outline.contour(i).begin(), outline.contour(i).end());
        for (Vec2& point : contour) point = glm::clamp(point, -kMaxMagnitude, kMaxMagnitude);
        contour = clip_sutherland_hodgman(contour, frame);
        for (Vec2& point : contour) point = glm::clamp(point, frame.min, frame.max);
        add_contour(contour);
    }
    area_ = pixels_touched(bounds_, window);
    size_t start = 0;
    for (const size_t end : ends_) {
        split_into_chains(&points_[start], &points_[end - 1]);
        start = end;
    }
}

// Stored from its highest vertex round to that vertex again, a contour has no chain that wraps.
void Chains::add_contour(std::span<const Vec2> contour) {
    if (contour.size() < 3) return;
    const auto highest = std::min_element(contour.begin(), contour.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
    const size_t start = points_.size();
    points_.resize(start + contour.size() + 1);
    auto point = highest;
    for (ChainVertex& vertex : std::span(points_).subspan(start)) {
        vertex = {point->x, to_fixed(point->y) * (1.0 / kOne)};
        if (++point == contour.end()) point = contour.begin();
    }
    ends_.push_back(points_.size());
}

void Chains::split_into_chains(ChainVertex* first, const ChainVertex* last) {
    while (first != last) {
        ChainVertex* end = first;
        const int step = first[1].y > first[0].y ? 1 : -1;
        double left = first->x, right = first->x;
        for (; end != last && (end[1].y - end[0].y) * step > 0; ++end) {
            end->slope = (end[1].x - end->x) / (end[1].y - end->y);
            left = std::min(left, end[1].x);
            right = std::max(right, end[1].x);
        }
        if (end != first) chains_.push_back({step > 0 ? first : end, step > 0 ? end : first, step, left, right});
        first = end != first ? end : first + 1;  // a level edge covers nothing
    }
}

void Chains::list_edges(std::vector<Edge>& edges) const {
    edges.clear();
    for (Chain chain : chains_)
        for (; chain.top != chain.bottom; chain.top += chain.step)
            edges.push_back(
                {chain.top->x, chain.slope(), to_fixed(chain.top->y), to_fixed(chain.next_height()), chain.step});
}

}  // namespace rastrum::detail
