#include "toolkit/vector/pen_order.h"

#include <algorithm>

namespace rastrum::drawing {
namespace {

// The ends of polylines in a k-d tree, from which they can be removed. A range's middle is its root.
class FreeEnds {
public:
    struct End {
        Vec2 point;
        uint32_t number;  // twice its polyline's, and one more for the last point
        uint32_t free_below = 0;
        bool free = true;
    };

    explicit FreeEnds(std::span<const Polygon> polylines) : position_(2 * polylines.size()) {
        for (uint32_t i = 0; i < position_.size(); ++i)
            ends_.push_back({i % 2 == 0 ? polylines[i / 2].front() : polylines[i / 2].back(), i});
        arrange(ends_, 0);
        for (uint32_t i = 0; i < ends_.size(); ++i) position_[ends_[i].number] = i;
    }

    uint32_t nearest(Vec2 point) const {
        Best best;
        search(ends_, 0, point, best);
        return best.number;
    }

    void remove(uint32_t number) {
        End* const end = &ends_[position_[number]];
        for (std::span<End> range = ends_; end->free;) {
            End& root = range[range.size() / 2];
            --root.free_below;
            if (&root == end) end->free = false;
            range = end < &root ? range.first(range.size() / 2) : range.subspan(range.size() / 2 + 1);
        }
    }

private:
    struct Best {
        uint32_t number = 0;
        double squared_distance = kMaxMagnitude;
    };

    static void arrange(std::span<End> range, int axis) {
        if (range.empty()) return;
        const size_t middle = range.size() / 2;
        std::nth_element(range.begin(), range.begin() + middle, range.end(), [axis](const End& a, const End& b) {
            return std::pair(a.point[axis], a.number) < std::pair(b.point[axis], b.number);
        });
        range[middle].free_below = uint32_t(range.size());
        arrange(range.first(middle), 1 - axis);
        arrange(range.subspan(middle + 1), 1 - axis);
    }

    static void search(std::span<const End> range, int axis, Vec2 point, Best& best) {
        const size_t middle = range.size() / 2;
        if (range.empty() || range[middle].free_below == 0) return;
        const Vec2 offset = point - range[middle].point;
        if (range[middle].free && glm::dot(offset, offset) < best.squared_distance)
            best = {range[middle].number, glm::dot(offset, offset)};
        const auto low = range.first(middle), high = range.subspan(middle + 1);
        search(offset[axis] < 0 ? low : high, 1 - axis, point, best);
        if (offset[axis] * offset[axis] < best.squared_distance)
            search(offset[axis] < 0 ? high : low, 1 - axis, point, best);
    }

    std::vector<End> ends_;
    std::vector<uint32_t> position_;
};

}  // namespace

std::vector<Polygon> in_pen_order(std::vector<Polygon> polylines) {
    FreeEnds ends(polylines);
    std::vector<Polygon> ordered;
    for (Vec2 pen(0); ordered.size() < polylines.size(); pen = ordered.back().back()) {
        const uint32_t end = ends.nearest(pen);
        ends.remove(end);
        ends.remove(end ^ 1);
        ordered.push_back(std::move(polylines[end / 2]));
        if (end % 2 == 1) std::reverse(ordered.back().begin(), ordered.back().end());
    }
    return ordered;
}

}  // namespace rastrum::drawing
