// Escape times, as in Peitgen and Saupe, "The Science of Fractal Images", 1988. Far out, each step squares |z| and so
// adds one to log2 log |z|; taking that from the count of steps leaves a time that varies smoothly.
#include <algorithm>

#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/fractals.h"
#include "toolkit/procedural/kernels.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {
namespace {

// Neighbours escape at about the same time, so orbits that go together come from a squarish tile.
constexpr int kTileWidth = 8, kTileHeight = detail::kOrbits / kTileWidth;

// The two largest parts of the set have closed forms, and would take longest.
bool in_cardioid_or_bulb(Vec2 c) {
    const double x = c.x - 0.25, q = x * x + c.y * c.y;
    return q * (q + x) < c.y * c.y / 4 || (c.x + 1) * (c.x + 1) + c.y * c.y < 1.0 / 16;
}

float smooth_time(double steps, double size_squared) {
    static const double log_two = portable::log(2), log_radius = portable::log(detail::kEscapeRadiusSquared);
    if (size_squared <= detail::kEscapeRadiusSquared) return kNeverEscapes;
    return float(std::max(steps - portable::log(portable::log(size_squared) / log_radius) / log_two, 0.0));
}

void fill_tile(const MandelbrotView& view, glm::ivec2 corner, Grid<float>& times) {
    const auto pixel_of = [&](int orbit) { return corner + glm::ivec2(orbit % kTileWidth, orbit / kTileWidth); };
    const Vec2 pitch = Vec2(1, -1) * (view.span / view.width), middle = Vec2(view.width - 1, view.height - 1) / 2.0;
    detail::EscapeOrbits orbits;
    detail::PerOrbit<bool> skipped{};
    for (int i = 0; i < detail::kOrbits; ++i) {
        const Vec2 point = view.center + (Vec2(pixel_of(i)) - middle) * pitch, c = view.julia.value_or(point);
        skipped[i] =
            pixel_of(i).x >= view.width || pixel_of(i).y >= view.height || (!view.julia && in_cardioid_or_bulb(c));
        // An orbit that is not wanted starts outside, so that it holds none of the others up.
        orbits.x[i] = skipped[i] ? detail::kEscapeRadiusSquared : point.x;
        orbits.y[i] = point.y;
        orbits.cx[i] = c.x;
        orbits.cy[i] = c.y;
    }
    detail::follow_escapes(orbits, view.max_iterations);
    for (int i = 0; i < detail::kOrbits; ++i)
        if (!skipped[i]) times(pixel_of(i).x, pixel_of(i).y) = smooth_time(orbits.steps[i], orbits.size_squared[i]);
}

}  // namespace

Grid<float> mandelbrot(const MandelbrotView& view) {
    detail::check_finite(view.center, "the view's center");
    detail::check_finite(view.julia.value_or(Vec2(0)), "the Julia constant");
    detail::check_positive(view.span, "the view's span");
    detail::check_range(view.max_iterations, 1, kMaxIterations, "the most iterations");
    checked_pixel_count(view.width, view.height);
    if (const double least = 1e-15 * glm::length(view.center) * view.width; view.span < least)
        detail::fail(
            {"the view's span is ", view.span, "; below ", least, " double precision cannot tell its pixels apart"});
    Grid<float> times(view.width, view.height, kNeverEscapes);
    parallel_for((view.height + kTileHeight - 1) / kTileHeight, thread_count(), [&](size_t row, int /*thread*/) {
        for (int x = 0; x < view.width; x += kTileWidth) fill_tile(view, {x, int(row) * kTileHeight}, times);
    });
    return times;
}

Image shade_escape_times(const Grid<float>& times, std::span<const Color> cycle, double period, const Color& inside) {
    if (cycle.empty()) detail::fail({"the cycle needs at least one colour"});
    detail::check_range(period, 1e-6, kMaxMagnitude, "the period");
    Image image(times.width(), times.height(), inside.to_rgba8());
    parallel_for(times.height(), thread_count(), [&](size_t row, int /*thread*/) {
        for (int x = 0, y = int(row); x < times.width(); ++x) {
            detail::check_finite(times(x, y), "an escape time");
            if (times(x, y) < 0) continue;
            const double place = glm::fract(std::sqrt(double{times(x, y)}) / period) * double(cycle.size());
            const auto index = size_t(place);
            image(x, y) =
                mix(cycle[index % cycle.size()], cycle[(index + 1) % cycle.size()], glm::fract(place)).to_rgba8();
        }
    });
    return image;
}

}  // namespace rastrum
