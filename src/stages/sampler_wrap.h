// From a coordinate to texel indices along one axis: OpenGL 4.6 compatibility profile §8.14.2 and table 8.28.
#pragma once

#include <optional>

#include "stages/sampler.h"
#include "stages/sampler_arguments.h"

namespace rastrum::stages {

struct Axis {
    Wrap wrap;
    bool has_border;  // Indices -1 and `size` are texels too.
    bool is_shared;   // All lanes have the same size.
    bool in_texels;   // The coordinate runs from 0 to `size`, not to 1.
    ir::I32 size;
};

struct Tap {
    ir::I32 index;                    // Always that of a texel, whatever the coordinate was.
    std::optional<ir::Bool> outside;  // The border colour takes that texel's place.
};

Tap emit_nearest_tap(const Axis& axis, ir::F32 coordinate);

// What a filter reads of a weight.
enum class WeightForm : uint8_t {
    high_byte,  // Bits 8 to 15.
    low_half,   // Bits 0 to 15.
    below_one,  // The whole word, which is less than kFixedOne.
    up_to_one,  // The same, but it may be kFixedOne.
};

// The two texels that a linear filter blends. Each accessor emits its own code, so that only the paths that need a
// value pay for it.
class LinearTaps {
public:
    LinearTaps(const Axis& axis, ir::F32 coordinate, WeightForm form);

    Tap first() const;
    Tap second() const;
    // From the first to the second, where texels are `stride` apart.
    ir::U32 step(ir::U32 stride) const;
    // Of the second texel.
    ir::U32 weight() const;

    // Whether the second texel may be any but the one that follows the first.
    ir::Bool is_split() const;
    // If so, the second has no weight where they are split.
    bool ends_on_last_texel() const;
    // If so, they are split only on an axis of one texel: at the end of a longer one, the second has all the weight.
    bool stays_adjacent() const { return form_ == WeightForm::up_to_one && ends_on_last_texel(); }

    // Moves the lanes that are as near to a texel's centre as rounding `x` alone may leave them onto that centre, and
    // tells which they are. `x` has a high_byte weight and `y` a low_half.
    static ir::Bool snap_to_centres(const LinearTaps& x, LinearTaps& y);

private:
    ir::I32 unwrapped() const { return position_ >> kFractionBits; }
    ir::I32 start_of_first() const;

    Axis axis_;
    WeightForm form_;
    ir::I32 position_;
};

}  // namespace rastrum::stages
