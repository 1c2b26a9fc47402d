#pragma once

#include "engine/image.h"
#include "engine/tile_layout.h"

namespace rastrum::engine {

void fill_rows(const PixelRows& rows, const Rect& area, const Texel& value);

// Gives every sample of every pixel the value.
void fill_tile(const TilePlanes& tile, const Texel& value);

}  // namespace rastrum::engine
