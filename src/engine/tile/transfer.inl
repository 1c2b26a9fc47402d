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

// Calls `function` with the size of a pixel as a constant.
template <class Function>
HWY_INLINE void with_pixel_bytes(const Format& format, Function function) {
    switch (format.bytes) {
        case 1: return function(std::integral_constant<int, 1>());
        case 2: return function(std::integral_constant<int, 2>());
        case 4: return function(std::integral_constant<int, 4>());
        case 8: return function(std::integral_constant<int, 8>());
        default: return function(std::integral_constant<int, 16>());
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
template <int Bytes, class MoveStrip, class MoveWord>
HWY_INLINE void move_pixels(const TilePlanes& tile, const Rect& area, const PixelRows& rows, MoveStrip move_strip,
                            MoveWord move_word) {
    Rect strips{round_up(area.x0, kStripWidth), round_up(area.y0, 2), area.x1 / kStripWidth * kStripWidth,
                area.y1 / 2 * 2};
    if (kPairs == 1 || strips.empty()) strips = {area.x0, area.y0, area.x1, area.y0};
    for (int y = strips.y0; y < strips.y1; y += 2) {
        uint32_t* quads = tile.plane(0) + index_in_tile(0, y);
        std::byte *lower = rows.at(0, y), *upper = lower + rows.pitch;
        for (int x = strips.x0; x < strips.x1; x += kStripWidth)
            move_strip(quads + kColumnInTile[x], quads + kColumnInTile[x + kPairs], lower + Bytes * x,
                       upper + Bytes * x);
    }
    if (strips == area) return;
    for (const Rect& rest :
         {Rect{area.x0, area.y0, area.x1, strips.y0}, Rect{area.x0, strips.y1, area.x1, area.y1},
          Rect{area.x0, strips.y0, strips.x0, strips.y1}, Rect{strips.x1, strips.y0, area.x1, strips.y1}})
        for_each_word<Bytes>(tile, rest, rows, move_word);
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

// One row of a strip, with a vector for each word of the format.
template <int Bytes>
struct StripRow {
    static constexpr int kWords = (Bytes + 3) / 4;

    hn::Vec<Pairs> words[kWords];

#if HWY_TARGET == HWY_SCALAR
    // It has no strips.
    HWY_INLINE void load(const std::byte*) {}
    HWY_INLINE void store(std::byte*) const {}
#else
    using Words = hn::Repartition<uint32_t, Pairs>;
    using Element = hwy::UnsignedFromSize<std::min(Bytes, 4)>;

    HWY_INLINE void load(const std::byte* bytes) {
        const auto* row = reinterpret_cast<const Element*>(bytes);
        hn::Vec<Words> w[kWords];
        if constexpr (Bytes < 4) w[0] = hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<Element, Words>(), row));
        if constexpr (Bytes == 4) w[0] = hn::LoadU(Words(), row);
        if constexpr (Bytes == 8) hn::LoadInterleaved2(Words(), row, w[0], w[1]);
        if constexpr (Bytes == 16) hn::LoadInterleaved4(Words(), row, w[0], w[1], w[2], w[3]);
#pragma GCC unroll 4
        for (int i = 0; i < kWords; ++i) words[i] = hn::BitCast(Pairs(), w[i]);
    }

    HWY_INLINE void store(std::byte* bytes) const {
        auto* row = reinterpret_cast<Element*>(bytes);
        const auto w = [&](int i) HWY_ATTR { return hn::BitCast(Words(), words[i]); };
        const hn::Rebind<Element, Words> elements;
        if constexpr (Bytes < 4) hn::StoreU(hn::TruncateTo(elements, w(0)), elements, row);
        if constexpr (Bytes == 4) hn::StoreU(w(0), elements, row);
        if constexpr (Bytes == 8) hn::StoreInterleaved2(w(0), w(1), elements, row);
        if constexpr (Bytes == 16) hn::StoreInterleaved4(w(0), w(1), w(2), w(3), elements, row);
    }

    // Around the caches, for pixels of one or two words.
    HWY_INLINE void stream(std::byte* bytes) const {
        if constexpr (kWords == 1) {
            hn::Stream(words[0], Pairs(), as_pairs(bytes));
        } else {
            const auto first = hn::BitCast(Words(), words[0]), second = hn::BitCast(Words(), words[1]);
            const PairVectors pixels = PairVectors{hn::BitCast(Pairs(), hn::InterleaveLower(Words(), first, second)),
                                                   hn::BitCast(Pairs(), hn::InterleaveUpper(Words(), first, second))}
                                           .halves_exchanged();
            hn::Stream(pixels.a, Pairs(), as_pairs(bytes));
            hn::Stream(pixels.b, Pairs(), as_pairs(bytes) + kPairs);
        }
    }
#endif
};

void load_tile(const PixelRows& rows, const Rect& area, const TilePlanes& tile) {
    with_pixel_bytes(rows.format, [&](auto bytes) HWY_ATTR {
        using Row = StripRow<bytes()>;
        const auto strip = [](uint32_t* first, uint32_t* second, const std::byte* lower,
                              const std::byte* upper) HWY_ATTR {
            Row a{}, b{};
            a.load(lower);
            b.load(upper);
#pragma GCC unroll 4
            for (int i = 0; i < Row::kWords; ++i) {
                const PairVectors quads = PairVectors{a.words[i], b.words[i]}.interleaved().halves_exchanged();
                hn::Store(quads.a, Pairs(), as_pairs(first + i * kPlaneWords));
                hn::Store(quads.b, Pairs(), as_pairs(second + i * kPlaneWords));
            }
        };
        move_pixels<bytes()>(tile, area, rows, strip, [](uint32_t& word, const std::byte* from, int count) {
            word = 0;
            std::memcpy(&word, from, count);
        });
    });
}

// The lower and the upper row of a strip.
template <int Bytes>
HWY_INLINE std::array<StripRow<Bytes>, 2> rows_of_strip(uint32_t* first, uint32_t* second) {
    std::array<StripRow<Bytes>, 2> rows{};
#pragma GCC unroll 4
    for (int i = 0; i < StripRow<Bytes>::kWords; ++i) {
        const PairVectors quads{hn::Load(Pairs(), as_pairs(first + i * kPlaneWords)),
                                hn::Load(Pairs(), as_pairs(second + i * kPlaneWords))};
        const PairVectors pixels = quads.halves_exchanged().interleaved();
        rows[0].words[i] = pixels.a;
        rows[1].words[i] = pixels.b;
    }
    return rows;
}

// One row at a time: a streaming store is quick only if it finishes each cache line before it starts the next.
template <int Bytes>
HWY_INLINE void stream_whole_tile(const TilePlanes& tile, const PixelRows& rows) {
    for (int y = 0; y < kTileSize; y += 2) {
        uint32_t* quads = tile.plane(0) + index_in_tile(0, y);
#pragma GCC unroll 2
        for (int upper = 0; upper < 2; ++upper) {
            std::byte* row = rows.at(0, y + upper);
#pragma GCC unroll 8
            for (int x = 0; x < kTileSize; x += kStripWidth)
                rows_of_strip<Bytes>(quads + kColumnInTile[x], quads + kColumnInTile[x + kPairs])[upper].stream(
                    row + x * Bytes);
        }
    }
    hwy::FlushStream();
}

void store_tile(const TilePlanes& tile, const Rect& area, const PixelRows& rows, bool streaming) {
    const bool aligned = (reinterpret_cast<uintptr_t>(rows.data) | uintptr_t(rows.pitch)) % Memory::kAlignment == 0;
    with_pixel_bytes(rows.format, [&](auto bytes) HWY_ATTR {
        constexpr int kBytes = bytes();
        if constexpr (kPairs == 4 && (kBytes == 4 || kBytes == 8))
            if (streaming && aligned && area == Rect{0, 0, kTileSize, kTileSize})
                return stream_whole_tile<kBytes>(tile, rows);
        const auto strip = [](uint32_t* first, uint32_t* second, std::byte* lower, std::byte* upper) HWY_ATTR {
            const auto pixels = rows_of_strip<kBytes>(first, second);
            pixels[0].store(lower);
            pixels[1].store(upper);
        };
        move_pixels<kBytes>(tile, area, rows, strip,
                            [](const uint32_t& word, std::byte* to, int count) { std::memcpy(to, &word, count); });
    });
}

void fill_plane(uint32_t* plane, uint32_t value) {
#pragma GCC unroll 8
    for (int v = 0; v < kTilePixels / kLanes; ++v) store_vector(splat(int32_t(value)), plane, v);
}
