// The box filter that makes one mipmap level from the one before.
#pragma once

#include <span>

#include "engine/image.h"
#include "gl/image/extent.h"

namespace rastrum::gl {

struct LevelRows {
    std::span<const engine::PixelRows> layers;
    Extent size;  // With the border.
};

// Each target texel is the mean of the part of the source that it covers, so odd sizes lose nothing. The two share a
// format. `border` is its width along each axis; border texels are filtered only along the border.
void downsample(const LevelRows& source, const LevelRows& target, const Extent& border);

}  // namespace rastrum::gl
