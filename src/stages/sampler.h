// Texture sampling, written once for every format, shape, filter and CPU.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/format.h"
#include "ir/ir.h"
#include "stages/compare.h"

namespace rastrum::stages {

// A rectangle is addressed in texels, the others from 0 to 1 or by direction. Each layer of a line_array is one
// row high. The last three can only be fetched from.
enum class TextureShape : uint8_t {
    line,
    plane,
    rectangle,
    volume,
    cube,
    line_array,
    plane_array,
    buffer,
    multisample,
    multisample_array
};
enum class Wrap : uint8_t { repeat, mirrored_repeat, clamp_to_edge, clamp_to_border, clamp };
enum class Filter : uint8_t { nearest, linear };
enum class MipFilter : uint8_t { none, nearest, linear };
enum class Swizzle : uint8_t { red, green, blue, alpha, zero, one };

constexpr bool reaches_border(Wrap wrap) { return wrap == Wrap::clamp || wrap == Wrap::clamp_to_border; }

// How many indices a texel has. A layer or a cube's face is not one of them.
constexpr int dimensions(TextureShape shape) {
    if (shape == TextureShape::line || shape == TextureShape::line_array || shape == TextureShape::buffer) return 1;
    return shape == TextureShape::volume ? 3 : 2;
}

constexpr bool is_array(TextureShape shape) {
    return shape == TextureShape::line_array || shape == TextureShape::plane_array ||
           shape == TextureShape::multisample_array;
}

// The choices that shape a sampler's code.
struct SamplerMode {
    std::array<Wrap, 3> wrap{};
    Filter magnify = Filter::nearest;
    Filter minify = Filter::nearest;
    MipFilter mip = MipFilter::none;
    bool compares = false;  // Depth comparison. Its result takes the place of red, before the swizzle.
    Compare compare = Compare::less_equal;
    bool seamless = false;    // Filter across the faces of a cube.
    bool has_border = false;  // Each image includes a border one texel wide, as in glTexImage2D.
    std::array<Swizzle, 4> swizzle{Swizzle::red, Swizzle::green, Swizzle::blue, Swizzle::alpha};
};

// All that the generator knows. With no format, every lookup gives (0, 0, 0, 1).
struct SamplerKey {
    Format format;
    TextureShape shape = TextureShape::plane;
    SamplerMode mode;
    bool anisotropic = false;
    uint8_t samples = 1;
    uint8_t flat_axes = 0;  // Bit i promises that axis i is one texel long, and shows no border.
};

// All that the generated code reads while it runs: see stages/sampler_arguments.h.
struct SamplerArguments;

// Integers travel as the bits of an F32.
struct SampleRequest {
    enum class Lod : uint8_t {
        implicit,   // From differences across the quad. `lod`, if given, is a bias.
        given,      // `lod`, or 0 without one.
        gradients,  // From `ddx` and `ddy`.
        fetch,  // One texel, or zeros if it is outside. Coordinates, `layer` and `lod` (or the sample) are integers.
        size,   // No lookup: the result is the integer size of level `lod`, then the number of layers.
    };

    ir::Vec3 coordinates;  // As many as the shape needs, already divided by q.
    ir::F32 reference;     // Only if the sampler compares.
    Lod lod_source = Lod::implicit;
    std::optional<ir::F32> lod;
    ir::F32 layer;  // Only for an array.
    ir::Vec3 ddx, ddy;
    std::array<int, 3> offset{};  // In texels.
};

// Never reads outside the texture, whatever the coordinates. `arguments` points to SamplerArguments.
ir::Vec4 emit_sample(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request);

}  // namespace rastrum::stages
