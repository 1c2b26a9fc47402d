// Liang and Barsky, "A new concept and method for line clipping", 1984. Along from + t (to - from), the segment is in
// the box after it has entered every slab and before it has left any.
#include "rastrum/clipping.h"
#include "toolkit/geometry/crossing.h"

namespace rastrum {
namespace {

struct SideCrossing {
    double t = 0;
    int axis = -1;  // none, for the segment's own end
    double bound = 0;
};

}  // namespace

template <int N>
std::optional<Segment<N>> clip_liang_barsky(const Segment<N>& segment, const Box<N>& box) {
    detail::check_all_finite(std::array{segment.from, segment.to}, "a segment's coordinate");
    detail::check_clip_box(box);
    if (box.empty()) return std::nullopt;
    SideCrossing enter{0}, leave{1};
    for (int axis = 0; axis < N; ++axis) {
        const double start = segment.from[axis], step = segment.to[axis] - start;
        if (step == 0) {
            if (start < box.min[axis] || start > box.max[axis]) return std::nullopt;
            continue;
        }
        const double near = step > 0 ? box.min[axis] : box.max[axis], far = step > 0 ? box.max[axis] : box.min[axis];
        if (const double t = (near - start) / step; t > enter.t) enter = {t, axis, near};
        if (const double t = (far - start) / step; t < leave.t) leave = {t, axis, far};
    }
    if (enter.t > leave.t) return std::nullopt;
    const auto point_at = [&](const SideCrossing& side, Vec<N> end) {
        return glm::clamp(side.axis < 0 ? end : detail::crossing(segment.from, segment.to, side.axis, side.bound),
                          box.min, box.max);
    };
    return Segment<N>{point_at(enter, segment.from), point_at(leave, segment.to)};
}

template std::optional<Segment2> clip_liang_barsky(const Segment2&, const Box2&);
template std::optional<Segment3> clip_liang_barsky(const Segment3&, const Box3&);

}  // namespace rastrum
