// Points, lines and clipped polygons as triangles, so that one rasteriser draws everything.
#pragma once

#include <cmath>

#include "base/function_ref.h"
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
    void for_each_dash(double length, FunctionRef<void(double, double)> dash);

    void quad(const PrimitiveSource& source, const std::array<WindowVertex, 4>& corners,
              const stages::Outline& outline);
    void triangle(const PrimitiveSource& source, std::array<const WindowVertex*, 3> corners,
                  const stages::Outline& outline);

    TriangleBatch& batch_;
    const RasterStage* raster_ = nullptr;
    double stipple_position_ = 0;  // In pixels, within one repeat of the pattern.
};

// To the nearest subpixel, in subpixels.
inline int32_t snap(double pixels) { return int32_t(std::lrint(pixels * stages::kSubpixels)); }

}  // namespace rastrum::engine
