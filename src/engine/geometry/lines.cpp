// Lines as parallelograms: GL 4.6 compatibility §14.5.
#include <algorithm>

#include "engine/geometry/shapes.h"

namespace rastrum::engine {
namespace {

using stages::kPixelCentre, stages::kSubpixelBits, stages::kSubpixels;

// The values a share `t` of the way along the line on the screen. A parallelogram reaches a little past the line's
// ends, where values carry on in a straight line unless that would take them far.
SnappedVertex along(const WindowVertex& from, const WindowVertex& to, double t) {
    const auto mix = [&](double a, double b) { return a + t * (b - a); };
    if (t < -1 || t > 2 || !(mix(from.inverse_w, to.inverse_w) > 0)) t = std::clamp(t, 0.0, 1.0);
    const double inverse_w = mix(from.inverse_w, to.inverse_w);
    const double share = t * to.inverse_w / inverse_w;
    return {{},
            float(mix(from.z, to.z)),
            float(inverse_w),
            float(from.weight1 + share * (to.weight1 - from.weight1)),
            float(from.weight2 + share * (to.weight2 - from.weight2))};
}

// The diamond-exit rule gives a column to a line that leaves the diamond around a pixel's centre in it. Going towards
// greater `major`, this is the first column whose diamond is still to be left. Both are in subpixels.
int32_t first_column_ahead(int32_t major, int32_t minor) {
    const int32_t past_centre = (major & (kSubpixels - 1)) - kPixelCentre;
    const int32_t reach = std::max(kPixelCentre - std::abs((minor & (kSubpixels - 1)) - kPixelCentre), 1);
    return (major >> kSubpixelBits) + (past_centre >= reach);
}

double line_width(const RasterState& state) {
    return state.line_width > 0 ? std::min(state.line_width, kMaxLineWidth) : 0;
}

}  // namespace

void Shapes::line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) {
    if (from.x == to.x && from.y == to.y) return;
    if (raster_->state.smooth_lines || raster_->positions > 1) return rectangular_line(source, from, to);
    aliased_line(source, from, to);
}

template <class Dash>
void Shapes::for_each_dash(double length, Dash dash) {
    const RasterState& state = raster_->state;
    if (state.line_stipple == 0xffff) return dash(0, length);
    const double factor = state.line_stipple_factor, phase = stipple_position_;
    const auto is_on = [&](int bit) { return (state.line_stipple >> bit % 16 & 1) != 0; };
    for (int bit = int(phase / factor); bit * factor < phase + length;) {
        int end = bit + 1;
        while (end < bit + 16 && is_on(end) == is_on(bit)) ++end;
        if (is_on(bit)) dash(std::max(bit * factor - phase, 0.0), std::min(end * factor - phase, length));
        bit = end;
    }
    stipple_position_ = std::fmod(phase + length, 16 * factor);
}

// As with any triangle, corner 0 is at the farther end.
[[gnu::always_inline]] inline void Shapes::band(PrimitiveSource source, const std::array<LineEnd, 2>& ends,
                                                const stages::Outline& outline) {
    const int far = ends[1].corner.inverse_w < ends[0].corner.inverse_w;
    SnappedVertex across = ends[far].corner;
    across.place = ends[far].other_place;
    source.flags |= stages::triangle_flag::kParallelogram;
    add(source, {ends[far].corner, across, ends[1 - far].corner}, outline);
}

// A parallelogram whose ends lie on pixel boundaries, and which is `width` pixel centres high in each column. Lines go
// every way, so nothing here branches on the direction.
void Shapes::aliased_line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) {
    const std::array start{snap(from.x), snap(from.y)}, step{snap(to.x) - start[0], snap(to.y) - start[1]};
    const int major = std::abs(step[0]) < std::abs(step[1]), minor = 1 - major;
    const int32_t sign = step[major] >> 31 | 1, origin = sign * start[major], length = sign * step[major];
    const int32_t first = first_column_ahead(origin, start[minor]);
    const int32_t columns = first_column_ahead(origin + length, start[minor] + step[minor]) - first;
    if (columns <= 0) return;
    const int32_t half_width = std::max(int(2 * line_width(raster_->state) + 1) / 2, 1) * kPixelCentre;

    const auto end_at = [&](double columns_on) {
        const int32_t ahead = first * kSubpixels + snap(columns_on);
        const double t = double(ahead - origin) / length;
        const int32_t centre = snap((start[minor] + t * step[minor]) / kSubpixels);
        const auto place = [&](int32_t aside) {
            const int32_t exchange = (sign * ahead ^ aside) & -major;
            return std::array{sign * ahead ^ exchange, aside ^ exchange};
        };
        LineEnd end{along(from, to, t), place(centre + half_width)};
        end.corner.place = place(centre - half_width);
        return end;
    };
    for_each_dash(columns, [&](double begin, double end) { band(source, {end_at(begin), end_at(end)}, {}); });
}

// A rectangle around the line. When smooth, that is the outline, and a larger one reaches every pixel it touches.
void Shapes::rectangular_line(PrimitiveSource source, const WindowVertex& from, const WindowVertex& to) {
    const double dx = to.x - from.x, dy = to.y - from.y, length = std::sqrt(dx * dx + dy * dy);
    const double ux = dx / length, uy = dy / length, half_width = line_width(raster_->state) / 2;
    const bool smooth = raster_->positions == 1;
    if (smooth) source.flags |= stages::triangle_flag::kSmooth;

    const auto x_at = [&](double ahead, double aside) { return from.x + ahead * ux - aside * uy; };
    const auto y_at = [&](double ahead, double aside) { return from.y + ahead * uy + aside * ux; };
    const double margin = smooth ? (std::abs(ux) + std::abs(uy)) / 2 : 0, side = half_width + margin;
    const auto end_at = [&](double ahead) {
        LineEnd end{along(from, to, ahead / length), {snap(x_at(ahead, side)), snap(y_at(ahead, side))}};
        end.corner.place = {snap(x_at(ahead, -side)), snap(y_at(ahead, -side))};
        return end;
    };
    for_each_dash(length, [&](double start, double stop) {
        stages::Outline outline{};
        for (size_t i = 0; smooth && i < 4; ++i) {
            const double ahead = i == 1 || i == 2 ? stop : start, aside = i < 2 ? -half_width : half_width;
            outline[2 * i] = float(x_at(ahead, aside));
            outline[2 * i + 1] = float(y_at(ahead, aside));
        }
        band(source, {end_at(start - margin), end_at(stop + margin)}, outline);
    });
}

}  // namespace rastrum::engine
