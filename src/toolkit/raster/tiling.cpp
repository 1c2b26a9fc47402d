#include "toolkit/raster/tiling.h"

#include "toolkit/raster/gl/context.h"

namespace rastrum::raster {

std::vector<Tile> cut_into_tiles(glm::ivec2 picture, int margin) {
    constexpr glm::ivec2 kLargestTile(4096, 2304);  // This bounds the memory for samples.
    const glm::ivec2 largest = glm::min(kLargestTile, gl_integer(GL_MAX_TEXTURE_SIZE));
    const glm::ivec2 border = margin * glm::ivec2(glm::greaterThan(picture, largest));
    const glm::ivec2 counts = (picture - 1) / (largest - 2 * border) + 1, size = (picture - 1) / counts + 1;
    std::vector<Tile> tiles;
    for (int y = 0; y < picture.y; y += size.y)
        for (int x = 0; x < picture.x; x += size.x)
            tiles.push_back({intersect(Rect::from_size(x, y, size.x, size.y), {0, 0, picture.x, picture.y}),
                             {x - border.x, y - border.y, x + size.x + border.x, y + size.y + border.y}});
    return tiles;
}

}  // namespace rastrum::raster
