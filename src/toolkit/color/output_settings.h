// What a picture's OutputSettings mean, for pixels, for SVG and for a scene file's textures alike.
#pragma once

#include "rastrum/render_settings.h"

namespace rastrum::detail {

inline constexpr double kMaxExposure = 64;

// What the exposure multiplies light by.
double gain_of(const OutputSettings& settings);
Transfer transfer_of(const OutputSettings& settings);

bool reduces_colors(const OutputSettings& settings);
// By the palette, or else the count of colours, or else the levels. Alpha is left as it is.
Image with_few_colors(const Image& image, const OutputSettings& settings);

}  // namespace rastrum::detail
