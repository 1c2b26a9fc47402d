#pragma once

#include <vector>

#include "toolkit/raster/viewpoint.h"

namespace rastrum::raster {

// Part of a picture, which is rendered on its own.
struct Tile {
    Rect kept;      // in the picture
    Rect rendered;  // around that; every tile's has one size
};

// One tile unless the picture is large. Neighbours overlap by `margin`, since a point is clipped by its centre.
std::vector<Tile> cut_into_tiles(glm::ivec2 picture, int margin);

}  // namespace rastrum::raster
