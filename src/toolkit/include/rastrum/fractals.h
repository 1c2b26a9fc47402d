// Fractals use SIMD and every core, and give the same values whatever the CPU and the number of threads.
#pragma once

#include <optional>

#include "rastrum/bounds.h"
#include "rastrum/image.h"

namespace rastrum {

// One map of an iterated function system, and how often it is picked beside the others.
struct IfsMap {
    Mat3 linear{1};
    Vec3 offset{0};
    double weight = 1;

    // The map from (x, y) to (a x + b y + e, c x + d y + f), as the books list them.
    static IfsMap planar(double a, double b, double c, double d, double e, double f, double weight = 1) {
        return {Mat3(a, c, 0, b, d, 0, 0, 0, 0), {e, f, 0}, weight};
    }
};

inline constexpr size_t kMaxIfsMaps = 256, kMaxIfsPoints = size_t{1} << 26;
inline constexpr uint64_t kMaxIfsSamples = (uint64_t{1} << 32) - 1;

// Points of the attractor, by the chaos game. Maps that do not contract on the whole have none, and throw.
std::vector<Vec3> ifs_points(std::span<const IfsMap> maps, size_t count, uint64_t seed = 0);

struct IfsView {
    int width = 512, height = 512;
    uint64_t samples = 1 << 22;
    uint64_t seed = 0;
    std::optional<Box2> window;  // what the picture spans, y up; with none, all of the attractor in proportion
};

// How many samples of the attractor's x and y fall in each pixel.
Grid<uint32_t> ifs_density(std::span<const IfsMap> maps, const IfsView& view = {});

// `ink`, with an alpha that grows with the logarithm of the count.
Image shade_density(const Grid<uint32_t>& counts, const Color& ink);

inline constexpr int kMaxIterations = 1 << 24;

struct MandelbrotView {
    int width = 512, height = 512;
    Vec2 center{-0.6, 0};
    double span = 3;  // along the real axis; pixels are square, and the imaginary axis points up
    int max_iterations = 256;
    std::optional<Vec2> julia;  // with a value, the Julia set of that constant
};

// For each pixel's centre, how soon z -> z^2 + c escapes, smoothed so that it has no bands and is never negative; or
// kNeverEscapes.
Grid<float> mandelbrot(const MandelbrotView& view = {});
inline constexpr float kNeverEscapes = -1;

// Goes round the colours of `cycle` as the square root of the escape time grows by `period`.
Image shade_escape_times(const Grid<float>& times, std::span<const Color> cycle, double period = 6,
                         const Color& inside = kBlack);

}  // namespace rastrum
