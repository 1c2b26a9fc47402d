// Cohen and Sutherland's clipper, from Newman and Sproull, "Principles of Interactive Computer Graphics", 1973. Each
// end gets a bit for each side that it is beyond, which settles most segments with no arithmetic.
#include <bit>

#include "rastrum/clipping.h"
#include "toolkit/geometry/crossing.h"

namespace rastrum {
namespace {

template <int N>
unsigned outcode(Vec<N> point, const Box<N>& box) {
    unsigned code = 0;
    for (int axis = 0; axis < N; ++axis)
        code |= (unsigned(point[axis] < box.min[axis]) | unsigned(point[axis] > box.max[axis]) << 1) << (2 * axis);
    return code;
}

}  // namespace

template <int N>
std::optional<Segment<N>> clip_cohen_sutherland(Segment<N> segment, const Box<N>& box) {
    detail::check_all_finite(std::array{segment.from, segment.to}, "a segment's coordinate");
    detail::check_clip_box(box);
    if (box.empty()) return std::nullopt;
    // Each end is cut at most once on each axis. Counting stops rounding from bouncing an end about a corner for ever.
    for (int cuts = 0; cuts <= 2 * N; ++cuts) {
        const unsigned from = outcode(segment.from, box), to = outcode(segment.to, box);
        if ((from & to) != 0) return std::nullopt;
        if ((from | to) == 0) return segment;
        const int side = std::countr_zero(from != 0 ? from : to), axis = side / 2;
        const double bound = side % 2 == 0 ? box.min[axis] : box.max[axis];
        (from != 0 ? segment.from : segment.to) = detail::crossing(segment.from, segment.to, axis, bound);
    }
    return Segment<N>{glm::clamp(segment.from, box.min, box.max), glm::clamp(segment.to, box.min, box.max)};
}

template std::optional<Segment2> clip_cohen_sutherland(Segment2, const Box2&);
template std::optional<Segment3> clip_cohen_sutherland(Segment3, const Box3&);

}  // namespace rastrum
