#pragma once

#include <cmath>
#include <utility>

#include "rastrum/bounds.h"
#include "toolkit/support/check.h"

namespace rastrum::detail {

// Where the line through two points has `value` on `axis`. It works from the nearer point, which loses least to
// rounding and gives the same bits whichever way round the points are.
template <int N>
Vec<N> crossing(Vec<N> a, Vec<N> b, int axis, double value) {
    if (std::pair(std::abs(b[axis] - value), b[axis]) < std::pair(std::abs(a[axis] - value), a[axis])) std::swap(a, b);
    Vec<N> point = a + (b - a) * ((value - a[axis]) / (b[axis] - a[axis]));
    point[axis] = value;
    return point;
}

// A box may be empty, or endless along an axis.
template <int N>
void check_clip_box(const Box<N>& box) {
    for (int axis = 0; axis < N; ++axis)
        if (std::isnan(box.min[axis]) || std::isnan(box.max[axis])) fail({"a side of the clip box is NaN"});
}

}  // namespace rastrum::detail
