// Which samples of a tile a triangle covers (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).

// A triangle's edges in a tile, in 32 bits. A step of a pixel changes an edge's value by a multiple of kSubpixels, so
// dividing by that, rounding down, keeps every sign. Corners are at most 2^23 subpixels apart, so a value then changes
// by less than 2^30 across a tile, and clamping it to that at the corner keeps every sign too.
template <int Positions>
class TileEdges {
public:
    HWY_INLINE TileEdges(const stages::Triangle& triangle, int tile_x, int tile_y)
        : dx_(triangle.edge_dx), dy_(triangle.edge_dy) {
        constexpr int64_t kFar = int64_t{stages::kSubpixels} << 30;
        const std::array<Edge, 3> edges = edges_at(triangle, tile_x, tile_y);
#pragma GCC unroll 3
        for (int e = 0; e < 3; ++e) {
            const Edge edge{dx_[e], dy_[e], std::min(std::max(edges[e].constant, -kFar), kFar)};
#pragma GCC unroll 8
            for (int i = 0; i < Positions; ++i) {
                const SamplePosition sample = sample_position(Positions, i);
                at_corner_[e][i] = int32_t(edge.at(sample.x, sample.y) >> stages::kSubpixelBits);
            }
            // The upper half of a block is the lower, two rows up.
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v) {
                const IntVector dx = splat(triangle.edge_dx[e]), dy = splat(triangle.edge_dy[e]);
                in_block_[e][v] = v * kLanes >= 8 ? hn::Add(in_block_[e][v - kVectors / 2], hn::Add(dy, dy))
                                                  : hn::Add(hn::Mul(dx, load_vector(kLaneX.data(), v)),
                                                            hn::Mul(dy, load_vector(kLaneY.data(), v)));
            }
        }
    }

    HWY_INLINE PixelMask cover(int column, int row, int sample) const {
        uint32_t outside = 0;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const auto value = [&](int e) HWY_ATTR {
                const int32_t to_block = (dx_[e] * column + dy_[e] * row) * kBlockSize;
                if (Positions == 1) return hn::Add(in_block_[e][v], splat(to_block + at_corner_[e][0]));
                return hn::Add(hn::Add(in_block_[e][v], splat(to_block)), splat(at_corner_[e][sample]));
            };
            outside |= negative_bits(hn::Or3(value(0), value(1), value(2)), v);
        }
        return PixelMask(~outside);
    }

    // Sorts whole rows of blocks at once, by the least and greatest value that each edge takes in each block.
    HWY_INLINE void sort_blocks(FilledBlocks& filled, std::array<uint16_t, kBlocksPerRow>& touched) const {
        IntVector most[3][kVectors], spread[3], step[3];
#pragma GCC unroll 3
        for (int e = 0; e < 3; ++e) {
            int32_t low = at_corner_[e][0], high = low;
            for (const int32_t value : at_corner_[e]) low = std::min(low, value), high = std::max(high, value);
            spread[e] = splat(high - low + (std::abs(dx_[e]) + std::abs(dy_[e])) * (kBlockSize - 1));
            step[e] = splat(dy_[e] * kBlockSize);
            high +=
                (std::max(dx_[e], 0) + std::max(dy_[e], 0)) * (kBlockSize - 1) + dy_[e] * kBlockSize * filled.first_row;
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                most[e][v] =
                    hn::Add(splat(high), hn::Mul(splat(dx_[e] * kBlockSize), load_vector(kLaneIndex.data(), v)));
        }
        for (int row = filled.first_row; row <= filled.last_row; ++row) {
            uint32_t missed = 0, cut = 0;
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v) {
                const auto least = [&](int e) HWY_ATTR { return hn::Sub(most[e][v], spread[e]); };
                missed |= negative_bits(hn::Or3(most[0][v], most[1][v], most[2][v]), v);
                cut |= negative_bits(hn::Or3(least(0), least(1), least(2)), v);
#pragma GCC unroll 3
                for (int e = 0; e < 3; ++e) most[e][v] = hn::Add(most[e][v], step[e]);
            }
            touched[row] = uint16_t(~missed);
            filled.rows[row] = uint16_t(~cut);
        }
    }

private:
    IntVector in_block_[3][kVectors];
    std::array<std::array<int32_t, Positions>, 3> at_corner_;
    std::array<int32_t, 3> dx_, dy_;
};

HWY_NOINLINE PixelMask stipple_of_block(const std::array<uint32_t, 32>& pattern, int column, int row) {
    PixelMask mask = 0;
    for (int i = 0; i < kBlockPixels; ++i)
        mask |= (pattern[(row * kBlockSize + y_in_block(i)) % 32] >> (column * kBlockSize + x_in_block(i)) % 32 & 1)
                << i;
    return mask;
}

// Blocks on a triangle's edges are listed with their coverage and tested later, many triangles' at a time, in a loop
// with nothing to mispredict. Blocks inside a large triangle need no coverage, and are tested at once.
template <int Positions>
class Rasterizer {
public:
    explicit Rasterizer(RasterJob& job)
        : job_(job),
          loops_(choose_loops<Positions>(kind_of(*job.test), job.keeps_fragments || job.counts_samples)),
          enabled_(job.raster->enabled_samples),
          fills_blocks_(enabled_ == all_samples(job.raster->samples) && !job.raster->state.polygon_stipple) {}

    uint64_t run(uint32_t first_triangle, uint64_t triangles) {
        Fragment* listed = job_.output;
        for (; triangles != 0 && listed + kTileBlocks < job_.output_end; triangles &= triangles - 1) {
            const uint32_t offset = first_triangle + std::countr_zero(triangles) * job_.triangle_stride;
            const Rect blocks = blocks_of(triangle_at(job_.scene, offset));
            listed = blocks.width() <= kNarrowBlocks ? list_narrow(offset, blocks, listed)
                                                     : draw_wide(offset, blocks, listed);
        }
        test_listed(listed);
        return triangles;
    }

private:
    // Up to this many blocks across, sorting them costs more than it saves.
    static constexpr int kNarrowBlocks = 2;

    HWY_INLINE Rect blocks_of(const stages::Triangle& triangle) const {
        const auto first = [](int pixel) { return std::max(pixel, 0) >> 2; };
        const auto end = [](int pixel) { return (std::min(pixel, kTileSize) + 3) >> 2; };
        return {first(triangle.first_x - job_.tile_x), first(triangle.first_y - job_.tile_y),
                end(triangle.end_x - job_.tile_x), end(triangle.end_y - job_.tile_y)};
    }

    HWY_INLINE Fragment* list_block(uint32_t offset, const TileEdges<Positions>& edges, int column, int row,
                                    Fragment* listed) const {
        PixelMask allowed = job_.column_masks[column] & job_.row_masks[row];
        if (!fills_blocks_ && (triangle_at(job_.scene, offset).flags & stages::triangle_flag::kStippled)) [[unlikely]]
            allowed &= stipple_of_block(*job_.raster->state.polygon_stipple, column, row);
        const int block = row * kBlocksPerRow + column;
        if (Positions == 1)
            return emit(listed, offset, block, coverage_of(enabled_, allowed & edges.cover(column, row, 0)));
        SampleMasks covered;
#pragma GCC unroll 8
        for (int sample = 0; sample < Positions; ++sample) covered.add(sample, edges.cover(column, row, sample));
        return emit(listed, offset, block, coverage_of(covered & enabled_.with_pixels(allowed)));
    }

    // One loop rather than two, since the end of each is a likely misprediction.
    HWY_INLINE Fragment* list_narrow(uint32_t offset, const Rect& blocks, Fragment* listed) const {
        const TileEdges<Positions> edges(triangle_at(job_.scene, offset), job_.tile_x, job_.tile_y);
        const int wide = blocks.width() - 1, count = blocks.height() << wide;
        for (int i = 0; i < count; ++i)
            listed = list_block(offset, edges, blocks.x0 + (i & wide), blocks.y0 + (i >> wide), listed);
        return listed;
    }

    HWY_NOINLINE Fragment* draw_wide(uint32_t offset, const Rect& blocks, Fragment* listed) {
        const TileEdges<Positions> edges(triangle_at(job_.scene, offset), job_.tile_x, job_.tile_y);
        FilledBlocks filled;
        filled.first_row = blocks.y0;
        filled.last_row = blocks.y1 - 1;
        std::array<uint16_t, kBlocksPerRow> touched;
        edges.sort_blocks(filled, touched);

        const uint32_t columns = (1U << blocks.x1) - (1U << blocks.x0);
        const uint32_t fillable = fills_blocks_ ? columns & job_.whole_columns : 0;
        std::array<uint8_t, kTileBlocks + 1> partial;
        int partials = 0;
        uint32_t any_filled = 0;
        for (int row = blocks.y0; row < blocks.y1; ++row) {
            any_filled |= filled.rows[row] &= job_.row_masks[row] == kWholeBlock ? fillable : 0;
            for (uint32_t left = touched[row] & columns & ~filled.rows[row]; left != 0; left &= left - 1)
                partial[partials++] = uint8_t(row * kBlocksPerRow + std::countr_zero(left));
        }
        for (const int block : std::span(partial.data(), partials))
            listed = list_block(offset, edges, block % kBlocksPerRow, block / kBlocksPerRow, listed);
        if (any_filled == 0) return listed;

        test_listed(listed);
        accept(loops_.filled(job_, offset, filled, job_.output));
        return job_.output;
    }

    HWY_INLINE void test_listed(Fragment* end) {
        if (end != job_.output) accept(loops_.fragments(job_, {job_.output, end}, false, nullptr));
    }

    HWY_INLINE void accept(Fragment* end) {
        count_samples(job_, {job_.output, end});
        if (job_.keeps_fragments) job_.output = end;
    }

    RasterJob& job_;
    const TestLoops loops_;
    const SampleMasks enabled_;
    const bool fills_blocks_;
};

uint64_t rasterize(RasterJob& job, uint32_t first_triangle, uint64_t triangles) {
    return with_positions(
        job, [&](auto positions) HWY_ATTR { return Rasterizer<positions()>(job).run(first_triangle, triangles); });
}
