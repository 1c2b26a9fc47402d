#include "stages/sampler_wrap.h"

namespace rastrum::stages {
namespace {

using ir::as;
using ir::F32;
using ir::I32;
using ir::U32;

constexpr int32_t kFraction = (1 << kFractionBits) - 1, kByteRounding = 1 << (kFractionBits - 9);

I32 last_index(const Axis& axis) { return axis.size - 1; }

F32 texels_per_unit(const Axis& axis) { return axis.in_texels ? F32(1.0F) : ir::to_float(axis.size); }

// Brings a coordinate near enough to the texture for fixed point. It is the same for every level.
F32 reduce_coordinate(const Axis& axis, F32 x) {
    const F32 extent = axis.in_texels ? ir::to_float(axis.size) : F32(1.0F);
    switch (axis.wrap) {
        case Wrap::repeat: return ir::fract(x);
        case Wrap::mirrored_repeat: return ir::abs(ir::fma(ir::round_even(x * 0.5F), -2.0F, x));
        // A large negative one converts to INT32_MIN, which the clamp of its index deals with.
        case Wrap::clamp_to_edge: return ir::min(x, extent);
        case Wrap::clamp: return ir::clamp(x, 0.0F, extent);
        // More than half a texel outside, even if there is only one.
        default: return ir::clamp(x, extent * -0.75F, extent * 1.75F);
    }
}

// Negative indices give the last texel. For -1, that is repeating.
I32 limit_index(const Axis& axis, I32 index) { return as<I32>(ir::min(as<U32>(index), as<U32>(last_index(axis)))); }

Tap tap_or_border(const Axis& axis, I32 index) {
    if (axis.has_border) return {ir::clamp(index, I32(-1), axis.size)};
    const I32 limited = limit_index(axis, index);
    return {limited, limited != index};
}

}  // namespace

Tap emit_nearest_tap(const Axis& axis, F32 coordinate) {
    const F32 position = reduce_coordinate(axis, coordinate) * texels_per_unit(axis);
    if (axis.wrap == Wrap::clamp_to_border) return tap_or_border(axis, ir::truncate_to_int(ir::floor(position)));
    const I32 index = ir::truncate_to_int(position);
    return {limit_index(axis, axis.wrap == Wrap::clamp_to_edge ? ir::max(index, I32(0)) : index)};
}

LinearTaps::LinearTaps(const Axis& axis, F32 coordinate, WeightForm form) : axis_(axis), form_(form) {
    const float rounding = form == WeightForm::high_byte ? kByteRounding : 0;
    const F32 reduced = axis.wrap == Wrap::clamp_to_edge ? coordinate : reduce_coordinate(axis, coordinate);
    // The scale is exact, so it goes where it is worked out least often.
    const F32 texels = texels_per_unit(axis), start = rounding - kFixedOne / 2;
    F32 position =
        axis.is_shared ? ir::fma(reduced, texels * kFixedOne, start) : ir::fma(reduced * kFixedOne, texels, start);
    if (ends_on_last_texel())
        position = ir::clamp(position, rounding, ir::fma(ir::to_float(axis.size), kFixedOne, rounding - kFixedOne));
    position_ = ir::round_to_int(position);
}

bool LinearTaps::ends_on_last_texel() const {
    return axis_.wrap == Wrap::clamp_to_edge || axis_.wrap == Wrap::mirrored_repeat;
}

I32 LinearTaps::start_of_first() const {
    return ir::min(position_ & ~kFraction, ir::max(axis_.size - 2, I32(0)) << kFractionBits);
}

Tap LinearTaps::first() const {
    if (stays_adjacent()) return {start_of_first() >> kFractionBits};
    if (ends_on_last_texel()) return {unwrapped()};
    if (axis_.wrap == Wrap::repeat) return {limit_index(axis_, unwrapped())};
    return tap_or_border(axis_, unwrapped());
}

Tap LinearTaps::second() const {
    if (ends_on_last_texel()) return {ir::min(first().index + 1, last_index(axis_))};
    if (axis_.wrap == Wrap::repeat) return {ir::select(is_split(), I32(0), first().index + 1)};
    return tap_or_border(axis_, unwrapped() + 1);
}

U32 LinearTaps::step(U32 stride) const {
    if (ends_on_last_texel()) return ir::select(is_split(), U32(0U), stride);
    if (axis_.wrap == Wrap::repeat)
        return ir::select(is_split(), U32(0U) - as<U32>(axis_.is_shared ? last_index(axis_) : first().index) * stride,
                          stride);
    return as<U32>(second().index - first().index) * stride;
}

U32 LinearTaps::weight() const {
    if (stays_adjacent()) return as<U32>(position_ - start_of_first());
    return as<U32>(form_ >= WeightForm::below_one ? position_ & kFraction : position_);
}

ir::Bool LinearTaps::is_split() const {
    if (stays_adjacent()) return axis_.size == 1;
    return (ends_on_last_texel() ? unwrapped() : limit_index(axis_, unwrapped())) == last_index(axis_);
}

ir::Bool LinearTaps::snap_to_centres(const LinearTaps& x, LinearTaps& y) {
    constexpr int32_t kReach = kByteRounding / 2;
    const I32 raised = y.position_ + kReach;
    const ir::Bool is_near = (((x.position_ + (kReach - kByteRounding)) | raised) & (kFraction + 1 - 2 * kReach)) == 0;
    y.position_ = ir::select(is_near, raised & ~kFraction, y.position_);
    return is_near;
}

}  // namespace rastrum::stages
