// Coverage for triangles of a few blocks. Every block in the bounds of each is listed, and one loop with nothing to
// mispredict then covers them all. Steps fit in 16 bits, so one instruction takes an edge across both x and y.

constexpr int32_t pack_pair(int low, int high) { return int32_t(uint32_t(low & 0xffff) | uint32_t(high) << 16); }

// In subpixels: a block's corner in the tile, and a pixel's in the block.
inline constexpr auto kBlockPairs = make_table<kTileBlocks>([](int block) {
    return pack_pair(kBlockSubpixels[block % kBlocksPerRow], kBlockSubpixels[block / kBlocksPerRow]);
});
alignas(64) inline constexpr LaneTable kPixelPairs = make_table<kBlockPixels>([](int i) {
    return pack_pair(x_in_block(i) * stages::kSubpixels, y_in_block(i) * stages::kSubpixels);
});

// Past this many blocks, it pays to sort out those that a triangle misses or fills.
template <class Sampling>
inline constexpr int kMaxSmallBlocks = Sampling::kPositions > 1 ? 8 : 16;

template <class Sampling, int Edges>
class SmallTriangles {
public:
    bool is_full() const { return triangle_count_ == kCapacity; }
    size_t block_count() const { return block_count_; }

    HWY_INLINE void add(const RasterJob& job, uint32_t offset, const Rect& blocks) {
        const auto edges = edges_at<Edges>(triangle_at(job.scene, offset), job.tile_x, job.tile_y);
        Entry& entry = triangles_[triangle_count_];
        entry.offset = offset;
#pragma GCC unroll 4
        for (int e = 0; e < Edges; ++e) {
            entry.steps[e] = pack_pair(edges[e].dx, edges[e].dy);
            // These wrap, but the values within the triangle's bounds fit, and so come out right.
            const auto dx = uint32_t(edges[e].dx), dy = uint32_t(edges[e].dy), first = uint32_t(edges[e].constant);
            for (int s = 0; s < kPositions; ++s)
                entry.at_corner[e][s] = int32_t(first + dx * kSampleX[s] + dy * kSampleY[s]);
        }
        const auto first = uint16_t(triangle_count_++ * kTileBlocks + blocks.y0 * kBlocksPerRow + blocks.x0);
        BlockVector listed;
        std::memcpy(&listed, &kBlocksByWidth[blocks.width()], sizeof listed);
        listed += first;
        std::memcpy(&blocks_[block_count_], &listed, sizeof listed);
        block_count_ += blocks.width() * blocks.height();
    }

    // Writes their fragments from `output` on, returns where those end, and forgets the triangles.
    HWY_NOINLINE size_t cover(const RasterJob& job, size_t output) {
        const Fragments<Sampling::kMultisampled> fragments(job.store);
        const DrawableArea<Sampling> area(job);
        for (const size_t listed : std::span(blocks_.data(), block_count_)) {
            const Entry& entry = triangles_[listed / kTileBlocks];
            const int block = int(listed % kTileBlocks);
            const BlockEdges<Edges> edges = edges_in(entry, block);
            const auto at_sample = [&](int e, int sample) HWY_ATTR { return entry.at_corner[e][sample]; };
            output += fragments.put(output, entry.offset, block, area.cover(entry.offset, block, edges, at_sample));
        }
        triangle_count_ = block_count_ = 0;
        return output;
    }

private:
    static constexpr int kPositions = Sampling::kPositions, kCapacity = 64, kListedAtOnce = 16;
    static constexpr auto kSampleX =
        make_table<kPositions>([](int i) { return 0U + sample_position(kPositions, i).x; });
    static constexpr auto kSampleY =
        make_table<kPositions>([](int i) { return 0U + sample_position(kPositions, i).y; });

    using BlockVector [[gnu::vector_size(2 * kListedAtOnce)]] = uint16_t;
    // The blocks of bounds of each width, row by row, from the first.
    static constexpr auto kBlocksByWidth = make_table<kBlocksPerRow + 1>([](int width) {
        return make_table<kListedAtOnce>(
            [width](int i) { return uint16_t(width == 0 ? 0 : i / width * kBlocksPerRow + i % width); });
    });

    struct Entry {
        std::array<std::array<int32_t, kPositions>, Edges> at_corner;  // For each sample of the tile's first pixel.
        std::array<int32_t, Edges> steps;
        uint32_t offset;
    };

    HWY_INLINE static BlockEdges<Edges> edges_in(const Entry& entry, int block) {
        BlockEdges<Edges> edges;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const IntVector pixels = hn::Add(splat(kBlockPairs[block]), load_vector(kPixelPairs.data(), v));
#pragma GCC unroll 4
            for (int e = 0; e < Edges; ++e) edges.values[e][v] = multiply_pairs(splat(entry.steps[e]), pixels);
        }
        return edges;
    }

    std::array<Entry, kCapacity> triangles_;
    std::array<uint16_t, kCapacity * kMaxSmallBlocks<Sampling> + kListedAtOnce>
        blocks_;  // triangle * kTileBlocks + block
    size_t triangle_count_ = 0, block_count_ = 0;
};
