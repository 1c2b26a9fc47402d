#include "engine/image.h"

#include <cstring>

#include "base/settings.h"
#include "base/workers.h"
#include "engine/fill.h"
#include "engine/tile_layout.h"

namespace rastrum::engine {
namespace {

constexpr int kTilesWorthAThread = 32;

}  // namespace

// Wide rows start on cache lines, but never a multiple of 1 KiB apart: a tile's rows would compete for a few cache
// sets.
ptrdiff_t choose_pitch(size_t row_bytes) {
    if (row_bytes < 4 * Memory::kAlignment) return round_up(row_bytes, sizeof(uint32_t));
    const size_t pitch = round_up(row_bytes, Memory::kAlignment);
    return pitch % 1024 == 0 ? pitch + Memory::kAlignment : pitch;
}

Image::Image(Format format, int width, int height, int layers, int samples)
    : format_(format), width_(width), height_(height), layers_(layers), samples_(samples) {
    if (samples > 1) {
        const Rect tiles = tiles_touching(bounds());
        layer_bytes_ = tile_bytes(format, samples) * tiles.width() * tiles.height();
    } else {
        pitch_ = choose_pitch(size_t(width) * format.bytes);
        layer_bytes_ = pitch_ * height;
    }
    memory_ = std::make_shared<Memory>(bytes());
    memory_->prefer_huge_pages();
}

Image::Image(Format format, int width, int height, std::shared_ptr<Memory> memory, size_t pitch)
    : format_(format),
      width_(width),
      height_(height),
      layers_(1),
      samples_(1),
      pitch_(-ptrdiff_t(pitch)),
      layer_bytes_(pitch * height),
      memory_(std::move(memory)) {}

PixelRows Image::rows(int layer) const {
    std::byte* lowest = memory_->data() + offset_ + layer * layer_bytes_;
    return {pitch_ < 0 ? lowest - pitch_ * (height_ - 1) : lowest, pitch_, format_};
}

std::byte* Image::multisampled_tile(int layer, int tile_x, int tile_y) const {
    return memory_->data() + offset_ + tile_index(layer, tile_x, tile_y) * tile_bytes(format_, samples_);
}

void Image::move_to(std::shared_ptr<Memory> memory, size_t offset) {
    std::memcpy(memory->data() + offset, memory_->data() + offset_, bytes());
    memory_ = std::move(memory);
    offset_ = offset;
}

void Image::become_target() {
    tiles_.resize(tile_index(layers_, 0, 0));
    may_have_unfilled_tiles_ = true;
}

size_t Image::tile_index(int layer, int tile_x, int tile_y) const {
    return (size_t(layer) * divide_up(height_, kTileSize) + tile_y) * divide_up(width_, kTileSize) + tile_x;
}

TileState& Image::tile_state(int layer, int tile_x, int tile_y) { return tiles_[tile_index(layer, tile_x, tile_y)]; }

Rect Image::tile_bounds(int tile_x, int tile_y) const {
    return intersect(bounds(), Rect::from_size(tile_x * kTileSize, tile_y * kTileSize, kTileSize, kTileSize));
}

void Image::fill_if_cleared(int layer, int tile_x, int tile_y) {
    TileState& state = tile_state(layer, tile_x, tile_y);
    if (state.content != TileState::Content::cleared) return;
    if (samples_ > 1)
        fill_tile(TilePlanes(multisampled_tile(layer, tile_x, tile_y), format_, samples_), state.clear_value);
    else
        fill_rows(rows(layer), tile_bounds(tile_x, tile_y), state.clear_value);
    state.content = TileState::Content::cleared_and_filled;
}

void Image::fill_cleared_tiles(int layer, const Rect& area) {
    if (!may_have_unfilled_tiles_) return;
    const Rect tiles = tiles_touching(area);
    int unfilled = 0;
    for (int y = tiles.y0; y < tiles.y1; ++y)
        for (int x = tiles.x0; x < tiles.x1; ++x)
            unfilled += tile_state(layer, x, y).content == TileState::Content::cleared;
    if (unfilled == 0) return;
    parallel_for(tiles.height(), divide_up(unfilled, kTilesWorthAThread), [&](size_t row, int) {
        for (int x = tiles.x0; x < tiles.x1; ++x) fill_if_cleared(layer, x, tiles.y0 + int(row));
    });
}

void Image::fill_cleared_tiles() {
    if (!may_have_unfilled_tiles_) return;
    for (int layer = 0; layer < layers_; ++layer) fill_cleared_tiles(layer, bounds());
    may_have_unfilled_tiles_ = false;
}

void Image::prepare_overwrite(int layer, const Rect& area) {
    if (!is_target()) return;
    const Rect tiles = tiles_touching(area);
    for (int y = tiles.y0; y < tiles.y1; ++y) {
        for (int x = tiles.x0; x < tiles.x1; ++x) {
            if (!area.contains(tile_bounds(x, y))) fill_if_cleared(layer, x, y);
            tile_state(layer, x, y).content = TileState::Content::stored;
        }
    }
}

}  // namespace rastrum::engine
