// From a coordinate to texel indices along one axis: OpenGL 4.6 compatibility profile §8.14.2 and table 8.28.
#pragma once

#include <optional>

#include "stages/sampler.h"
#include "stages/sampler_arguments.h"

namespace rastrum::stages {

struct Axis {
    Wrap wrap;
    bool has_border;  // Indices -1 and `size` are texels too.
    bool in_texels;   // The coordinate runs from 0 to `size`, not to 1.
    ir::I32 size;
};

struct Tap {
    ir::I32 index;                    // Always that of a texel, whatever the coordinate was.
    std::optional<ir::Bool> outside;  // The border colour takes that texel's place.
};

Tap emit_nearest_tap(const Axis& axis, ir::F32 coordinate);

// The two texels that a linear filter blends. Each accessor emits its own code, so that only the paths that need a
// value pay for it.
class LinearTaps {
public:
    // The weight is rounded for a filter that reads its top `weight_bits` bits.
    LinearTaps(const Axis& axis, ir::F32 coordinate, int weight_bits);

    Tap first() const;
    Tap second() const;
    // Of the second texel, in the low 16 bits.
    ir::U32 weight() const { return ir::as<ir::U32>(position_); }

    // Whether the second texel may be any but the one that follows the first.
    ir::Bool is_split() const;
    // If so, the second has no weight where they are split.
    bool ends_on_last_texel() const;

private:
    ir::I32 unwrapped() const { return position_ >> kFractionBits; }

    Axis axis_;
    ir::I32 position_;
};

}  // namespace rastrum::stages
