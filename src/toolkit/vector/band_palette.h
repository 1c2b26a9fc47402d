#pragma once

#include <bit>
#include <unordered_map>

#include "toolkit/vector/tiles.h"

namespace rastrum::drawing {

// Lets the first colour seen stand for all that are within a band of it, so that more shapes share a path.
class BandPalette {
public:
    Rgba8 nearest(Rgba8 color) {
        const auto band = [](uint8_t level) { return uint8_t((level + 1) / int(kBandLevels)); };
        const Rgba8 key{band(color.r), band(color.g), band(color.b), color.a == 255 ? color.a : band(color.a)};
        return colors_.try_emplace(std::bit_cast<uint32_t>(key), color).first->second;
    }

private:
    std::unordered_map<uint32_t, Rgba8> colors_;
};

}  // namespace rastrum::drawing
