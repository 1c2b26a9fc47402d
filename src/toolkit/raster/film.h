#pragma once

#include "rastrum/texture.h"
#include "toolkit/raster/target.h"
#include "toolkit/raster/tiling.h"

namespace rastrum::raster {

// Takes the mean of a picture's exposures, tile by tile.
class Film {
public:
    // The picture starts transparent. Light above `white` comes squeezed.
    Film(FloatImage& picture, int exposures, float white) : picture_(picture), exposures_(exposures), white_(white) {}

    void add(const Target& target, const Tile& tile);
    // After the last exposure.
    void finish();

private:
    FloatImage& picture_;
    int exposures_;
    float white_;
    Rect exposed_;
};

}  // namespace rastrum::raster
