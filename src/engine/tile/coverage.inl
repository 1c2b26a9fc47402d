// Which samples of a tile a triangle covers (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).

// A triangle's edges in a tile, in 32 bits. A step of a pixel changes an edge's value by a multiple of kSubpixels, so
// dividing by that, rounding down, keeps every sign. Corners are at most 2^23 subpixels apart, so a value then changes
// by less than 2^30 across a tile, and clamping it to that at the corner keeps every sign too.
template <int Positions>
class TileEdges {
public:
    HWY_INLINE TileEdges(const stages::Triangle& triangle, const RasterJob& job) {
        constexpr int64_t kFar = int64_t{1} << 30;
        const std::array<Edge, 3> edges = edges_of(triangle);
#pragma GCC unroll 3
        for (int e = 0; e < 3; ++e) {
            dx_[e] = edges[e].dx;
            dy_[e] = edges[e].dy;
            const int64_t corner =
                std::clamp(edges[e].at(job.tile_x * stages::kSubpixels, job.tile_y * stages::kSubpixels),
                           -kFar * stages::kSubpixels, kFar * stages::kSubpixels);
#pragma GCC unroll 8
            for (int i = 0; i < Positions; ++i) {
                const SamplePosition sample = sample_position(Positions, i);
                at_corner_[e][i] = int32_t((corner + int64_t{dx_[e]} * sample.x + int64_t{dy_[e]} * sample.y) >>
                                           stages::kSubpixelBits);
            }
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                in_block_[e][v] = hn::Add(hn::Mul(splat(dx_[e]), load_vector(kLaneX.data(), v)),
                                          hn::Mul(splat(dy_[e]), load_vector(kLaneY.data(), v)));
        }
    }

    HWY_INLINE SampleMasks cover(int column, int row) const {
        IntVector values[3][kVectors];
#pragma GCC unroll 3
        for (int e = 0; e < 3; ++e)
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                values[e][v] = hn::Add(in_block_[e][v], splat((dx_[e] * column + dy_[e] * row) * kBlockSize));
        SampleMasks covered;
#pragma GCC unroll 8
        for (int i = 0; i < Positions; ++i) {
            uint32_t outside = 0;
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v) {
                const auto value = [&](int e) HWY_ATTR { return hn::Add(values[e][v], splat(at_corner_[e][i])); };
                outside |= negative_bits(hn::Or3(value(0), value(1), value(2)), v);
            }
            covered.add(i, PixelMask(~outside));
        }
        return Positions == 1 ? SampleMasks::repeat(covered[0]) : covered;
    }

    // Sorts a whole row of blocks at once, by the least and greatest value that each edge takes in each.
    class Rows {
    public:
        HWY_INLINE explicit Rows(const TileEdges& edges) : dy_(edges.dy_) {
#pragma GCC unroll 3
            for (int e = 0; e < 3; ++e) {
                const auto [least, most] = std::minmax_element(edges.at_corner_[e].begin(), edges.at_corner_[e].end());
                const int32_t dx = edges.dx_[e], dy = edges.dy_[e];
                least_[e] = *least + (std::min(dx, 0) + std::min(dy, 0)) * (kBlockSize - 1);
                most_[e] = *most + (std::max(dx, 0) + std::max(dy, 0)) * (kBlockSize - 1);
#pragma GCC unroll 2
                for (int v = 0; v < kVectors; ++v)
                    columns_[e][v] = hn::Mul(splat(dx * kBlockSize), hn::Iota(Ints(), v * kLanes));
            }
        }

        HWY_INLINE uint32_t touched(int row) const { return none_negative(most_, row); }
        HWY_INLINE uint32_t filled(int row) const { return none_negative(least_, row); }

    private:
        HWY_INLINE uint32_t none_negative(const std::array<int32_t, 3>& start, int row) const {
            uint32_t negative = 0;
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v) {
                const auto value = [&](int e) HWY_ATTR {
                    return hn::Add(columns_[e][v], splat(start[e] + dy_[e] * kBlockSize * row));
                };
                negative |= negative_bits(hn::Or3(value(0), value(1), value(2)), v);
            }
            return ~negative;
        }

        IntVector columns_[3][kVectors];
        std::array<int32_t, 3> dy_, least_, most_;
    };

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

template <int Positions, bool UsesStencil>
class Rasterizer {
public:
    static uint64_t run(RasterJob& job, uint32_t first_triangle, uint64_t triangles) {
        Rasterizer rasterizer(job);
        const Fragment* last_start = job.output ? job.output_end - kTileBlocks : nullptr;
        for (; triangles != 0 && rasterizer.output_ <= last_start; triangles &= triangles - 1)
            rasterizer.draw(first_triangle + std::countr_zero(triangles) * job.triangle_stride);
        job.output = rasterizer.output_;
        job.samples_passed += rasterizer.samples_passed_;
        return triangles;
    }

private:
    // Up to this many blocks across, sorting rows costs more than it saves.
    static constexpr int kNarrowBlocks = 2;

    HWY_INLINE explicit Rasterizer(const RasterJob& job)
        : job_(job), tester_(job), enabled_(job.raster->enabled_samples), output_(job.output) {}

    HWY_INLINE void draw(uint32_t offset) {
        const auto& triangle = *reinterpret_cast<const stages::Triangle*>(job_.scene + offset);
        const Rect pixels = intersect(pixel_bounds(triangle, Positions).moved(-job_.tile_x, -job_.tile_y), job_.area);
        const int first_column = pixels.x0 / kBlockSize, last_column = (pixels.x1 - 1) / kBlockSize;
        const int first_row = pixels.y0 / kBlockSize, last_row = (pixels.y1 - 1) / kBlockSize;
        const uint32_t columns = (2U << last_column) - (1U << first_column);

        const TileEdges<Positions> edges(triangle, job_);
        const DepthPlane<Positions> plane(triangle, job_);
        const bool stippled = triangle.flags & stages::triangle_flag::kStippled;
        tester_.face(triangle);

        std::array<uint16_t, kBlocksPerRow> touched, filled;
        const bool wide = last_column - first_column >= kNarrowBlocks;
        if (wide) {
            const typename TileEdges<Positions>::Rows rows(edges);
            for (int row = first_row; row <= last_row; ++row) {
                touched[row] = uint16_t(rows.touched(row) & columns);
                filled[row] = uint16_t(rows.filled(row));
            }
        }
        for (int row = first_row; row <= last_row; ++row) {
            const uint32_t inside = wide ? filled[row] : 0;
            for (uint32_t left = wide ? touched[row] : columns; left != 0; left &= left - 1) {
                const int column = std::countr_zero(left);
                PixelMask allowed = job_.column_masks[column] & job_.row_masks[row];
                if (stippled) [[unlikely]]
                    allowed &= stipple_of_block(*job_.raster->state.polygon_stipple, column, row);
                SampleMasks covered = SampleMasks::repeat(allowed) & enabled_;
                if (!(inside >> column & 1)) covered = covered & edges.cover(column, row);
                const int block = row * kBlocksPerRow + column;
                emit(offset, block, tester_.test(block, covered, plane.in_block(column, row)));
            }
        }
    }

    HWY_INLINE void emit(uint32_t triangle, int block, SampleMasks passed) {
        samples_passed_ += passed.count();
        if (!output_) return;
        const PixelMask pixels = passed.pixels_with_any();
        *output_ = {triangle, uint16_t(block), pixels, passed};
        output_ += pixels != 0;
    }

    const RasterJob& job_;
    BlockTester<Positions, UsesStencil> tester_;
    const SampleMasks enabled_;
    Fragment* output_;
    uint64_t samples_passed_ = 0;
};

uint64_t rasterize(RasterJob& job, uint32_t first_triangle, uint64_t triangles) {
    return specialised<Rasterizer>(job, first_triangle, triangles);
}
