#pragma once

#include <array>

#include "base/function_ref.h"
#include "rastrum/color.h"
#include "toolkit/vector/convex.h"

namespace rastrum::drawing {

// Polygons of one colour each.
struct Tiles {
    struct Paint {
        Rgba8 color;
        bool exact;  // or else a colour close to it will do
        uint32_t coat;
    };

    Polygons shapes;
    std::vector<Paint> paints;
};

// Smooth shading is drawn as bands, like the contours of a map. Most are this many levels of 255 apart.
inline constexpr double kBandLevels = 3;

// From sRGB and alpha, from 0 to 255.
inline Rgba8 stored_bytes(Vec4 color) { return Color::from_rgb(Vec3(color) / 255.0, color.a / 255).to_rgba8(); }

// Cuts a face into tiles that follow its shading. `shade` gives sRGB and alpha, from 0 to 255.
class Tiler {
public:
    using Shade = FunctionRef<Vec4(Vec2 point)>;

    explicit Tiler(Tiles& tiles) : tiles_(tiles) {}

    // Shading that is `grainy` has detail too fine to follow, and its smallest tiles are not cut into bands.
    void add(Corners corners, uint32_t coat, bool grainy, Shade shade);

private:
    struct Sample {
        Vec2 point;
        Vec4 color;
    };
    using Samples = std::array<Sample, 3>;

    void refine(const Samples& triangle, Shade shade);
    void add_gradient(const Samples& triangle, bool banded);
    void add_band(Corners corners, const std::array<Linear, 4>& channels, double step, int channel);
    void add_tile(Corners corners, Vec4 color, double step);

    Tiles& tiles_;
    uint32_t coat_ = 0;
    bool grainy_ = false;
    std::vector<Sample> samples_;
    struct Scratch {
        Polygon rest, above, below;
    };
    std::array<Scratch, 5> scratch_;  // for brightness, and for each channel
};

}  // namespace rastrum::drawing
