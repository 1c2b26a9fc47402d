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

// A triangle's depth in a tile. Distances from its origin are exact, so the result does not depend on where a tile or a
// row begins. stages/fragment.cpp takes the same steps.
template <int Positions>
class DepthPlane {
public:
    HWY_INLINE DepthPlane(const stages::Triangle& triangle, int tile_x, int tile_y)
        : z_(splat(triangle.z)),
          z_dx_(splat(triangle.z_dx)),
          z_dy_(splat(triangle.z_dy)),
          x_(tile_x * stages::kSubpixels - triangle.x0),
          y_(tile_y * stages::kSubpixels - triangle.y0) {
#pragma GCC unroll 8
        for (int i = 0; i < Positions; ++i) {
            const auto [x, y] = sample_position(Positions, i);
            to_sample_[i] =
                triangle.z_dx * float(x - stages::kPixelCentre) + triangle.z_dy * float(y - stages::kPixelCentre);
        }
    }

    HWY_INLINE void enter_row(int row) {
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) in_row_[v] = hn::Add(z_, hn::Mul(z_dy_, distances(y_, row, kCentreY, v)));
    }

    HWY_INLINE void enter_column(int column) {
        // The upper half of a block has the same columns as the lower.
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v)
            centres_[v] = hn::Add(in_row_[v], hn::Mul(z_dx_, distances(x_, column, kCentreX, v * kLanes % 8 / kLanes)));
    }

    HWY_INLINE FloatVector operator()(int sample, int vector) const {
        return Positions == 1 ? centres_[vector] : hn::Add(centres_[vector], splat(to_sample_[sample]));
    }

private:
    HWY_INLINE static FloatVector distances(int32_t tile, int block, const LaneTable& centres, int vector) {
        const IntVector corner = splat(tile + block * kBlockSize * stages::kSubpixels);
        return hn::ConvertTo(Floats(), hn::Add(corner, load_vector(centres.data(), vector)));
    }

    FloatVector z_, z_dx_, z_dy_, in_row_[kVectors], centres_[kVectors];
    std::array<float, Positions> to_sample_;
    int32_t x_, y_;
};

// Stands for a PixelMask that is known to be whole, so that no lane needs masking.
struct WholeBlock {};

HWY_INLINE IntMask within(WholeBlock, IntMask mask, int) { return mask; }
HWY_INLINE IntMask within(PixelMask pixels, IntMask mask, int vector) { return hn::And(mask, mask_of(pixels, vector)); }
HWY_INLINE WholeBlock of_sample(WholeBlock, int) { return {}; }
HWY_INLINE PixelMask of_sample(SampleMasks masks, int sample) { return masks[sample]; }

struct Coverage {
    SampleMasks samples;
    PixelMask pixels;  // Those with any sample.
};

HWY_INLINE Coverage coverage_of(SampleMasks samples) { return {samples, samples.pixels_with_any()}; }
HWY_INLINE Coverage coverage_of(SampleMasks enabled, PixelMask pixels) { return {enabled.with_pixels(pixels), pixels}; }

// `Positions` is the number of places in a pixel that depth is taken at.
template <int Positions, TestKind Kind>
class BlockTester {
public:
    HWY_INLINE explicit BlockTester(const RasterJob& job)
        : depth_(job.depth),
          stencil_(job.stencil),
          test_(*job.test),
          samples_(job.raster->samples),
          every_sample_(all_samples(Positions > 1 ? Positions : samples_)) {}

    HWY_INLINE void face(const stages::Triangle& triangle) {
        if (uses_stencil()) rule_ = test_.stencil[triangle.flags & stages::triangle_flag::kBackFacing ? 1 : 0];
    }

    // `covered` is a SampleMasks or a WholeBlock, and `depths` a function of sample and vector.
    template <class Covered, class Depths>
    HWY_INLINE Coverage test(int block, Covered covered, const Depths& depths) const {
        if (Kind == TestKind::none) return coverage_of(masks_of(covered));
        if (treats_samples_alike(block, masks_of(covered)))
            return coverage_of(every_sample_, test_sample(block, 0, 0, of_sample(covered, 0), depths, 0));

        const int depth_step = uses_depth() && split_for(depth_, block, writes_depth());
        const int stencil_step = uses_stencil() && split_for(stencil_, block, test_.writes_stencil);
        SampleMasks passed;
        if constexpr (Positions > 1 && Kind != TestKind::general) {
#pragma GCC unroll 8
            for (int s = 0; s < Positions; ++s)
                passed.add(s, test_sample(block, s * depth_step, 0, of_sample(covered, s), depths, s));
        } else {
            for (int s = 0; s < samples_; ++s)
                passed.add(s, test_sample(block, s * depth_step, s * stencil_step, of_sample(covered, s), depths, s));
        }
        return coverage_of(passed);
    }

private:
    static constexpr bool kGeneral = Kind == TestKind::general;

    HWY_INLINE bool uses_stencil() const { return kGeneral && test_.uses_stencil; }
    HWY_INLINE bool uses_depth() const { return !kGeneral || test_.uses_depth; }
    HWY_INLINE bool writes_depth() const {
        return kGeneral ? test_.writes_depth : Kind == TestKind::write_unorm || Kind == TestKind::write_float;
    }
    HWY_INLINE bool is_float() const {
        return kGeneral ? test_.depth_scale == 0 : Kind == TestKind::read_float || Kind == TestKind::write_float;
    }

    HWY_INLINE SampleMasks masks_of(WholeBlock) const { return every_sample_; }
    HWY_INLINE static SampleMasks masks_of(SampleMasks masks) { return masks; }

    // Then sample 0 stands for all, and the block stays unsplit.
    HWY_INLINE bool treats_samples_alike(int block, SampleMasks covered) const {
        if (Positions == 1 && samples_ == 1) [[likely]]
            return true;
        if (Positions > 1 && (uses_depth() || covered != every_sample_.with_pixels(covered[0]))) return false;
        return !(uses_depth() && depth_.split()[block]) && !(uses_stencil() && stencil_.split()[block]);
    }

    // Depth and stencil split whole blocks.
    HWY_INLINE static bool split_for(const TilePlanes& planes, int block, bool writes) {
        PixelMask& split = planes.split()[block];
        if (!writes || split != 0) return split != 0;
        for (int sample = 1; sample < planes.samples(); ++sample) {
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

    template <class Covered, class Depths>
    HWY_INLINE PixelMask test_sample(int block, int depth_plane, int stencil_plane, Covered covered,
                                     const Depths& depths, int sample) const {
        uint32_t passed = 0;
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const IntMask inside = within(covered, hn::FirstN(Ints(), kLanes), v);
            IntMask alive = inside;
            IntVector old_stencil = splat(0);
            if (uses_stencil()) {
                old_stencil = load_vector(stencil_.word_block(stencil_plane, block), v);
                const IntVector readable = splat(int32_t{rule_.face.read_mask});
                const IntVector reference = hn::And(splat(int32_t{rule_.face.reference}), readable);
                alive = within(covered, passes(rule_.test, reference, hn::And(old_stencil, readable)), v);
            }
            const IntMask passed_stencil = alive;
            if (uses_depth()) {
                uint32_t* place = depth_.word_block(depth_plane, block);
                const IntVector incoming = stored_depth(depths(sample, v)), old = load_vector(place, v);
                const IntMask nearer = passes(test_.depth, incoming, old);
                alive = kGeneral ? hn::And(alive, nearer) : within(covered, nearer, v);
                if (writes_depth()) store_vector(hn::IfThenElse(alive, incoming, old), place, v);
            }
            if (uses_stencil() && test_.writes_stencil)
                store_vector(new_stencil(old_stencil, inside, passed_stencil, alive),
                             stencil_.word_block(stencil_plane, block), v);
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
    const SampleMasks every_sample_;
};
