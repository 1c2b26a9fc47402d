#include "toolkit/raster/tiling.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "toolkit/raster/gl/context.h"

namespace rastrum::raster {

std::vector<Tile> cut_into_tiles(const Rect& area, int margin, int bands) {
    constexpr glm::ivec2 kLargestTile(4096, 2304);  // This bounds the memory for samples.
    if (area.empty()) return {};
    const glm::ivec2 whole(area.width(), area.height());
    const glm::ivec2 largest = glm::min(kLargestTile, gl_integer(GL_MAX_TEXTURE_SIZE)) - 2 * margin;
    const glm::ivec2 counts = glm::max((whole - 1) / largest + 1, glm::ivec2(1, bands));
    // Even sizes keep the quads that derivatives are taken in where they would be without tiles.
    const glm::ivec2 size = ((whole - 1) / counts + 2) / 2 * 2;
    const glm::ivec2 border = (margin + 1) / 2 * 2 * glm::min(counts - 1, 1);
    std::vector<Tile> tiles;
    for (int y = area.y0; y < area.y1; y += size.y)
        for (int x = area.x0; x < area.x1; x += size.x)
            tiles.push_back({intersect(Rect::from_size(x, y, size.x, size.y), area),
                             {x - border.x, y - border.y, x + size.x + border.x, y + size.y + border.y}});
    return tiles;
}

int quickest_band_count(const Rect& area, size_t primitives) {
    constexpr double kFewestPixels = 1 << 17;
    const double pixels = double(area.width()) * area.height();
    return int(std::max(std::min(std::sqrt(3 * pixels / double(primitives + 1)), pixels / kFewestPixels), 1.0));
}

}  // namespace rastrum::raster
