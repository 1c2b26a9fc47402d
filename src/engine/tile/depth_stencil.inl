// The depth and stencil tests of a block: GL 4.6 core §17.3.3 and §17.3.4.

HWY_INLINE IntMask passes(const RangeTest& test, IntVector incoming, IntVector stored) {
    return hn::Lt(hn::Add(hn::Sub(incoming, stored), splat(test.bias)), splat(test.limit));
}

// Floats from 0 to 1 are in the same order as their bits. Clamping those also settles -0 and NaN on every CPU alike.
HWY_INLINE IntVector stored_depth(FloatVector depth, float scale) {
    const IntVector bits = hn::Min(hn::Max(hn::BitCast(Ints(), depth), splat(0)), splat(std::bit_cast<int32_t>(1.0F)));
    return scale == 0 ? bits : hn::NearestInt(hn::Mul(hn::BitCast(Floats(), bits), splat(scale)));
}

HWY_INLINE IntVector apply_stencil_op(StencilOp op, IntVector stored, uint8_t reference) {
    switch (op) {
        case StencilOp::keep: return stored;
        case StencilOp::zero: return splat(0);
        case StencilOp::replace: return splat(int32_t{reference});
        case StencilOp::increment: return hn::Min(hn::Add(stored, splat(1)), splat(0xff));
        case StencilOp::decrement: return hn::Max(hn::Sub(stored, splat(1)), splat(0));
        case StencilOp::invert: return hn::Not(stored);
        case StencilOp::increment_wrap: return hn::Add(stored, splat(1));
        default: return hn::Sub(stored, splat(1));
    }
}

// A triangle's depth in a tile. Each block starts afresh from the triangle's origin, so errors do not add up, and
// stages/fragment.cpp takes the same steps.
template <int Positions>
class DepthPlane {
public:
    HWY_INLINE DepthPlane(const stages::Triangle& triangle, const RasterJob& job)
        : z_(triangle.z),
          z_dx_(triangle.z_dx),
          z_dy_(triangle.z_dy),
          x_(to_first_centre(job.tile_x, triangle.x0)),
          y_(to_first_centre(job.tile_y, triangle.y0)) {
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const auto times = [v](float slope, const auto& table) HWY_ATTR {
                return hn::Mul(splat(slope), hn::ConvertTo(Floats(), load_vector(table.data(), v)));
            };
            in_block_[v] = hn::Add(times(z_dx_, kLaneX), times(z_dy_, kLaneY));
        }
        for (int i = 0; i < Positions; ++i) {
            const SamplePosition sample = sample_position(Positions, i);
            to_sample_[i] = z_dx_ * (sample.x * kPixel - 0.5F) + z_dy_ * (sample.y * kPixel - 0.5F);
        }
    }

    // A function from sample and vector to depths.
    HWY_INLINE auto in_block(int column, int row) const {
        const float corner = z_ + z_dy_ * (y_ + float(row * kBlockSize)) + z_dx_ * (x_ + float(column * kBlockSize));
        return [this, corner](int sample, int vector) HWY_ATTR {
            return hn::Add(splat(Positions == 1 ? corner : corner + to_sample_[sample]), in_block_[vector]);
        };
    }

private:
    static constexpr float kPixel = 1.0F / stages::kSubpixels;

    static float to_first_centre(int tile, int32_t origin) {
        return float(tile * stages::kSubpixels + stages::kSubpixels / 2 - origin) * kPixel;
    }

    FloatVector in_block_[kVectors];
    std::array<float, Positions> to_sample_;
    float z_, z_dx_, z_dy_, x_, y_;
};

// `Positions` is the number of places in a pixel that depth is taken at.
template <int Positions, bool UsesStencil>
class BlockTester {
public:
    HWY_INLINE explicit BlockTester(const RasterJob& job)
        : depth_(job.depth),
          stencil_(job.stencil),
          test_(*job.test),
          samples_(Positions > 1 ? Positions : job.raster->samples),
          enabled_(job.raster->enabled_samples) {}

    HWY_INLINE void face(const stages::Triangle& triangle) {
        if (UsesStencil) rule_ = test_.stencil[triangle.flags & stages::triangle_flag::kBackFacing ? 1 : 0];
    }

    template <class Depths>
    HWY_INLINE SampleMasks test(int block, SampleMasks covered, const Depths& depths) const {
        if (!UsesStencil && !test_.uses_depth) return covered;
        if (treats_samples_alike(block, covered))
            return SampleMasks::repeat(test_sample(block, 0, 0, covered[0], depths, 0)) & enabled_;

        const bool depth_is_split = test_.uses_depth && split_for(depth_, block, test_.writes_depth);
        const bool stencil_is_split = UsesStencil && split_for(stencil_, block, test_.writes_stencil);
        SampleMasks passed;
        const auto test_one = [&](int s) HWY_ATTR __attribute__((always_inline)) {
            passed.add(s, test_sample(block, depth_is_split ? s : 0, stencil_is_split ? s : 0, covered[s], depths, s));
        };
        if constexpr (Positions == 4 && !UsesStencil) {
#pragma GCC unroll 4
            for (int s = 0; s < Positions; ++s) test_one(s);
        } else {
            for (int s = 0; s < samples_; ++s) test_one(s);
        }
        return passed;
    }

private:
    // Then sample 0 stands for all, and the block stays unsplit.
    HWY_INLINE bool treats_samples_alike(int block, SampleMasks covered) const {
        if (Positions == 1 && samples_ == 1) return true;
        if (Positions > 1 &&
            (test_.uses_depth || covered != (SampleMasks::repeat(covered[0]) & all_samples(Positions))))
            return false;
        return !(test_.uses_depth && depth_.split()[block]) && !(UsesStencil && stencil_.split()[block]);
    }

    // Depth and stencil split whole blocks.
    HWY_INLINE static bool split_for(const TilePlanes& planes, int block, bool writes) {
        if (writes) split_pixels(planes, block, kWholeBlock);
        return planes.split()[block] != 0;
    }

    template <class Depths>
    HWY_INLINE PixelMask test_sample(int block, int depth_plane, int stencil_plane, PixelMask covered,
                                     const Depths& depths, int sample) const {
        uint32_t passed = 0;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const IntMask inside = mask_of(covered, v);
            IntMask alive = inside;
            IntVector old_stencil = splat(0);
            if (UsesStencil) {
                old_stencil = load_vector(stencil_.block(stencil_plane, block), v);
                const IntVector readable = splat(int32_t{rule_.face.read_mask});
                const IntVector reference = hn::And(splat(int32_t{rule_.face.reference}), readable);
                alive = hn::And(alive, passes(rule_.test, reference, hn::And(old_stencil, readable)));
            }
            const IntMask passed_stencil = alive;
            if (!UsesStencil || test_.uses_depth) {
                uint32_t* place = depth_.block(depth_plane, block);
                const IntVector incoming = stored_depth(depths(sample, v), test_.depth_scale),
                                old = load_vector(place, v);
                alive = hn::And(alive, passes(test_.depth, incoming, old));
                if (test_.writes_depth) store_vector(hn::IfThenElse(alive, incoming, old), place, v);
            }
            if (UsesStencil && test_.writes_stencil)
                store_vector(new_stencil(old_stencil, inside, passed_stencil, alive),
                             stencil_.block(stencil_plane, block), v);
            passed |= bits_of(alive, v);
        }
        return PixelMask(passed);
    }

    HWY_INLINE IntVector new_stencil(IntVector old, IntMask inside, IntMask passed_stencil, IntMask passed_both) const {
        const StencilFace& face = rule_.face;
        IntVector value = hn::IfThenElse(inside, apply_stencil_op(face.on_fail, old, face.reference), old);
        value = hn::IfThenElse(passed_stencil, apply_stencil_op(face.on_depth_fail, old, face.reference), value);
        value = hn::IfThenElse(passed_both, apply_stencil_op(face.on_pass, old, face.reference), value);
        return hn::Xor(old, hn::And(hn::Xor(old, value), splat(int32_t{face.write_mask})));
    }

    // Copies, so that the compiler knows that stores to the tile leave them alone.
    const TilePlanes depth_, stencil_;
    const DepthStencilTest test_;
    StencilRule rule_;
    const int samples_;
    const SampleMasks enabled_;
};

// Calls Kernel<Positions, UsesStencil>::run for a job.
template <template <int, bool> class Kernel, class... Arguments>
HWY_INLINE auto specialised(RasterJob& job, Arguments... arguments) {
    static constexpr std::array kVariants{Kernel<1, false>::run, Kernel<1, true>::run,  Kernel<2, false>::run,
                                          Kernel<2, true>::run,  Kernel<4, false>::run, Kernel<4, true>::run,
                                          Kernel<8, false>::run, Kernel<8, true>::run};
    return kVariants[2 * std::countr_zero(0U + job.raster->positions) + job.test->uses_stencil](job, arguments...);
}

template <int Positions, bool UsesStencil>
struct LateTest {
    static void run(RasterJob& job, Fragment* fragment, const BlockDepths* written) {
        const auto& triangle = *reinterpret_cast<const stages::Triangle*>(job.scene + fragment->triangle);
        BlockTester<Positions, UsesStencil> tester(job);
        tester.face(triangle);
        const DepthPlane<Positions> plane(triangle, job);
        const auto planar = plane.in_block(fragment->block % kBlocksPerRow, fragment->block / kBlocksPerRow);
        fragment->samples = tester.test(fragment->block, fragment->samples, [&](int sample, int vector) HWY_ATTR {
            return written ? hn::LoadU(Floats(), written->data() + vector * kLanes) : planar(sample, vector);
        });
        fragment->pixels = fragment->samples.pixels_with_any();
        job.samples_passed += fragment->samples.count();
    }
};

void test_late(RasterJob& job, Fragment& fragment, const BlockDepths* depths) {
    specialised<LateTest>(job, &fragment, depths);
}
