// Which samples of a block a triangle covers (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).

// `Positions` is the number of places in a pixel that coverage and depth are taken at.
template <int Positions, bool Multisampled>
struct SamplingOf {
    static constexpr int kPositions = Positions;
    static constexpr bool kMultisampled = Multisampled;
};

// Calls `function` with the job's SamplingOf.
template <class Function>
HWY_INLINE auto with_sampling(const RasterJob& job, Function function) {
    if (job.raster->samples == 1) return function(SamplingOf<1, false>());
    switch (job.raster->positions) {
        case 1: return function(SamplingOf<1, true>());
        case 2: return function(SamplingOf<2, true>());
        case 4: return function(SamplingOf<4, true>());
        default: return function(SamplingOf<8, true>());
    }
}

HWY_INLINE const stages::Triangle& triangle_at(const std::byte* scene, uint32_t offset) {
    return *reinterpret_cast<const stages::Triangle*>(scene + offset);
}

// The edge functions at each pixel of a block, but for a constant that depends on the sample.
template <int Edges>
struct BlockEdges {
    IntVector values[Edges][kVectors];

    // Negative where the sample is outside.
    template <class AtSample>
    HWY_INLINE IntVector signs(const AtSample& at_sample, int sample, int v) const {
        IntVector any = splat(0);
#pragma GCC unroll 4
        for (int e = 0; e < Edges; ++e) any = hn::Or(any, hn::Add(values[e][v], splat(at_sample(e, sample))));
        return any;
    }
};

HWY_NOINLINE PixelMask stipple_of_block(const std::array<uint32_t, 32>& pattern, int column, int row) {
    PixelMask mask = 0;
    for (int i = 0; i < kBlockPixels; ++i)
        mask |= (pattern[(row * kBlockSize + y_in_block(i)) % 32] >> (column * kBlockSize + x_in_block(i)) % 32 & 1)
                << i;
    return mask;
}

// What the scissor, the stipple and the sample mask leave of a tile.
template <class Sampling>
class DrawableArea {
public:
    HWY_INLINE explicit DrawableArea(const RasterJob& job)
        : job_(job),
          enabled_(Sampling::kMultisampled ? job.raster->enabled_samples : all_samples(1)),
          is_stippled_(job.raster->state.polygon_stipple.has_value()),
          has_every_pixel_(job.whole_columns == kWholeRow && job.whole_rows == kWholeRow && !is_stippled_) {}

    bool has_every_pixel() const { return has_every_pixel_; }
    // Whether a triangle that is over a whole block, which is within the scissor, covers all its samples.
    bool can_fill() const { return !is_stippled_ && enabled_ == all_samples(job_.raster->samples); }

    HWY_INLINE PixelMask pixels(uint32_t triangle, int block) const {
        const int column = block % kBlocksPerRow, row = block / kBlocksPerRow;
        PixelMask allowed = job_.column_masks[column] & job_.row_masks[row];
        if (is_stippled_ && (triangle_at(job_.scene, triangle).flags & stages::triangle_flag::kStippled)) [[unlikely]]
            allowed &= stipple_of_block(*job_.raster->state.polygon_stipple, column, row);
        return allowed;
    }

    template <int Edges, class AtSample>
    HWY_INLINE Coverage cover(uint32_t triangle, int block, const BlockEdges<Edges>& edges,
                              const AtSample& at_sample) const {
        const auto inside = [&](int sample) HWY_ATTR {
            uint32_t outside = 0;
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v) outside |= negative_bits(edges.signs(at_sample, sample, v), v);
            return PixelMask(~outside);
        };
        if (Sampling::kPositions == 1) {
            const PixelMask covered = inside(0);
            return coverage_of(enabled_, has_every_pixel_ ? covered : covered & pixels(triangle, block));
        }
        SampleMasks covered;
#pragma GCC unroll 8
        for (int sample = 0; sample < Sampling::kPositions; ++sample) covered.add(sample, inside(sample));
        return coverage_of(covered & (has_every_pixel_ ? enabled_ : enabled_.with_pixels(pixels(triangle, block))));
    }

private:
    static constexpr uint32_t kWholeRow = (1U << kBlocksPerRow) - 1;

    const RasterJob& job_;
    const SampleMasks enabled_;
    const bool is_stippled_, has_every_pixel_;
};
