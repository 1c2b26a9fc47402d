// The order of pixels while a tile is rendered. A tile is 16 rows of 16 blocks, a block is 2 x 2 quads, and a quad is
// 2 x 2 pixels. So a quad is 16 bytes, a block is one cache line, and a block's coverage is 16 bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "base/rect.h"

namespace rastrum::engine {

inline constexpr int kTileShift = 6;
inline constexpr int kTileSize = 1 << kTileShift;
inline constexpr int kTilePixels = kTileSize * kTileSize;
inline constexpr int kBlockSize = 4;
inline constexpr int kBlockPixels = kBlockSize * kBlockSize;
inline constexpr int kBlocksPerRow = kTileSize / kBlockSize;
inline constexpr int kTileBlocks = kBlocksPerRow * kBlocksPerRow;

// Bit i stands for the block's pixel i.
using PixelMask = uint16_t;
inline constexpr PixelMask kWholeBlock = 0xffff;

constexpr int x_in_block(int pixel) { return (pixel & 1) | (pixel >> 1 & 2); }
constexpr int y_in_block(int pixel) { return (pixel >> 1 & 1) | (pixel >> 2 & 2); }

constexpr int index_in_tile(int x, int y) {
    const int block = y / kBlockSize * kBlocksPerRow + x / kBlockSize;
    return block * kBlockPixels + ((x & 1) | (y & 1) << 1 | (x & 2) << 1 | (y & 2) << 2);
}

// The tiles that `area` touches.
constexpr Rect tiles_touching(const Rect& area) {
    if (area.empty()) return {};
    return {area.x0 >> kTileShift, area.y0 >> kTileShift, ((area.x1 - 1) >> kTileShift) + 1,
            ((area.y1 - 1) >> kTileShift) + 1};
}

// One surface's share of a tile: for each sample, a plane for each word of the format. Narrower formats are widened
// to a word. With several samples, a mask for each block follows.
class TilePlanes {
public:
    static constexpr size_t kPlaneBytes = kTilePixels * sizeof(uint32_t);

    static constexpr size_t bytes(const Format& format, int samples) {
        return kPlaneBytes * format.words() * samples + (samples > 1 ? kTileBlocks * sizeof(PixelMask) : 0);
    }

    TilePlanes() = default;
    TilePlanes(std::byte* data, const Format& format, int samples)
        : data_(reinterpret_cast<uint32_t*>(data)),
          words_(format.words()),
          samples_(samples),
          split_(reinterpret_cast<PixelMask*>(plane(samples))) {}

    int words() const { return words_; }
    int samples() const { return samples_; }
    uint32_t* plane(int sample, int word = 0) const { return data_ + (sample * words_ + word) * kTilePixels; }

    uint32_t* block(int sample, int index, int word = 0) const { return plane(sample, word) + index * kBlockPixels; }

    // The same for a format of one word, such as depth and stencil.
    uint32_t* word_block(int sample, int index) const { return data_ + sample * kTilePixels + index * kBlockPixels; }

    // The pixels whose samples may differ. For any other, only sample 0 is kept.
    PixelMask* split() const { return split_; }

private:
    uint32_t* data_ = nullptr;
    int words_ = 0, samples_ = 0;
    PixelMask* split_ = nullptr;
};

}  // namespace rastrum::engine
