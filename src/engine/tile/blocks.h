// Masked writes to the blocks of a tile.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/tile_layout.h"

namespace rastrum::engine {

inline constexpr int kBlockQuads = 4;

template <size_t Size, class Function>
constexpr auto make_table(Function entry) {
    std::array<decltype(entry(0)), Size> table{};
    for (size_t i = 0; i < Size; ++i) table[i] = entry(int(i));
    return table;
}

alignas(64) inline constexpr auto kPixelBits = make_table<kBlockPixels>([](int i) { return 1 << i; });
inline constexpr auto kColumnInTile = make_table<kTileSize>([](int x) { return uint8_t(index_in_tile(x, 0)); });

// The pixels of a block that are left of its column i, or below its row i.
inline constexpr std::array<PixelMask, 5> kColumnsBefore{0x0000, 0x0505, 0x0f0f, 0x5f5f, 0xffff};
inline constexpr std::array<PixelMask, 5> kRowsBefore{0x0000, 0x0033, 0x00ff, 0x33ff, 0xffff};

// The pixels of the block at `index` along one axis that lie from `first` to before `end`.
inline PixelMask pixels_between(const std::array<PixelMask, 5>& before, int index, int first, int end) {
    const auto up_to = [&](int position) { return before[std::clamp(position - index * kBlockSize, 0, kBlockSize)]; };
    return up_to(end) & ~up_to(first);
}

constexpr uint32_t pixels_of_quad(PixelMask pixels, int quad) { return pixels >> 4 * quad & 0xf; }

// A bit for each quad that has any of the pixels.
constexpr uint32_t quads_with_any(PixelMask pixels) {
    const uint32_t tops = (((pixels & 0x7777U) + 0x7777U) | pixels) & 0x8888U;
    return tops * 0x249U >> 12 & 0xfU;
}

// Which quad is the nth of those whose bits are set. Past the last, any.
constexpr int nth_quad(uint32_t quads, int n) {
    for (; n > 0; --n) quads &= quads - 1;
    return std::countr_zero(quads) % kBlockQuads;
}

// 128 bits, which every CPU that matters has registers for.
using QuadVector [[gnu::vector_size(16)]] = uint32_t;

inline QuadVector load_quad(const uint32_t* pixels) {
    QuadVector quad;
    std::memcpy(&quad, pixels, sizeof quad);
    return quad;
}

inline void store_quad(uint32_t* pixels, QuadVector quad) { std::memcpy(pixels, &quad, sizeof quad); }

inline QuadVector quad_mask(uint32_t pixels) {
    alignas(64) static constexpr auto kMasks = make_table<64>([](int i) { return i / 4 >> i % 4 & 1 ? ~0U : 0U; });
    return load_quad(&kMasks[4 * pixels]);
}

// `source(quad)` gives a QuadVector. Only `bits` of `pixels` change.
template <class Source>
[[gnu::always_inline]] inline void write_block(uint32_t* block, PixelMask pixels, Source source, uint32_t bits = ~0U) {
    if (pixels == kWholeBlock && bits == ~0U) {
#pragma GCC unroll 4
        for (int quad = 0; quad < kBlockQuads; ++quad) store_quad(block + 4 * quad, source(quad));
        return;
    }
#pragma GCC unroll 4
    for (int quad = 0; quad < kBlockQuads; ++quad) {
        const QuadVector old = load_quad(block + 4 * quad);
        store_quad(block + 4 * quad, old ^ ((old ^ source(quad)) & quad_mask(pixels_of_quad(pixels, quad)) & bits));
    }
}

}  // namespace rastrum::engine
