// Points and lines as parallelograms and clipped polygons as triangles, so that one rasteriser draws everything.
#pragma once

#include <cmath>

#include "engine/geometry/batch.h"
#include "engine/geometry/primitives.h"

namespace rastrum::engine {

// A corner as set-up takes it.
struct SnappedVertex {
    std::array<int32_t, 2> place;  // In subpixels.
    float z, inverse_w, weight1, weight2;
};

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

    // One end of a line: its values, and the places of its two corners.
    struct LineEnd {
        SnappedVertex corner;
        std::array<int32_t, 2> other_place;
    };
    void band(PrimitiveSource source, const std::array<LineEnd, 2>& ends, const stages::Outline& outline);
    void triangle(const PrimitiveSource& source, std::array<SnappedVertex, 3> corners, const stages::Outline& outline);

    [[gnu::always_inline]] void add(const PrimitiveSource& source, const std::array<SnappedVertex, 3>& corners,
                                    const stages::Outline& outline) {
        const auto side = [&](int corner, int axis) {
            return int64_t{corners[corner].place[axis]} - corners[0].place[axis];
        };
        if (side(1, 0) * side(2, 1) == side(2, 0) * side(1, 1)) return;
        stages::RawTriangle& raw = batch_.add(source.vertices, source.flags);
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            const SnappedVertex& corner = corners[i];
            raw.corners[i] = {corner.place[0] << stages::outcode::kBits, corner.place[1] << stages::outcode::kBits,
                              corner.z, corner.inverse_w};
            raw.weights1[i] = corner.weight1;
            raw.weights2[i] = corner.weight2;
        }
        raw.depth_slope = source.depth_slope;
        raw.primitive_id = source.primitive_id;
        raw.outline = outline;
    }

    TriangleBatch& batch_;
    const RasterStage* raster_ = nullptr;
    double stipple_position_ = 0;  // In pixels, within one repeat of the pattern.
};

// To the nearest subpixel, in subpixels. Adding and taking away a large number rounds without a call to libm.
inline int32_t snap(double pixels) { return int32_t(pixels * stages::kSubpixels + 0x1.8p52 - 0x1.8p52); }

inline SnappedVertex snapped(const WindowVertex& v) {
    return {{snap(v.x), snap(v.y)}, float(v.z), float(v.inverse_w), float(v.weight1), float(v.weight2)};
}

}  // namespace rastrum::engine
