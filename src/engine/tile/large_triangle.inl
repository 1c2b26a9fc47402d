// Sorts the blocks around a large triangle into those that it misses, fills and cuts, eight at a time.

// Numbers of blocks, with room to write eight past the last.
struct BlockList {
    std::array<uint8_t, kTileBlocks + 8> blocks;
    size_t count;

    std::span<const uint8_t> span() const { return {blocks.data(), count}; }
};

// Writes those of the eight blocks from `first` whose bits are set, and returns how many they are.
HWY_INLINE size_t list_blocks(uint32_t bits, size_t first, uint8_t* output) {
    static constexpr auto kSetBits = make_table<256>([](int byte) {
        uint64_t places = 0;
        for (int i = 7; i >= 0; --i) places = byte >> i & 1 ? places << 8 | i : places;
        return places;
    });
    const uint64_t blocks = kSetBits[bits] + first * 0x0101010101010101;
    std::memcpy(output, &blocks, sizeof blocks);
    return std::popcount(bits);
}

// Edges are in 32 bits. A step of a pixel changes an edge's value by a multiple of kSubpixels, so dividing by that,
// rounding down, keeps every sign. Corners are at most 2^23 subpixels apart, so a value then changes by less than 2^30
// across a tile, and clamping it to that at the corner keeps every sign too.
template <int Positions>
class LargeTriangle {
public:
    HWY_INLINE LargeTriangle(const RasterJob& job, const stages::Triangle& triangle)
        : depths(DepthPlane<1>(triangle, job.tile_x, job.tile_y)) {}

    template <int Edges>
    HWY_INLINE void sort_blocks(const RasterJob& job, const stages::Triangle& triangle, const Rect& blocks,
                                bool can_fill) {
        constexpr int64_t kFar = int64_t{stages::kSubpixels} << 30;
        const auto edges = edges_at<Edges>(triangle, job.tile_x, job.tile_y);
        std::array<Extremes, Edges> extremes;
#pragma GCC unroll 4
        for (int e = 0; e < Edges; ++e)
            extremes[e] = take_edge(e, {edges[e].dx, edges[e].dy, std::clamp(edges[e].constant, -kFar, kFar)});
        cut.count = filled.count = 0;
        std::optional<DepthCuller> culler;
        if (DepthCuller::suits(job)) culler.emplace(job, triangle, depths);
        for (int column = blocks.width() > kStrip ? 0 : std::min(blocks.x0, kStrip); column < blocks.x1;
             column += kStrip)
            sort_strip<Edges>(job, extremes, culler, blocks, column, can_fill);
        job.depth_bounds->blocks_filled += filled.count;
    }

    // For one of the cut blocks, what DrawableArea::cover takes.
    template <int Edges>
    HWY_INLINE BlockEdges<Edges> edges_in(size_t block) const {
        BlockEdges<Edges> edges{};
#pragma GCC unroll 4
        for (int e = 0; e < Edges; ++e) {
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                edges.values[e][v] =
                    Positions == 1 ? in_block_[e][v] : hn::Add(in_block_[e][v], splat(most_[e][block]));
        }
        return edges;
    }
    HWY_INLINE int32_t at_sample(size_t block, int e, int sample) const {
        return Positions == 1 ? most_[e][block] : to_sample_[e][sample];
    }

    const BlockDepthTable depths;
    BlockList cut, filled;

private:
    static constexpr int kStrip = 8, kMostEdges = 4;
    using Strips = hn::CappedTag<int32_t, kStrip>;
    static constexpr int kStripLanes = int(hn::MaxLanes(Strips())), kStripVectors = kStrip / kStripLanes;

    // An edge's greatest value in the tile's first block, how much less its least is, and its steps between blocks.
    struct Extremes {
        int32_t most, spread, across, up;
    };

    HWY_INLINE Extremes take_edge(int e, const Edge& edge) {
        std::array<int32_t, Positions> at_corner;
#pragma GCC unroll 8
        for (int i = 0; i < Positions; ++i) {
            const SamplePosition sample = sample_position(Positions, i);
            at_corner[i] = int32_t(edge.at(sample.x, sample.y) >> stages::kSubpixelBits);
        }
        int32_t low = at_corner[0], high = low;
        for (const int32_t value : at_corner) low = std::min(low, value), high = std::max(high, value);
        for (int i = 0; i < Positions; ++i) to_sample_[e][i] = at_corner[i] - high;

        const int32_t rise = (std::max(edge.dx, 0) + std::max(edge.dy, 0)) * (kBlockSize - 1);
        const IntVector dx = splat(edge.dx), dy = splat(edge.dy);
        IntVector* values = in_block_[e];
        // The upper half of a block is the lower, two rows up.
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v)
            values[v] = v * kLanes >= 8 ? hn::Add(values[v - kVectors / 2], hn::Add(dy, dy))
                                        : hn::Add(hn::Sub(hn::Mul(dx, load_vector(kLaneX.data(), v)), splat(rise)),
                                                  hn::Mul(dy, load_vector(kLaneY.data(), v)));
        return {high + rise, high - low + (std::abs(edge.dx) + std::abs(edge.dy)) * (kBlockSize - 1),
                edge.dx * kBlockSize, edge.dy * kBlockSize};
    }

    template <int Edges>
    HWY_INLINE void sort_strip(const RasterJob& job, const std::array<Extremes, Edges>& edges,
                               const std::optional<DepthCuller>& culler, const Rect& blocks, int first_column,
                               bool can_fill) {
        const Strips d;
        hn::Vec<Strips> most[Edges][kStripVectors];
#pragma GCC unroll 4
        for (int e = 0; e < Edges; ++e)
            for (int v = 0; v < kStripVectors; ++v)
                most[e][v] = hn::Add(hn::Set(d, edges[e].most + edges[e].up * blocks.y0),
                                     hn::Mul(hn::Set(d, edges[e].across), hn::Iota(d, first_column + v * kStripLanes)));
        const uint32_t columns = ((1U << blocks.x1) - (1U << blocks.x0)) >> first_column & 0xff;
        const uint32_t fillable = can_fill ? columns & job.whole_columns >> first_column : 0;
        const uint32_t whole_rows = job.whole_rows;
        size_t cut_count = cut.count, filled_count = filled.count;
        for (int row = blocks.y0; row < blocks.y1; ++row) {
            const size_t first = row * kBlocksPerRow + first_column;
            uint32_t missed = 0, whole = fillable & -(whole_rows >> row & 1);
            for (int v = 0; v < kStripVectors; ++v) {
                const int lane = v * kStripLanes;
                auto any_most = hn::Zero(d), any_least = hn::Zero(d);
#pragma GCC unroll 4
                for (int e = 0; e < Edges; ++e) {
                    any_most = hn::Or(any_most, most[e][v]);
                    any_least = hn::Or(any_least, hn::Sub(most[e][v], hn::Set(d, edges[e].spread)));
                    hn::StoreU(most[e][v], d, &most_[e][first + lane]);
                    most[e][v] = hn::Add(most[e][v], hn::Set(d, edges[e].up));
                }
                missed |= sign_bits(d, any_most) << lane;
                whole &= ~(sign_bits(d, any_least) << lane);
                if (culler) missed |= culler->cull(d, first + lane, whole >> lane) << lane;
            }
            filled_count += list_blocks(whole & ~missed, first, &filled.blocks[filled_count]);
            cut_count += list_blocks(columns & ~(missed | whole), first, &cut.blocks[cut_count]);
        }
        cut.count = cut_count;
        filled.count = filled_count;
    }

    IntVector in_block_[kMostEdges][kVectors];  // From each edge's greatest value in the block.
    std::array<std::array<int32_t, kTileBlocks>, kMostEdges> most_;
    std::array<std::array<int32_t, Positions>, kMostEdges> to_sample_;
};
