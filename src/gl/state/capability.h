// What glEnable switches.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "gl/api.h"

namespace rastrum::gl {

inline constexpr int kMaxLights = 8;
inline constexpr int kMaxClipPlanes = 8;
inline constexpr int kMaxBlendSwitches = 8;  // One for each draw buffer.
inline constexpr int kMapCount = 9;          // Evaluator maps of each dimension.

// Those of the texture units are in TextureUnit.
enum class Capability : uint8_t {
    alpha_test,
    auto_normal,
    color_logic_op,
    color_material,
    color_sum,
    cull_face,
    debug_output,
    debug_output_synchronous,
    depth_clamp,
    depth_test,
    dither,
    fog,
    fragment_program,
    framebuffer_srgb,
    index_logic_op,
    lighting,
    line_smooth,
    line_stipple,
    multisample,
    normalize,
    point_smooth,
    point_sprite,
    polygon_offset_fill,
    polygon_offset_line,
    polygon_offset_point,
    polygon_smooth,
    polygon_stipple,
    program_point_size,
    rasterizer_discard,
    rescale_normal,
    sample_alpha_to_coverage,
    sample_alpha_to_one,
    sample_coverage,
    sample_mask,
    scissor_test,
    seamless_cube_map,
    stencil_test,
    stencil_two_side,
    vertex_program,
    vertex_program_two_side,
    blend0,
    light0 = blend0 + kMaxBlendSwitches,
    clip_plane0 = light0 + kMaxLights,
    map1 = clip_plane0 + kMaxClipPlanes,
    map2 = map1 + kMapCount,
    count = map2 + kMapCount,
};

constexpr Capability operator+(Capability first, int index) { return Capability(int(first) + index); }

class Capabilities {
public:
    Capabilities() {
        set(Capability::dither, true);
        set(Capability::multisample, true);
    }

    bool operator==(const Capabilities&) const = default;
    bool operator[](Capability capability) const { return bits_[size_t(capability)]; }
    void set(Capability capability, bool on) { bits_[size_t(capability)] = on; }

    // Bit i says whether `first + i` is on.
    uint32_t mask(Capability first, int count) const {
        return ((bits_ >> size_t(first)) & Bits((1U << count) - 1)).to_ulong();
    }

private:
    using Bits = std::bitset<size_t(Capability::count)>;
    Bits bits_;
};

class Context;

// Nothing if `name` is not a capability.
std::optional<bool> find_enabled(const Context& context, GLenum name);

// Takes from `saved` each capability that belongs to a group in the glPushAttrib mask.
void restore_capabilities(Context& context, const Capabilities& saved, GLbitfield groups);

}  // namespace rastrum::gl
