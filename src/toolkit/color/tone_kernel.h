// From linear light to bytes. Each lane does the same arithmetic at any vector width, so the results never vary.
#pragma once

#include <array>

#include "rastrum/render_settings.h"

namespace rastrum::detail {

// More light is taken as this much, before exposure, and less alpha as none.
inline constexpr float kMostLight = 65504, kLeastAlpha = 1e-6F;

// One colour through the curve that `develop_row` uses. The result may pass 1.
Float3 tone_mapped(ToneMap map, Float3 light);

struct ToneCurve {
    // The table is indexed by the square root of light, in which the curves of screens are nearly straight.
    static constexpr int kSteps = 8192;

    float gain = 1;
    ToneMap tone_map = ToneMap::none;
    // The brightest that a surface is taken to be, before what is brighter is put down to more coverage.
    float brightest_surface = 1;
    std::array<float, kSteps + 1> stored{};  // from 0 to 255
};

// What lies under a row.
struct RowBackdrop {
    Float4 light{0};   // premultiplied
    Float3 stored{0};  // from 0 to 255, for pixels that hold nothing else
};

// A value is rounded up where its fraction and the pixel's threshold make 1.
void develop_row(const ToneCurve& curve, const RowBackdrop& backdrop, std::span<const Float4> light,
                 const float* thresholds, Rgba8* pixels);

}  // namespace rastrum::detail
