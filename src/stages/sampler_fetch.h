// Reads texels as they lie in memory. Loads are the sampler's dearest step, and two neighbours cost no more than one.
#pragma once

#include <array>
#include <optional>

#include "stages/sampler_bundle.h"
#include "stages/sampler_level.h"
#include "stages/sampler_wrap.h"

namespace rastrum::stages {

std::optional<ir::Bool> either_outside(std::optional<ir::Bool> a, std::optional<ir::Bool> b);

// A place in the texture, narrowed axis by axis from a level to a slice, a row and a texel.
struct TexelAddress {
    ir::U32 offset;
    std::optional<ir::Bool> outside;
    int beside = 0;  // Bit 0 adds a row of the base level, and bit 1 a slice.

    TexelAddress advanced(const Tap& tap, ir::U32 stride) const;
};

class TexelFetcher {
public:
    TexelFetcher(const Format& format, ir::Ptr arguments);

    Bundle fetch(const TexelAddress& texel) const;

    // Both taps of each row in turn. The rows are at the column of the first.
    std::vector<Bundle> fetch_pairs(std::span<const TexelAddress> rows, const LinearTaps& x) const;

    // The same for the two rows of a cube's face, where taps past its sides come from its neighbours. Both axes must
    // wrap as Wrap::clamp.
    std::vector<Bundle> fetch_across_seams(const Level& level, ir::U32 face, const LinearTaps& x,
                                           const LinearTaps& y) const;

private:
    ir::U32 column_offset(ir::I32 index) const;
    ir::Ptr base_of(const TexelAddress& address) const;
    Bundle load(ir::Ptr base, ir::U32 offset) const;
    std::array<Bundle, 2> load_pair(const TexelAddress& first) const;
    void mend_split_pairs(std::span<const TexelAddress> rows, const LinearTaps& x, std::span<Bundle> texels) const;
    Bundle or_border(std::optional<ir::Bool> outside, Bundle texel) const;
    std::array<Bundle, 4> load_beside_seams(const Level& level, ir::U32 face, const LinearTaps& x,
                                            const LinearTaps& y) const;
    void fill_corner(std::span<const BundleVar> texels, const LinearTaps& x, const LinearTaps& y) const;

    Format format_;
    ir::Ptr arguments_, texels_;
};

}  // namespace rastrum::stages
