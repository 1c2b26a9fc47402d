#pragma once

#include <map>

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
    std::map<std::pair<uint32_t, uint32_t>, std::vector<Corners>, std::greater<>> shapes_;  // by coat and colour
};

}  // namespace rastrum::drawing
