#pragma once

#include <vector>

#include "base/rect.h"

namespace rastrum::raster {

// Part of a picture, which is rendered on its own.
struct Tile {
    Rect kept;      // in the picture
    Rect rendered;  // around that; every tile's has one size
};

// At least `bands` tiles from top to bottom, and more if the area is large. Neighbours overlap by `margin`, since a
// point is clipped by its centre.
std::vector<Tile> cut_into_tiles(const Rect& area, int margin, int bands = 1);

// Fresh memory for a pixel's samples costs about as much as three triangles that miss it. So a light scene is quickest
// in several bands that use the same memory, although each goes through the triangles again.
int quickest_band_count(const Rect& area, size_t primitives);

}  // namespace rastrum::raster
