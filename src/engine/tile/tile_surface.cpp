#include "engine/tile/tile_surface.h"

#include "engine/fill.h"
#include "engine/tile/blocks.h"
#include "engine/tile/kernels.h"

namespace rastrum::engine {

void TileSurface::begin(const Surface& surface, int layer, int tile_x, int tile_y) {
    image_ = &surface.image_of_layer(layer);
    layer_ = surface.layer_in_image(layer);
    bounds_ = image_->tile_bounds(tile_x, tile_y);
    state_ = &image_->tile_state(layer_, tile_x, tile_y);
    forget();
}

void TileSurface::place_planes() {
    const size_t bytes = tile_bytes(image_->format(), 1);
    if (image_->samples() == 1 && (!scratch_ || scratch_->size() < bytes)) scratch_ = std::make_unique<Memory>(bytes);
    std::byte* data = image_->samples() == 1
                          ? scratch_->data()
                          : image_->multisampled_tile(layer_, bounds_.x0 >> kTileShift, bounds_.y0 >> kTileShift);
    planes_ = TilePlanes(data, image_->format(), image_->samples());
    resident_ = true;
}

void TileSurface::bring_in() {
    place_planes();
    if (!needs_old_pixels_) return;
    if (image_->samples() > 1)
        image_->fill_if_cleared(layer_, bounds_.x0 >> kTileShift, bounds_.y0 >> kTileShift);
    else if (state_->content == TileState::Content::stored)
        tile_kernels().load(rows(), local(bounds_), planes_);
    else
        fill_tile(planes_, state_->clear_value);
}

void TileSurface::end(bool streams) {
    if (changed_ && image_->samples() == 1) tile_kernels().store(planes_, local(bounds_), rows(), streams);
    if (changed_) state_->content = TileState::Content::stored;
    forget();
}

void TileSurface::clear(const SurfaceClear& clear) {
    if (clear.bits == kAllBits && clear.area.contains(bounds_)) {
        if (changed_) state_->content = TileState::Content::stored;
        forget();
        return state_->clear(clear.value);
    }
    const bool already_so =
        !changed_ && state_->content != TileState::Content::stored && state_->clear_value == clear.value;
    if (!already_so) clear_blocks(clear, local(intersect(clear.area, bounds_)));
}

void TileSurface::clear_blocks(const SurfaceClear& clear, const Rect& area) {
    const TilePlanes& tile = write();
    for (int row = area.y0 / kBlockSize; row * kBlockSize < area.y1; ++row) {
        for (int column = area.x0 / kBlockSize; column * kBlockSize < area.x1; ++column) {
            const int block = row * kBlocksPerRow + column;
            const PixelMask pixels = pixels_between(kColumnsBefore, column, area.x0, area.x1) &
                                     pixels_between(kRowsBefore, row, area.y0, area.y1);
            if (tile.samples() > 1 && pixels == kWholeBlock && clear.bits == kAllBits) tile.split()[block] = 0;
            const int samples = tile.samples() > 1 && tile.split()[block] != 0 ? tile.samples() : 1;
            for (int sample = 0; sample < samples; ++sample)
                for (int word = 0; word < tile.words(); ++word)
                    write_block(
                        tile.block(sample, block, word), pixels, [&](int) { return QuadVector{} + clear.value[word]; },
                        clear.bits[word]);
        }
    }
}

}  // namespace rastrum::engine
