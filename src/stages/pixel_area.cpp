#include "stages/pixel_area.h"

namespace rastrum::stages {
namespace {

using namespace ir;

// The mean of saturate(y) as y runs evenly from one value to another.
F32 mean_height(F32 from, F32 to) {
    const F32 low = min(from, to), high = max(from, to);
    const F32 bottom = saturate(low), top = saturate(high);
    const F32 middle = (bottom + top) * 0.5F;
    const F32 above = max(high - max(low, F32(1.0F)), F32(0.0F));
    return select(high > low, fma(top - bottom, middle, above) / (high - low), middle);
}

// The signed area of the pixel that lies below an edge.
F32 area_below(const Vec2& from, const Vec2& to) {
    const F32 start = saturate(from[0]), end = saturate(to[0]);
    const F32 slope = (to[1] - from[1]) / (to[0] - from[0]);
    const F32 height = mean_height(fma(start - from[0], slope, from[1]), fma(end - from[0], slope, from[1]));
    return select(start == end, F32(0.0F), (end - start) * height);
}

}  // namespace

F32 emit_polygon_area(const std::array<Vec2, 4>& corners) {
    F32 sum = area_below(corners[3], corners[0]);
    for (int i = 0; i < 3; ++i) sum = sum + area_below(corners[i], corners[i + 1]);
    return saturate(abs(sum));
}

F32 emit_disc_area(F32 distance, F32 radius) {
    // A ramp centred on r sums to pi * (r^2 + 1/12). Below r = 1/2 it cannot shrink, so it fades.
    const F32 square = radius * radius;
    const F32 ramp_radius = sqrt(max(square - 1.0F / 12, F32(0.25F)));
    return saturate(ramp_radius + 0.5F - distance) * saturate(square * 3.0F);
}

}  // namespace rastrum::stages
