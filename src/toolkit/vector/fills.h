#pragma once

#include <map>
#include <tuple>

#include "rastrum/svg_canvas.h"
#include "toolkit/vector/tiles.h"

namespace rastrum::drawing {

// Tiles, merged into one shape for each colour of each coat.
class Fills {
public:
    explicit Fills(std::vector<Tiles> tiles);

    // Paints the coats that are left, from the deepest up to and including `coat`.
    void paint_up_to(uint32_t coat, SvgCanvas& canvas);

private:
    std::vector<Tiles> tiles_;
    // A shape eats half a pixel into those painted before it. Going from dark to light, it is the same side of a
    // border that loses all along it, so the border stays smooth.
    using Key = std::tuple<uint32_t, int, uint32_t>;  // the coat, the darkness and the colour
    std::map<Key, std::vector<Corners>, std::greater<>> shapes_;
};

}  // namespace rastrum::drawing
