#pragma once

#include <array>

#include "engine/image.h"

namespace rastrum::engine {

// Copies width x height pixels between any two formats, on several threads if there are many. It touches no byte
// outside those pixels, so either side may be the application's memory.
void convert_pixels(const PixelRows& source, const PixelRows& target, int width, int height);

// One pixel of `format`. For an integer format, each float holds an integer's bits.
Texel pack_texel(const Format& format, const std::array<float, 4>& channels);

}  // namespace rastrum::engine
