#include "engine/tile/copy_samples.h"

#include "engine/tile_layout.h"

namespace rastrum::engine {
namespace {

struct SampledPixel {
    SampledPixel(const Surface& surface, int x, int y)
        : tile(surface.image->multisampled_tile(surface.layer, x >> kTileShift, y >> kTileShift),
               surface.image->format(), surface.image->samples()),
          index(index_in_tile(x % kTileSize, y % kTileSize)) {}

    PixelMask& split() const { return tile.split()[index / kBlockPixels]; }
    PixelMask bit() const { return PixelMask(1 << index % kBlockPixels); }

    TilePlanes tile;
    int index;
};

void copy_pixel_samples(const SampledPixel& from, const SampledPixel& to) {
    const bool is_split = (from.split() & from.bit()) != 0;
    to.split() = is_split ? to.split() | to.bit() : to.split() & ~to.bit();
    for (int sample = 0; sample < (is_split ? from.tile.samples() : 1); ++sample)
        for (int word = 0; word < from.tile.words(); ++word)
            to.tile.plane(sample, word)[to.index] = from.tile.plane(sample, word)[from.index];
}

}  // namespace

void copy_samples_now(const Surface& source, const Rect& area, const Surface& target, int x, int y) {
    const int dx = x - area.x0, dy = y - area.y0;
    source.image->fill_cleared_tiles(source.layer, area);
    target.image->prepare_overwrite(target.layer, area.moved(dx, dy));
    for (int row = area.y0; row < area.y1; ++row)
        for (int column = area.x0; column < area.x1; ++column)
            copy_pixel_samples({source, column, row}, {target, column + dx, row + dy});
}

}  // namespace rastrum::engine
