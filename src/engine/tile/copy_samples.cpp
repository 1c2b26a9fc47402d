#include "engine/tile/copy_samples.h"

#include <bit>

#include "engine/tile_layout.h"

namespace rastrum::engine {
namespace {

struct SampledPixel {
    SampledPixel(const Surface& surface, int x, int y)
        : tile(surface.image->multisampled_tile(surface.layer, x >> kTileShift, y >> kTileShift),
               surface.image->format(), surface.image->samples()),
          index(index_in_tile(x % kTileSize, y % kTileSize)) {}

    PixelMask& split() const { return tile.split()[index / kBlockPixels]; }
    bool is_split() const { return split() >> index % kBlockPixels & 1; }

    TilePlanes tile;
    int index;
};

void copy_sample(const TilePlanes& from, int from_sample, int from_index, const TilePlanes& to, int to_sample,
                 int to_index) {
    for (int word = 0; word < from.words(); ++word)
        to.plane(to_sample, word)[to_index] = from.plane(from_sample, word)[from_index];
}

// The depth and stencil tests take a block to be split whole or not at all.
void split_block_of(const SampledPixel& pixel) {
    const int first = pixel.index / kBlockPixels * kBlockPixels;
    for (uint32_t unsplit = PixelMask(~pixel.split()); unsplit != 0; unsplit &= unsplit - 1) {
        const int index = first + std::countr_zero(unsplit);
        for (int sample = 1; sample < pixel.tile.samples(); ++sample)
            copy_sample(pixel.tile, 0, index, pixel.tile, sample, index);
    }
    pixel.split() = kWholeBlock;
}

void copy_pixel_samples(const SampledPixel& from, const SampledPixel& to) {
    const bool is_split = from.is_split();
    if (is_split) split_block_of(to);
    for (int sample = 0; sample < (to.is_split() ? to.tile.samples() : 1); ++sample)
        copy_sample(from.tile, is_split ? sample : 0, from.index, to.tile, sample, to.index);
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
