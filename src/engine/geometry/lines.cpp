// Lines as parallelograms: GL 4.6 compatibility §14.5.
#include <algorithm>

#include "engine/geometry/shapes.h"

namespace rastrum::engine {
namespace {

// The values a share `t` of the way along the line on the screen, put at (x, y). A parallelogram reaches a little past
// the line's ends, where values carry on in a straight line unless that would take them far.
WindowVertex along(const WindowVertex& from, const WindowVertex& to, double t, double x, double y) {
    const auto mix = [&](double a, double b) { return a + t * (b - a); };
    if (t < -1 || t > 2 || !(mix(from.inverse_w, to.inverse_w) > 0)) t = std::clamp(t, 0.0, 1.0);
    const double inverse_w = mix(from.inverse_w, to.inverse_w);
    const double share = t * to.inverse_w / inverse_w;
    return {x,
            y,
            mix(from.z, to.z),
            inverse_w,
            from.weight1 + share * (to.weight1 - from.weight1),
            from.weight2 + share * (to.weight2 - from.weight2),
            true};
}

// The diamond-exit rule gives a column to a line that leaves the diamond around a pixel's centre in it. Going towards
// greater `major`, this is the first column whose diamond is still to be left.
double first_column_ahead(double major, double minor) {
    const double column = round_down(major), past_centre = major - column - 0.5;
    const bool in_diamond = std::abs(past_centre) + std::abs(minor - round_down(minor) - 0.5) < 0.5;
    return past_centre <= 0 || in_diamond ? column : column + 1;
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

// A parallelogram whose ends lie on pixel boundaries, and which is `width` pixel centres high in each column.
void Shapes::aliased_line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) {
    const bool x_major = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
    const auto minor = [&](const WindowVertex& v) { return x_major ? v.y : v.x; };
    const double sign = (x_major ? to.x > from.x : to.y > from.y) ? 1 : -1;
    const auto major = [&](const WindowVertex& v) { return sign * (x_major ? v.x : v.y); };

    const double first = first_column_ahead(major(from), minor(from));
    const double columns = first_column_ahead(major(to), minor(to)) - first;
    if (columns <= 0) return;
    const double half_width = std::max(round_down(line_width(raster_->state) + 0.5), 1.0) / 2;

    const auto end_at = [&](double column) {
        const double t = (column - major(from)) / (major(to) - major(from));
        const double centre = double(snap(minor(from) + t * (minor(to) - minor(from)))) / stages::kSubpixels;
        std::array<WindowVertex, 2> end;
        end.fill(along(from, to, t, sign * column, sign * column));
        (x_major ? end[0].y : end[0].x) = centre - half_width;
        (x_major ? end[1].y : end[1].x) = centre + half_width;
        return end;
    };
    for_each_dash(columns,
                  [&](double start, double stop) { band(source, end_at(first + start), end_at(first + stop), {}); });
}

// A rectangle around the line. When smooth, that is the outline, and a larger one reaches every pixel it touches.
void Shapes::rectangular_line(PrimitiveSource source, const WindowVertex& from, const WindowVertex& to) {
    const double dx = to.x - from.x, dy = to.y - from.y, length = std::sqrt(dx * dx + dy * dy);
    const double ux = dx / length, uy = dy / length, half_width = line_width(raster_->state) / 2;
    const bool smooth = raster_->positions == 1;
    if (smooth) source.flags |= stages::triangle_flag::kSmooth;

    const auto end_at = [&](double ahead, double side) {
        const WindowVertex middle = along(from, to, ahead / length, from.x + ahead * ux, from.y + ahead * uy);
        return std::array{moved(middle, side * uy, -side * ux), moved(middle, -side * uy, side * ux)};
    };
    for_each_dash(length, [&](double start, double stop) {
        const auto first = end_at(start, half_width), last = end_at(stop, half_width);
        if (!smooth) return band(source, first, last, {});
        const double margin = (std::abs(ux) + std::abs(uy)) / 2;
        band(source, end_at(start - margin, half_width + margin), end_at(stop + margin, half_width + margin),
             {float(first[0].x), float(first[0].y), float(last[0].x), float(last[0].y), float(last[1].x),
              float(last[1].y), float(first[1].x), float(first[1].y)});
    });
}

}  // namespace rastrum::engine
