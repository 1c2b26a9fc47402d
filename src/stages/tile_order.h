// The order of pixels while a tile is rendered. A tile is 16 rows of 16 blocks, a block is 2 x 2 quads, and a quad is
// 2 x 2 pixels. So a quad is 16 bytes, a block is one cache line, and a block's coverage is 16 bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/format.h"

namespace rastrum::stages {

inline constexpr int kTileShift = 6;
inline constexpr int kTileSize = 1 << kTileShift;
inline constexpr int kTilePixels = kTileSize * kTileSize;
inline constexpr int kBlockSize = 4;
inline constexpr int kBlockPixels = kBlockSize * kBlockSize;
inline constexpr int kBlocksPerRow = kTileSize / kBlockSize;
inline constexpr int kTileBlocks = kBlocksPerRow * kBlocksPerRow;

// For numbers and for lanes alike. Only the bits of x and y that lie within a tile count.
template <class Integer>
constexpr Integer index_in_tile(Integer x, Integer y) {
    return (y & 60) << 6 | (x & 60) << 2 | (y & 2) << 2 | (x & 2) << 1 | (y & 1) << 1 | (x & 1);
}

// A surface's share of a tile: for each sample, a plane for each word of the format. Narrower formats are widened to a
// word. With several samples, 16 bits for each block follow, set for the pixels whose samples may differ.
// A plane ends with spare blocks, or a block's samples would all compete for one set of the cache.
inline constexpr size_t kSpareBlocksOffset = kTilePixels * sizeof(uint32_t);
inline constexpr size_t kPlaneBytes = kSpareBlocksOffset + 5 * kBlockPixels * sizeof(uint32_t);

constexpr size_t split_masks_offset(const Format& format, int samples) {
    return kPlaneBytes * format.words() * samples;
}
constexpr size_t tile_bytes(const Format& format, int samples) {
    return split_masks_offset(format, samples) + (samples > 1 ? kTileBlocks * sizeof(uint16_t) : 0);
}

}  // namespace rastrum::stages
