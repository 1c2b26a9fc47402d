// Reads texels as they lie in memory. Loads are the sampler's dearest step, and two neighbours cost no more than one.
#pragma once

#include <array>
#include <optional>

#include "stages/sampler_bundle.h"
#include "stages/sampler_level.h"
#include "stages/sampler_wrap.h"

namespace rastrum::stages {

// A place in the texture, narrowed axis by axis from a level to a slice, a row and a texel.
struct TexelAddress {
    ir::U32 offset;
    std::optional<ir::Bool> outside;

    TexelAddress advanced(const Tap& tap, ir::U32 step) const;
};

class TexelFetcher {
public:
    TexelFetcher(const Format& format, ir::Ptr arguments);

    Bundle fetch(const TexelAddress& row, const Tap& x) const;

    // Both taps of each row in turn.
    std::vector<Bundle> fetch_pairs(std::span<const TexelAddress> rows, const LinearTaps& x) const;

    // The same for the two rows of a cube's face, where taps past its sides come from its neighbours. Both axes must
    // wrap as Wrap::clamp.
    std::vector<Bundle> fetch_across_seams(const Level& level, ir::U32 face, const LinearTaps& x,
                                           const LinearTaps& y) const;

private:
    ir::U32 column_offset(ir::I32 index) const;
    Bundle load(ir::U32 offset) const;
    std::array<Bundle, 2> load_pair(ir::U32 offset) const;
    Bundle or_border(std::optional<ir::Bool> outside, Bundle texel) const;
    std::array<Bundle, 4> load_beside_seams(const Level& level, ir::U32 face, const LinearTaps& x,
                                            const LinearTaps& y) const;
    void fill_corner(std::span<const BundleVar> texels, const LinearTaps& x, const LinearTaps& y) const;

    Format format_;
    ir::Ptr arguments_, texels_;
};

}  // namespace rastrum::stages
