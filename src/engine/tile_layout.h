// A tile as the engine works on it. Its order is that of stages/tile_order.h.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "base/rect.h"
#include "stages/tile_order.h"

namespace rastrum::engine {

using stages::index_in_tile, stages::kPlaneBytes, stages::tile_bytes;
using stages::kBlockPixels, stages::kBlockSize, stages::kBlocksPerRow;
using stages::kTileBlocks, stages::kTilePixels, stages::kTileShift, stages::kTileSize;

inline constexpr int kPlaneWords = kPlaneBytes / sizeof(uint32_t), kBlockBytes = kBlockPixels * sizeof(uint32_t);

// Bit i stands for the block's pixel i.
using PixelMask = uint16_t;
inline constexpr PixelMask kWholeBlock = 0xffff;

constexpr int x_in_block(int pixel) { return (pixel & 1) | (pixel >> 1 & 2); }
constexpr int y_in_block(int pixel) { return (pixel >> 1 & 1) | (pixel >> 2 & 2); }

// The tiles that `area` touches.
constexpr Rect tiles_touching(const Rect& area) {
    if (area.empty()) return {};
    return {area.x0 >> kTileShift, area.y0 >> kTileShift, ((area.x1 - 1) >> kTileShift) + 1,
            ((area.y1 - 1) >> kTileShift) + 1};
}

// One surface's share of a tile.
class TilePlanes {
public:
    TilePlanes() = default;
    TilePlanes(std::byte* data, const Format& format, int samples)
        : data_(reinterpret_cast<uint32_t*>(data)),
          words_(format.words()),
          samples_(samples),
          split_(reinterpret_cast<PixelMask*>(plane(samples))) {}

    int words() const { return words_; }
    int samples() const { return samples_; }
    uint32_t* plane(int sample, int word = 0) const { return data_ + (sample * words_ + word) * kPlaneWords; }

    uint32_t* block(int sample, int index, int word = 0) const { return plane(sample, word) + index * kBlockPixels; }

    // The same for a format of one word, such as depth and stencil.
    uint32_t* word_block(int sample, int index) const { return data_ + sample * kPlaneWords + index * kBlockPixels; }

    // The pixels whose samples may differ. For any other, only sample 0 is kept. Depth and stencil split whole blocks.
    PixelMask* split() const { return split_; }

private:
    uint32_t* data_ = nullptr;
    int words_ = 0, samples_ = 0;
    PixelMask* split_ = nullptr;
};

}  // namespace rastrum::engine
