// A mean of a pixel's samples would let one bright sample fill it, and leave highlights jagged once they are tone
// mapped. So light above white is stored squeezed, by a sixteenth for each stop. shaders/view.glsl has the same pair.
#pragma once

#include <algorithm>

#include "rastrum/packed.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::raster {

// A white above any light that is stored.
inline constexpr float kNoSqueezing = 65504;

inline constexpr double kSqueezedPerNeper = 1 / (16 * 0.6931471805599453);

inline Float3 squeeze(Float3 light, float white) {
    const float peak = std::max({light.r, light.g, light.b}) / white;
    return peak > 1 ? light * float((1 + portable::log(peak) * kSqueezedPerNeper) / peak) : light;
}

inline Float3 unsqueeze(Float3 stored, float white) {
    const float peak = std::max({stored.r, stored.g, stored.b});
    return peak > white ? stored * float(portable::exp((peak / white - 1) / kSqueezedPerNeper) * white / peak) : stored;
}

}  // namespace rastrum::raster
