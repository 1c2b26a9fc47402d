#include "stages/sampler_lod.h"

#include <bit>
#include <limits>

#include "stages/sampler_arguments.h"
#include "stages/sampler_cube.h"

namespace rastrum::stages {
namespace {

using ir::F32;
using ir::I32;

// A float's bits are a piecewise linear log2: exact at powers of two, and at most 0.08608 too low, which halves for a
// squared length. Dropping the noise takes off less than 2^-10 more, so the result is at most 0.04402 too low.
// Every load of a texel waits for this, and integer steps are quicker than float ones.
I32 lod_of_squared_length(F32 squared, I32 bias) {
    constexpr int kShift = 23 + 1 - kFractionBits, kOfOne = std::bit_cast<int32_t>(1.0F) >> kShift;
    // The last bits are the rounding of the coordinates, which would bring in a second level to no effect.
    constexpr int32_t kNoise = 63;
    const I32 logarithm = ir::as<I32>(ir::min(squared, std::numeric_limits<float>::max())) >> kShift;
    return (logarithm & ~kNoise) + (bias - kOfOne);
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

// From a pixel to its neighbours in x and in y.
struct Steps {
    ir::Vec3 center;
    std::array<ir::Vec3, 2> vectors;
    std::array<F32, 2> squared_lengths;  // In texels.
};

// A quad that lies across two faces of a cube is measured on one, as if that went on past its side.
Steps steps_across_quad(TextureShape shape, ir::Ptr arguments, const SampleRequest& request) {
    Steps steps{shape == TextureShape::cube ? emit_point_on_face_of_quad(request.coordinates) : request.coordinates};
    const ir::Vec3 from_first = steps_in_quad(shape, steps.center);
    const F32 squared = squared_length_in_texels(shape, arguments, from_first);
    for (int axis = 0; axis < 2; ++axis) {
        for (int i = 0; i < 3; ++i) steps.vectors[axis][i] = ir::broadcast_in_quad(from_first[i], axis + 1);
        steps.squared_lengths[axis] = ir::broadcast_in_quad(squared, axis + 1);
    }
    return steps;
}

// Moves a direction and its changes onto the face of the cube of side 1.
void project_on_face(Steps& steps) {
    const ir::Vec3 d = steps.center;
    const auto on_major_axis = [&](const ir::Vec3& v) {
        const F32 of_two = ir::select(ir::abs(d[0]) >= ir::abs(d[1]), v[0], v[1]);
        return ir::select(ir::abs(d[2]) > ir::max(ir::abs(d[0]), ir::abs(d[1])), v[2], of_two);
    };
    const F32 major = on_major_axis(d), scale = 0.5F / ir::abs(major);
    for (ir::Vec3& step : steps.vectors) {
        const F32 outwards = on_major_axis(step) / major;
        for (int i = 0; i < 3; ++i) step[i] = (step[i] - d[i] * outwards) * scale;
    }
    for (F32& coordinate : steps.center) coordinate = coordinate * scale;
}

Steps given_steps(TextureShape shape, ir::Ptr arguments, const SampleRequest& request) {
    Steps steps{request.coordinates, {request.ddx, request.ddy}};
    for (int i = coordinate_count(shape); i < 3; ++i) steps.vectors[0][i] = steps.vectors[1][i] = 0.0F;
    if (shape == TextureShape::cube) project_on_face(steps);
    for (int axis = 0; axis < 2; ++axis)
        steps.squared_lengths[axis] = squared_length_in_texels(shape, arguments, steps.vectors[axis]);
    return steps;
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
    if (request.lod) bias = bias + fixed_lod(*request.lod);

    const bool is_implicit = request.lod_source == SampleRequest::Lod::implicit;
    const Sharing sharing = is_implicit && !request.lod ? Sharing::quad : Sharing::none;
    const Steps steps =
        is_implicit ? steps_across_quad(key.shape, arguments, request) : given_steps(key.shape, arguments, request);
    const auto [along_x, along_y] = steps.squared_lengths;
    const F32 major = ir::max(along_x, along_y);
    if (!key.anisotropic) return {lod_of_squared_length(major, bias), sharing};

    const F32 limit = ir::load<F32>(arguments + offsetof(SamplerArguments, max_anisotropy));
    const F32 probes = count_probes(major, ir::min(along_x, along_y), limit);
    Footprint line{lod_of_squared_length(major / (probes * probes), bias), sharing, true, steps.center, {}, probes};
    for (int i = 0; i < 3; ++i)
        line.major_axis[i] = ir::select(along_x > along_y, steps.vectors[0][i], steps.vectors[1][i]);
    return line;
}

}  // namespace rastrum::stages
