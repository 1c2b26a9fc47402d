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

// An Edge in each lane. The arithmetic wraps, but values within a compact triangle's bounds fit, and so come out right.
struct EdgeLanes {
    QuadVector dx, dy, constant;
};

// What edges_at gives, in a few instructions.
template <int Edges>
HWY_INLINE EdgeLanes compact_edges_at(const stages::Triangle& t, int pixel_x, int pixel_y) {
    const QuadVector dx = load_quad(reinterpret_cast<const uint32_t*>(t.edge_dx.data()));
    const QuadVector dy = load_quad(reinterpret_cast<const uint32_t*>(t.edge_dy.data()));
    const QuadVector x = QuadVector{} + uint32_t(pixel_x * stages::kSubpixels - t.x0);
    const QuadVector y = QuadVector{} + uint32_t(pixel_y * stages::kSubpixels - t.y0);
    const QuadVector open =
        (QuadVector{} + t.flags) >> (QuadVector{0, 1, 2, 0} + stages::triangle_flag::kOpenEdgesShift) & 1;
    // Edges 0 and 2 meet at corner 0, and edge 1 starts at the far end of edge 0.
    constexpr QuadVector kSecond{0, ~0U, 0, 0};
    const QuadVector values = dx * (x - (kSecond & dy[0])) + dy * (y + (kSecond & dx[0]));
    if (Edges == 3) return {dx, dy, values - open};

    // At any point, the three values sum to twice the triangle's area.
    const QuadVector area = QuadVector{} + (values[0] + values[1] + values[2]);
    const auto with_opposites = [](QuadVector near, QuadVector far)
                                    HWY_ATTR { return __builtin_shufflevector(near, far, 0, 2, 4, 6); };
    return {with_opposites(dx, -dx), with_opposites(dy, -dy),
            with_opposites(values - open, area - 1 - (values - open))};
}

// Past this many blocks, it pays to sort out those that a triangle misses or fills.
template <class Sampling>
inline constexpr int kMaxSmallBlocks = Sampling::kPositions > 1 ? 8 : 16;

template <class Sampling, int Edges>
class SmallTriangles {
public:
    bool is_full() const { return triangle_count_ == kCapacity; }
    size_t block_count() const { return block_count_; }

    HWY_INLINE void add(const RasterJob& job, uint32_t offset, const Rect& blocks) {
        const EdgeLanes edges = compact_edges_at<Edges>(triangle_at(job.scene, offset), job.tile_x, job.tile_y);
        Entry& entry = triangles_[triangle_count_];
        entry.steps = (edges.dx & 0xffff) | edges.dy << 16;
#pragma GCC unroll 8
        for (int s = 0; s < kPositions; ++s) {
            const SamplePosition sample = sample_position(kPositions, s);
            entry.at_corner[s] = edges.constant + edges.dx * uint32_t(sample.x) + edges.dy * uint32_t(sample.y);
        }
        offsets_[triangle_count_] = offset;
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
            const auto at_sample = [&](int e, int sample) HWY_ATTR { return int32_t(entry.at_corner[sample][e]); };
            const uint32_t offset = offsets_[listed / kTileBlocks];
            output += fragments.put(output, offset, block, area.cover(offset, block, edges, at_sample));
        }
        triangle_count_ = block_count_ = 0;
        return output;
    }

private:
    static constexpr int kPositions = Sampling::kPositions, kCapacity = 64, kListedAtOnce = 16;

    using BlockVector [[gnu::vector_size(2 * kListedAtOnce)]] = uint16_t;
    // The blocks of bounds of each width, row by row, from the first.
    static constexpr auto kBlocksByWidth = make_table<kBlocksPerRow + 1>([](int width) {
        return make_table<kListedAtOnce>(
            [width](int i) { return uint16_t(width == 0 ? 0 : i / width * kBlocksPerRow + i % width); });
    });

    struct Entry {
        QuadVector steps;
        QuadVector at_corner[kPositions];  // For each sample of the tile's first pixel.
    };

    HWY_INLINE static BlockEdges<Edges> edges_in(const Entry& entry, int block) {
        BlockEdges<Edges> edges{};
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const IntVector pixels = hn::Add(splat(kBlockPairs[block]), load_vector(kPixelPairs.data(), v));
#pragma GCC unroll 4
            for (int e = 0; e < Edges; ++e) edges.values[e][v] = multiply_pairs(splat(int32_t(entry.steps[e])), pixels);
        }
        return edges;
    }

    std::array<Entry, kCapacity> triangles_;
    std::array<uint32_t, kCapacity> offsets_;
    std::array<uint16_t, kCapacity * kMaxSmallBlocks<Sampling> + kListedAtOnce>
        blocks_;  // triangle * kTileBlocks + block
    size_t triangle_count_ = 0, block_count_ = 0;
};
