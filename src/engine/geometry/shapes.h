// Points and lines as parallelograms and clipped polygons as triangles, so that one rasteriser draws everything.
#pragma once

#include <cmath>

#include "engine/geometry/batch.h"
#include "engine/geometry/primitives.h"

namespace rastrum::engine {

class Shapes final : public PrimitiveSink {
public:
    explicit Shapes(TriangleBatch& batch) : batch_(batch) {}

    void begin(const RasterStage& raster) { raster_ = &raster; }

    void point(const PrimitiveSource& source, const WindowVertex& centre, float size) override;
    void restart_stipple() override { stipple_position_ = 0; }
    void line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) override;
    void polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) override;

private:
    void disc(const PrimitiveSource& source, const WindowVertex& centre, double radius, const stages::Outline& outline);
    void aliased_line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to);
    void rectangular_line(PrimitiveSource source, const WindowVertex& from, const WindowVertex& to);
    // Calls `dash` with the start and end of each part of a line of this length that the stipple keeps.
    template <class Dash>
    void for_each_dash(double length, Dash dash);

    // From `origin` along the sides that lead to `a` and to `b`.
    void parallelogram(PrimitiveSource source, const WindowVertex& origin, const WindowVertex& a, const WindowVertex& b,
                       const stages::Outline& outline);
    // The parallelogram between a line's two ends.
    void band(const PrimitiveSource& source, const std::array<WindowVertex, 2>& start,
              const std::array<WindowVertex, 2>& end, const stages::Outline& outline);
    void triangle(const PrimitiveSource& source, std::array<const WindowVertex*, 3> corners,
                  const stages::Outline& outline);
    void add(const PrimitiveSource& source, std::array<const WindowVertex*, 3> corners, const stages::Outline& outline);

    TriangleBatch& batch_;
    const RasterStage* raster_ = nullptr;
    double stipple_position_ = 0;  // In pixels, within one repeat of the pattern.
};

inline WindowVertex moved(WindowVertex vertex, double dx, double dy) {
    vertex.x += dx;
    vertex.y += dy;
    return vertex;
}

// To the nearest subpixel, in subpixels. Adding and taking away a large number rounds without a call to libm.
inline int32_t snap(double pixels) { return int32_t(pixels * stages::kSubpixels + 0x1.8p52 - 0x1.8p52); }

// For coordinates, which fit in an int.
inline double round_down(double value) {
    const auto towards_zero = double(int32_t(value));
    return towards_zero - double(towards_zero > value);
}

}  // namespace rastrum::engine
