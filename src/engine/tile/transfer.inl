// Moving pixels between a tile's order and rows.

// Calls `move(word in the tile, its bytes in the rows, how many)` for each word of each pixel.
template <int Bytes, class Move>
HWY_INLINE void for_each_word(const TilePlanes& tile, const Rect& area, const PixelRows& rows, Move move) {
    for (int y = area.y0; y < area.y1; ++y) {
        uint32_t* row_in_tile = tile.plane(0) + index_in_tile(0, y);
        std::byte* row = rows.at(0, y);
        for (int x = area.x0; x < area.x1; ++x)
            for (int word = 0; word < (Bytes + 3) / 4; ++word)
                move(row_in_tile[word * kPlaneWords + kColumnInTile[x]], row + x * Bytes + word * 4,
                     std::min(Bytes, 4));
    }
}

template <class Move>
HWY_INLINE void move_words(const TilePlanes& tile, const Rect& area, const PixelRows& rows, Move move) {
    switch (rows.format.bytes) {
        case 1: return for_each_word<1>(tile, area, rows, move);
        case 2: return for_each_word<2>(tile, area, rows, move);
        case 4: return for_each_word<4>(tile, area, rows, move);
        case 8: return for_each_word<8>(tile, area, rows, move);
        default: return for_each_word<16>(tile, area, rows, move);
    }
}

// In a quad, the first 64 bits are two pixels of the lower row and the rest two of the upper. So as pairs of pixels, a
// strip of quads is two rows interleaved.
using Pairs = hn::CappedTag<uint64_t, 4>;
inline constexpr int kPairs = int(hn::MaxLanes(Pairs()));
inline constexpr int kStripWidth = 2 * kPairs;

HWY_INLINE uint64_t* as_pairs(void* pixels) { return static_cast<uint64_t*>(pixels); }

// Calls `move_strip(first half, second half, lower row, upper row)` where whole strips fit, and `move_word` around
// them.
template <class MoveStrip, class MoveWord>
HWY_INLINE void move_pixels(const TilePlanes& tile, const Rect& area, const PixelRows& rows, MoveStrip move_strip,
                            MoveWord move_word) {
    const Rect strips{round_up(area.x0, kStripWidth), round_up(area.y0, 2), area.x1 / kStripWidth * kStripWidth,
                      area.y1 / 2 * 2};
    if (kPairs == 1 || rows.format.bytes != 4 || strips.empty()) return move_words(tile, area, rows, move_word);
    for (int y = strips.y0; y < strips.y1; y += 2) {
        uint32_t* quads = tile.plane(0) + index_in_tile(0, y);
        std::byte *lower = rows.at(0, y), *upper = lower + rows.pitch;
        for (int x = strips.x0; x < strips.x1; x += kStripWidth)
            move_strip(as_pairs(quads + kColumnInTile[x]), as_pairs(quads + kColumnInTile[x + kPairs]),
                       as_pairs(lower + 4 * x), as_pairs(upper + 4 * x));
    }
    if (strips == area) return;
    for (const Rect& rest :
         {Rect{area.x0, area.y0, area.x1, strips.y0}, Rect{area.x0, strips.y1, area.x1, area.y1},
          Rect{area.x0, strips.y0, strips.x0, strips.y1}, Rect{strips.x1, strips.y0, area.x1, strips.y1}})
        move_words(tile, rest, rows, move_word);
}

// Swaps the odd lanes of `a` with the even lanes of `b`, and in vectors of four, puts the halves in order. Done twice,
// the two steps come in the opposite order.
struct PairVectors {
    hn::Vec<Pairs> a, b;

    HWY_INLINE PairVectors interleaved() const {
#if HWY_TARGET == HWY_SCALAR
        return *this;
#else
        return {hn::InterleaveLower(Pairs(), a, b), hn::InterleaveUpper(Pairs(), a, b)};
#endif
    }
    HWY_INLINE PairVectors halves_exchanged() const {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
        return {hn::ConcatLowerLower(Pairs(), b, a), hn::ConcatUpperUpper(Pairs(), b, a)};
#else
        return *this;
#endif
    }
};

void load_tile(const PixelRows& rows, const Rect& area, const TilePlanes& tile) {
    const auto strip = [](uint64_t* first, uint64_t* second, const uint64_t* lower, const uint64_t* upper) HWY_ATTR {
        const PairVectors quads =
            PairVectors{hn::LoadU(Pairs(), lower), hn::LoadU(Pairs(), upper)}.interleaved().halves_exchanged();
        hn::Store(quads.a, Pairs(), first);
        hn::Store(quads.b, Pairs(), second);
    };
    move_pixels(tile, area, rows, strip, [](uint32_t& word, const std::byte* bytes, int count) {
        word = 0;
        std::memcpy(&word, bytes, count);
    });
}

HWY_INLINE PairVectors rows_of_strip(const uint64_t* first, const uint64_t* second) {
    return PairVectors{hn::Load(Pairs(), first), hn::Load(Pairs(), second)}.halves_exchanged().interleaved();
}

// One row at a time: a streaming store is quick only if it finishes each cache line before it starts the next.
void stream_whole_tile(const TilePlanes& tile, const PixelRows& rows) {
    for (int y = 0; y < kTileSize; ++y) {
        uint32_t* quads = tile.plane(0) + index_in_tile(0, y & ~1);
        uint64_t* row = as_pairs(rows.at(0, y));
#pragma GCC unroll 8
        for (int x = 0; x < kTileSize; x += kStripWidth) {
            const PairVectors pixels =
                rows_of_strip(as_pairs(quads + kColumnInTile[x]), as_pairs(quads + kColumnInTile[x + kPairs]));
            hn::Stream(y % 2 == 0 ? pixels.a : pixels.b, Pairs(), row + x / 2);
        }
    }
    hwy::FlushStream();
}

void store_tile(const TilePlanes& tile, const Rect& area, const PixelRows& rows, bool streaming) {
    const bool aligned = (reinterpret_cast<uintptr_t>(rows.data) | uintptr_t(rows.pitch)) % Memory::kAlignment == 0;
    if (kPairs > 1 && streaming && aligned && rows.format.bytes == 4 && area == Rect{0, 0, kTileSize, kTileSize})
        return stream_whole_tile(tile, rows);
    const auto strip = [](const uint64_t* first, const uint64_t* second, uint64_t* lower, uint64_t* upper) HWY_ATTR {
        const PairVectors pixels = rows_of_strip(first, second);
        hn::StoreU(pixels.a, Pairs(), lower);
        hn::StoreU(pixels.b, Pairs(), upper);
    };
    move_pixels(tile, area, rows, strip,
                [](const uint32_t& word, std::byte* bytes, int count) { std::memcpy(bytes, &word, count); });
}

void fill_plane(uint32_t* plane, uint32_t value) {
#pragma GCC unroll 8
    for (int v = 0; v < kTilePixels / kLanes; ++v) store_vector(splat(int32_t(value)), plane, v);
}
