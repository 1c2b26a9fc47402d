#pragma once

#include <memory>

#include "engine/commands.h"
#include "engine/tile_layout.h"

namespace rastrum::engine {

// One surface of the tile that a thread is on. It is brought in only when used, and written back only if changed. A
// multisampled image is already in tile order, so that is worked on where it lies.
class TileSurface {
public:
    void begin(const Surface& surface, int layer, int tile_x, int tile_y);

    const TilePlanes& read() {
        if (!resident_) bring_in();
        return planes_;
    }
    const TilePlanes& write() {
        changed_ = true;
        return read();
    }
    const TilePlanes& use(bool writes) { return writes ? write() : read(); }

    bool is_resident() const { return resident_; }
    // Every pixel is about to be written, so the old ones need not be brought in.
    void expect_overwrite() { needs_old_pixels_ = false; }
    // Drops the changes to a single-sampled tile.
    void forget() {
        resident_ = changed_ = false;
        needs_old_pixels_ = true;
    }

    void clear(const SurfaceClear& clear);
    void end(bool streams);

private:
    void place_planes();
    void bring_in();
    void clear_blocks(const SurfaceClear& clear, const Rect& area);
    PixelRows rows() const { return image_->rows(layer_).from(bounds_.x0, bounds_.y0); }
    Rect local(const Rect& area) const { return area.moved(-bounds_.x0, -bounds_.y0); }

    Image* image_ = nullptr;
    int layer_ = 0;
    Rect bounds_;
    TileState* state_ = nullptr;
    TilePlanes planes_;
    bool resident_ = false, changed_ = false, needs_old_pixels_ = true;
    std::unique_ptr<Memory> scratch_;
};

}  // namespace rastrum::engine
