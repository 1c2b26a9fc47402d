#include "stages/sampler_lod.h"

#include <bit>
#include <limits>

#include "stages/sampler_arguments.h"
#include "stages/sampler_cube.h"

namespace rastrum::stages {
namespace {

using ir::F32;
using ir::I32;

// A float's bits are a piecewise linear log2: exact at powers of two, and here at most 0.043 of a level too low.
// Every load of a texel waits for this, and integer steps are quicker than float ones.
I32 lod_of_squared_length(F32 squared, I32 bias) {
    constexpr int kShift = 23 + 1 - kFractionBits, kOfOne = std::bit_cast<int32_t>(1.0F) >> kShift;
    return (ir::as<I32>(ir::min(squared, std::numeric_limits<float>::max())) >> kShift) + (bias - kOfOne);
}

I32 fixed_lod(F32 lod) { return ir::round_to_int(ir::clamp(lod, -kLargestLod, kLargestLod) * kFixedOne); }

int coordinate_count(TextureShape shape) { return shape == TextureShape::cube ? 3 : dimensions(shape); }

// Each lane's step from the first of its quad, so lane 1 has the derivative in x and lane 2 that in y.
ir::Vec3 steps_in_quad(TextureShape shape, const ir::Vec3& position) {
    ir::Vec3 steps{0.0F, 0.0F, 0.0F};
    for (int i = 0; i < coordinate_count(shape); ++i) steps[i] = position[i] - ir::broadcast_in_quad(position[i], 0);
    return steps;
}

F32 squared_length_in_texels(TextureShape shape, ir::Ptr arguments, const ir::Vec3& step) {
    const Level base = emit_base_level(shape, arguments);
    const auto size = [&](int axis) { return ir::to_float(base.size[axis]); };
    if (shape == TextureShape::cube) return ir::dot(step, step) * (size(0) * size(0));
    F32 sum;
    for (int i = 0; i < dimensions(shape); ++i) {
        const F32 texels = shape == TextureShape::rectangle ? step[i] : step[i] * size(i);
        sum = i == 0 ? texels * texels : ir::fma(texels, texels, sum);
    }
    return sum;
}

// Probes closer than a texel add nothing. NaN gives one probe.
F32 count_probes(F32 major_squared, F32 minor_squared, F32 limit) {
    const F32 ratio = ir::sqrt(major_squared / ir::max(minor_squared, 1.0F));
    // Without the margin, rounding would give a round footprint two probes.
    return ir::clamp(ir::ceil(ratio - 1.0F / 64), 1.0F, limit);
}

}  // namespace

Footprint emit_footprint(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    I32 bias = ir::load<I32>(arguments + offsetof(SamplerArguments, lod_bias));
    if (request.lod_source == SampleRequest::Lod::given)
        return {request.lod ? bias + fixed_lod(*request.lod) : bias, request.lod ? Sharing::none : Sharing::quad};
    if (request.lod) bias = bias + ir::broadcast_in_quad(fixed_lod(*request.lod), 0);

    // A quad that lies across two faces is measured on one, as if that went on past its side.
    const ir::Vec3 center =
        key.shape == TextureShape::cube ? emit_point_on_face_of_quad(request.coordinates) : request.coordinates;
    const ir::Vec3 steps = steps_in_quad(key.shape, center);
    const F32 squared = squared_length_in_texels(key.shape, arguments, steps);
    const F32 along_x = ir::broadcast_in_quad(squared, 1), along_y = ir::broadcast_in_quad(squared, 2);
    const F32 major = ir::max(along_x, along_y);
    if (!key.anisotropic) return {lod_of_squared_length(major, bias), Sharing::quad};

    const F32 limit = ir::load<F32>(arguments + offsetof(SamplerArguments, max_anisotropy));
    const F32 probes = count_probes(major, ir::min(along_x, along_y), limit);
    Footprint line{lod_of_squared_length(major / (probes * probes), bias), Sharing::quad, true, center, steps, probes};
    for (F32& step : line.major_axis)
        step = ir::select(along_x > along_y, ir::broadcast_in_quad(step, 1), ir::broadcast_in_quad(step, 2));
    return line;
}

}  // namespace rastrum::stages
