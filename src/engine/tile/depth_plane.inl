// A triangle's depth in a tile: its value at a block's first pixel, plus the change from there. Distances from its
// origin are exact, so the result does not depend on which loop takes them. stages/quad_invocation.cpp does the same.

template <int Positions>
class DepthPlane {
public:
    HWY_INLINE DepthPlane(const stages::Triangle& triangle, int tile_x, int tile_y)
        : z_(splat(triangle.z)),
          z_dx_(splat(triangle.z_dx)),
          z_dy_(splat(triangle.z_dy)),
          x_(tile_x * stages::kSubpixels + stages::kPixelCentre - triangle.x0),
          y_(tile_y * stages::kSubpixels + stages::kPixelCentre - triangle.y0) {
        // The upper half of a block has the same columns as the lower.
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v)
            in_block_[v] = hn::Add(hn::Mul(z_dx_, load_floats(kSubpixelX.data(), v * kLanes % 8 / kLanes)),
                                   hn::Mul(z_dy_, load_floats(kSubpixelY.data(), v)));
        static constexpr auto kOffsets = make_table<2>([](int axis) {
            return make_table<Positions>([axis](int i) {
                const SamplePosition sample = sample_position(Positions, i);
                return float((axis == 0 ? sample.x : sample.y) - stages::kPixelCentre);
            });
        });
        for (int i = 0; i < Positions; ++i)
            to_sample_[i] = triangle.z_dx * kOffsets[0][i] + triangle.z_dy * kOffsets[1][i];
    }

    // A block's depth is the sum of these two. Rows and columns are in subpixels.
    HWY_INLINE FloatVector of_rows(IntVector rows) const {
        return hn::Add(z_, hn::Mul(z_dy_, hn::ConvertTo(Floats(), hn::Add(rows, splat(y_)))));
    }
    HWY_INLINE FloatVector of_columns(IntVector columns) const {
        return hn::Mul(z_dx_, hn::ConvertTo(Floats(), hn::Add(columns, splat(x_))));
    }

    HWY_INLINE void enter(FloatVector of_block) { of_block_ = of_block; }
    HWY_INLINE void enter(int block) {
        enter(hn::Add(of_rows(splat(kBlockSubpixels[block / kBlocksPerRow])),
                      of_columns(splat(kBlockSubpixels[block % kBlocksPerRow]))));
    }

    HWY_INLINE FloatVector operator()(int sample, int vector) const {
        const FloatVector centre = hn::Add(of_block_, in_block_[vector]);
        return Positions == 1 ? centre : hn::Add(centre, splat(to_sample_[sample]));
    }

private:
    FloatVector z_, z_dx_, z_dy_, in_block_[kVectors], of_block_;
    std::array<float, Positions> to_sample_;
    int32_t x_, y_;
};

// The same for many blocks of one triangle.
class BlockDepthTable {
public:
    template <int Positions>
    HWY_INLINE explicit BlockDepthTable(const DepthPlane<Positions>& plane) {
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const IntVector places = load_vector(kBlockSubpixels.data(), v);
            hn::Store(plane.of_rows(places), Floats(), rows_.data() + v * kLanes);
            hn::Store(plane.of_columns(places), Floats(), columns_.data() + v * kLanes);
        }
    }

    HWY_INLINE FloatVector operator[](size_t block) const {
        return hn::Add(splat(rows_[block / kBlocksPerRow]), splat(columns_[block % kBlocksPerRow]));
    }

    // A different one in each lane.
    template <class Tag>
    HWY_INLINE hn::Vec<Tag> of_blocks(Tag tag, size_t first) const {
        return hn::Add(hn::Set(tag, rows_[first / kBlocksPerRow]), hn::LoadU(tag, &columns_[first % kBlocksPerRow]));
    }

private:
    alignas(64) std::array<float, kBlocksPerRow> rows_, columns_;
};
