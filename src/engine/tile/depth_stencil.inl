// The depth and stencil tests of a block: GL 4.6 core §17.3.3 and §17.3.4.

// The commonest tests get loops of their own. The general one reads the same choices from the job as it runs.
enum class TestKind { none, read_unorm, write_unorm, read_float, write_float, general };

HWY_INLINE TestKind kind_of(const DepthStencilTest& test) {
    if (test.uses_stencil) return TestKind::general;
    if (!test.uses_depth) return TestKind::none;
    if (test.depth_scale == 0) return test.writes_depth ? TestKind::write_float : TestKind::read_float;
    return test.writes_depth ? TestKind::write_unorm : TestKind::read_unorm;
}

HWY_INLINE IntMask passes(const RangeTest& test, IntVector incoming, IntVector stored) {
    return hn::Lt(hn::Add(hn::Sub(incoming, stored), splat(test.bias)), splat(test.limit));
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

// Coverage comes in three forms: a Coverage, a WholeBlock, in which no lane needs masking, and with one sample, a
// vector that is negative outside.
struct WholeBlock {};
struct SignsOutside {
    IntVector signs[kVectors];
};

HWY_INLINE IntMask within(WholeBlock, int, IntMask mask, int) { return mask; }
HWY_INLINE IntMask within(const Coverage& covered, int sample, IntMask mask, int vector) {
    return hn::And(mask, mask_of(covered.samples[sample], vector));
}
HWY_INLINE IntMask within(const SignsOutside& outside, int, IntMask mask, int vector) {
    return hn::AndNot(hn::Lt(outside.signs[vector], hn::Zero(Ints())), mask);
}

template <class Sampling, TestKind Kind>
class BlockTester {
public:
    HWY_INLINE explicit BlockTester(const RasterJob& job)
        : depth_(job.depth),
          stencil_(job.stencil),
          test_(*job.test),
          samples_(kPositions > 1 || !Sampling::kMultisampled ? kPositions : job.raster->samples),
          every_sample_(all_samples(samples_)) {}

    HWY_INLINE void face(const stages::Triangle& triangle) {
        if (uses_stencil()) rule_ = test_.stencil[triangle.flags & stages::triangle_flag::kBackFacing ? 1 : 0];
    }

    // `depths` is a function of sample and vector.
    template <class Covered, class Depths>
    HWY_INLINE Coverage test(int block, const Covered& covered, const Depths& depths) const {
        if constexpr (Kind == TestKind::none) return as_coverage(covered);
        if constexpr (Sampling::kMultisampled)
            if (!treats_samples_alike(block, as_coverage(covered))) return test_each_sample(block, covered, depths);
        uint32_t passed = 0;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) passed |= test_vector(block, 0, 0, covered, depths, 0, v) << v * kLanes;
        return coverage_of(every_sample_, PixelMask(passed));
    }

private:
    static constexpr int kPositions = Sampling::kPositions;
    static constexpr bool kGeneral = Kind == TestKind::general;

    HWY_INLINE bool uses_stencil() const { return kGeneral && test_.uses_stencil; }
    HWY_INLINE bool uses_depth() const { return !kGeneral || test_.uses_depth; }
    HWY_INLINE bool writes_depth() const {
        return kGeneral ? test_.writes_depth : Kind == TestKind::write_unorm || Kind == TestKind::write_float;
    }
    HWY_INLINE bool is_float() const {
        return kGeneral ? test_.depth_scale == 0 : Kind == TestKind::read_float || Kind == TestKind::write_float;
    }

    HWY_INLINE Coverage as_coverage(WholeBlock) const { return {every_sample_, kWholeBlock}; }
    HWY_INLINE static Coverage as_coverage(const Coverage& covered) { return covered; }
    HWY_INLINE Coverage as_coverage(const SignsOutside& outside) const {
        uint32_t pixels = 0;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) pixels |= negative_bits(outside.signs[v], v);
        return coverage_of(every_sample_, PixelMask(~pixels));
    }

    // Then sample 0 stands for all, and the block stays unsplit.
    HWY_INLINE bool treats_samples_alike(int block, const Coverage& covered) const {
        if (kPositions > 1 && (uses_depth() || covered.samples != every_sample_.with_pixels(covered.pixels)))
            return false;
        return !(uses_depth() && depth_.split()[block]) && !(uses_stencil() && stencil_.split()[block]);
    }

    template <class Covered, class Depths>
    HWY_INLINE Coverage test_each_sample(int block, const Covered& covered, const Depths& depths) const {
        const int depth_step = uses_depth() && split_for(depth_, block, writes_depth());
        const int stencil_step = uses_stencil() && split_for(stencil_, block, test_.writes_stencil);
        SampleMasks passed;
        for_each_vector_with(
            as_coverage(covered).pixels, [&](int v) HWY_ATTR __attribute__((always_inline)) {
                SampleMasks in_vector;
                if constexpr (kPositions > 1 && !kGeneral) {
#pragma GCC unroll 8
                    for (int s = 0; s < kPositions; ++s)
                        in_vector.add(s, test_vector(block, s * depth_step, 0, covered, depths, s, v));
                } else {
                    for (int s = 0; s < samples_; ++s)
                        in_vector.add(s, test_vector(block, s * depth_step, s * stencil_step, covered, depths, s, v));
                }
                passed = passed | in_vector.moved_up(v * kLanes);
            });
        return coverage_of(passed);
    }

    // Depth and stencil split whole blocks.
    HWY_INLINE bool split_for(const TilePlanes& planes, int block, bool writes) const {
        PixelMask& split = planes.split()[block];
        if (!writes || split != 0) return split != 0;
        for (int sample = 1; sample < samples_; ++sample) {
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                store_vector(load_vector(planes.word_block(0, block), v), planes.word_block(sample, block), v);
        }
        split = kWholeBlock;
        return true;
    }

    // Floats from 0 to 1 are in the same order as their bits. Clamping those settles -0 and NaN on every CPU alike.
    HWY_INLINE IntVector stored_depth(FloatVector depth) const {
        const IntVector bits =
            hn::Min(hn::Max(hn::BitCast(Ints(), depth), hn::BitCast(Ints(), splat(test_.least_depth))),
                    hn::BitCast(Ints(), splat(test_.most_depth)));
        return is_float() ? bits : nearest_int(hn::Mul(hn::BitCast(Floats(), bits), splat(test_.depth_scale)));
    }

    // Returns a bit for each lane that passes.
    template <class Covered, class Depths>
    HWY_INLINE uint32_t test_vector(int block, int depth_plane, int stencil_plane, const Covered& covered,
                                    const Depths& depths, int sample, int v) const {
        const IntMask inside = within(covered, sample, hn::FirstN(Ints(), kLanes), v);
        IntMask alive = inside;
        IntVector old_stencil = splat(0);
        if (uses_stencil()) {
            old_stencil = load_vector(stencil_.word_block(stencil_plane, block), v);
            const IntVector readable = splat(int32_t{rule_.face.read_mask});
            const IntVector reference = hn::And(splat(int32_t{rule_.face.reference}), readable);
            alive = within(covered, sample, passes(rule_.test, reference, hn::And(old_stencil, readable)), v);
        }
        const IntMask passed_stencil = alive;
        if (uses_depth()) {
            uint32_t* place = depth_.word_block(depth_plane, block);
            const IntVector incoming = stored_depth(depths(sample, v)), old = load_vector(place, v);
            const IntMask nearer = passes(test_.depth, incoming, old);
            alive = kGeneral ? hn::And(alive, nearer) : within(covered, sample, nearer, v);
            if (writes_depth()) store_vector(hn::IfThenElse(alive, incoming, old), place, v);
        }
        if (uses_stencil() && test_.writes_stencil)
            store_vector(new_stencil(old_stencil, inside, passed_stencil, alive),
                         stencil_.word_block(stencil_plane, block), v);
        return mask_bits(Ints(), alive);
    }

    HWY_INLINE IntVector new_stencil(IntVector old, IntMask inside, IntMask passed_stencil, IntMask passed_both) const {
        const StencilFace& face = rule_.face;
        IntVector value = old;
        const auto apply = [&](StencilOp op, IntMask where) HWY_ATTR __attribute__((always_inline)) {
            if (op != StencilOp::keep) value = hn::IfThenElse(where, apply_stencil_op(op, old, face.reference), value);
        };
        apply(face.on_fail, hn::AndNot(passed_stencil, inside));
        apply(face.on_depth_fail, hn::AndNot(passed_both, passed_stencil));
        apply(face.on_pass, passed_both);
        return hn::Xor(old, hn::And(hn::Xor(old, value), splat(int32_t{face.write_mask})));
    }

    // Copies, so that the compiler knows that stores to the tile leave them alone.
    const TilePlanes depth_, stencil_;
    const DepthStencilTest test_;
    StencilRule rule_;
    const int samples_;
    const SampleMasks every_sample_;
};
