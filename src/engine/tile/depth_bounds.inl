// Skips the blocks where a large triangle is behind all that earlier large ones left there (Greene, Kass and Miller,
// "Hierarchical Z-Buffer Visibility", 1993). Depths are multiplied by the test's direction, so greater is farther.

class DepthCuller {
public:
    // Keeping bounds pays only in a tile that is drawn over many times.
    static bool suits(const RasterJob& job) {
        return job.depth_bounds->blocks_filled >= 2 * kTileBlocks && job.test->direction != 0 &&
               !job.test->writes_stencil;
    }

    DepthCuller(const RasterJob& job, const stages::Triangle& triangle, const BlockDepthTable& depths)
        : depths_(depths), bounds_(*job.depth_bounds), direction_(float(job.test->direction)) {
        const DepthStencilTest& test = *job.test;
        if (std::exchange(bounds_.direction, test.direction) != test.direction)
            bounds_.farthest.fill(std::numeric_limits<float>::max());
        // From the first pixel's centre, a block's samples are within a pixel back and four ahead.
        const float across = direction_ * triangle.z_dx * stages::kSubpixels;
        const float up = direction_ * triangle.z_dy * stages::kSubpixels;
        const float margin = test.depth_scale == 0 ? kRounding : kRounding + 4 / test.depth_scale;
        to_nearest_ = std::min(-across, kBlockSize * across) + std::min(-up, kBlockSize * up) - margin;
        to_farthest_ = std::max(-across, kBlockSize * across) + std::max(-up, kBlockSize * up);
        const float one_end = direction_ * test.least_depth, other_end = direction_ * test.most_depth;
        near_clamp_ = std::min(one_end, other_end);
        far_clamp_ = std::max(one_end, other_end) - margin;
        writes_ = test.writes_depth && !test.uses_stencil ? ~0U : 0;
    }

    // For the blocks in a vector from `first`: returns a bit for each that is hidden, and notes those that are filled.
    template <class Tag>
    HWY_INLINE uint32_t cull(Tag integers, size_t first, uint32_t filled) const {
        const hn::Rebind<float, Tag> d;
        const auto depth = hn::Mul(depths_.of_blocks(d, first), hn::Set(d, direction_));
        const auto nearest = hn::Min(hn::Add(depth, hn::Set(d, to_nearest_)), hn::Set(d, far_clamp_));
        const auto farthest = hn::Max(hn::Add(depth, hn::Set(d, to_farthest_)), hn::Set(d, near_clamp_));
        const auto bound = hn::LoadU(d, &bounds_.farthest[first]);
        const auto is_written =
            hn::TestBit(hn::Set(integers, int32_t(filled & writes_)), hn::Load(integers, kPixelBits.data()));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(d, is_written), hn::Min(bound, farthest), bound), d,
                   &bounds_.farthest[first]);
        return mask_bits(d, hn::Gt(nearest, bound));
    }

private:
    static constexpr float kRounding = 0x1p-21F;  // More than the sums of two depths can be out by.

    const BlockDepthTable& depths_;
    DepthBounds& bounds_;
    float direction_, to_nearest_, to_farthest_, near_clamp_, far_clamp_;
    uint32_t writes_;
};
