#include "gl/state/capability.h"

#include <algorithm>

#include "gl/context.h"
#include "gl/fixed/lighting.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

struct CapabilityRow {
    GLenum name;
    Capability capability;
    Dirty dirties;
    GLbitfield group;  // Apart from GL_ENABLE_BIT.
    GLenum count = 1;  // Of consecutive names.
    int indices = 0;   // How many switches the name has for glEnablei, if it takes an index.
};

// Those that programs switch most often come first.
constexpr CapabilityRow kCapabilities[] = {
    {GL_BLEND, Capability::blend0, Dirty::blend, GL_COLOR_BUFFER_BIT, 1, kMaxBlendSwitches},
    {GL_LIGHTING, Capability::lighting, Dirty::programs, GL_LIGHTING_BIT},
    {GL_DEPTH_TEST, Capability::depth_test, Dirty::tests, GL_DEPTH_BUFFER_BIT},
    {GL_CULL_FACE, Capability::cull_face, Dirty::raster, GL_POLYGON_BIT},
    {GL_LIGHT0, Capability::light0, Dirty::vertex_program, GL_LIGHTING_BIT, kMaxLights},
    {GL_ALPHA_TEST, Capability::alpha_test, Dirty::tests | Dirty::fragment_program, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_MATERIAL, Capability::color_material, Dirty::vertex_program | Dirty::vertex_uniforms, GL_LIGHTING_BIT},
    {GL_STENCIL_TEST, Capability::stencil_test, Dirty::tests, GL_STENCIL_BUFFER_BIT},
    {GL_SCISSOR_TEST, Capability::scissor_test, Dirty::raster, GL_SCISSOR_BIT},
    {GL_CLIP_PLANE0, Capability::clip_plane0, Dirty::vertex_program, GL_TRANSFORM_BIT, kMaxClipPlanes},
    {GL_FOG, Capability::fog, Dirty::fragment_program, GL_FOG_BIT},
    {GL_NORMALIZE, Capability::normalize, Dirty::vertex_program, GL_TRANSFORM_BIT},
    {GL_RESCALE_NORMAL, Capability::rescale_normal, Dirty::transform, GL_TRANSFORM_BIT},
    {GL_POLYGON_OFFSET_FILL, Capability::polygon_offset_fill, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_LINE, Capability::polygon_offset_line, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_POINT, Capability::polygon_offset_point, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_SMOOTH, Capability::polygon_smooth, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_STIPPLE, Capability::polygon_stipple, Dirty::raster, GL_POLYGON_BIT},
    {GL_LINE_SMOOTH, Capability::line_smooth, Dirty::raster, GL_LINE_BIT},
    {GL_LINE_STIPPLE, Capability::line_stipple, Dirty::raster, GL_LINE_BIT},
    {GL_POINT_SMOOTH, Capability::point_smooth, Dirty::raster, GL_POINT_BIT},
    {GL_POINT_SPRITE, Capability::point_sprite, Dirty::raster | Dirty::fragment_program, GL_POINT_BIT},
    {GL_COLOR_SUM, Capability::color_sum, Dirty::fragment_program, GL_FOG_BIT},
    {GL_COLOR_LOGIC_OP, Capability::color_logic_op, Dirty::blend, GL_COLOR_BUFFER_BIT},
    {GL_INDEX_LOGIC_OP, Capability::index_logic_op, Dirty::none, GL_COLOR_BUFFER_BIT},
    {GL_DITHER, Capability::dither, Dirty::blend, GL_COLOR_BUFFER_BIT},
    {GL_MULTISAMPLE, Capability::multisample, Dirty::raster | Dirty::programs, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, Capability::sample_alpha_to_coverage, Dirty::raster | Dirty::fragment_program,
     GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_ALPHA_TO_ONE, Capability::sample_alpha_to_one, Dirty::raster, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_COVERAGE, Capability::sample_coverage, Dirty::raster, GL_MULTISAMPLE_BIT},
    {GL_STENCIL_TEST_TWO_SIDE_EXT, Capability::stencil_two_side, Dirty::tests, GL_STENCIL_BUFFER_BIT},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, Capability::seamless_cube_map, Dirty::textures, 0},
    {GL_VERTEX_PROGRAM_ARB, Capability::vertex_program, Dirty::programs, GL_ENABLE_BIT},
    {GL_FRAGMENT_PROGRAM_ARB, Capability::fragment_program, Dirty::programs, GL_ENABLE_BIT},
    {GL_PROGRAM_POINT_SIZE, Capability::program_point_size, Dirty::vertex_program, GL_ENABLE_BIT},
    {GL_VERTEX_PROGRAM_TWO_SIDE, Capability::vertex_program_two_side, Dirty::programs, GL_ENABLE_BIT},
    {GL_DEPTH_CLAMP, Capability::depth_clamp, Dirty::viewport, GL_TRANSFORM_BIT},
    {GL_FRAMEBUFFER_SRGB, Capability::framebuffer_srgb, Dirty::blend, GL_COLOR_BUFFER_BIT},
    {GL_RASTERIZER_DISCARD, Capability::rasterizer_discard, Dirty::raster, 0},
    {GL_SAMPLE_MASK, Capability::sample_mask, Dirty::raster, GL_MULTISAMPLE_BIT},
    {GL_DEBUG_OUTPUT, Capability::debug_output, Dirty::none, 0},
    {GL_DEBUG_OUTPUT_SYNCHRONOUS, Capability::debug_output_synchronous, Dirty::none, 0},
    {GL_AUTO_NORMAL, Capability::auto_normal, Dirty::none, GL_EVAL_BIT},
    {GL_MAP1_COLOR_4, Capability::map1, Dirty::none, GL_EVAL_BIT, kMapCount},
    {GL_MAP2_COLOR_4, Capability::map2, Dirty::none, GL_EVAL_BIT, kMapCount},
};

constexpr Error kBadCapability{GL_INVALID_ENUM, "the capability is unknown"};

const CapabilityRow* find_capability(GLenum name) {
    for (const CapabilityRow& row : kCapabilities) {
        if (name - row.name < row.count) return &row;
    }
    return nullptr;
}

// A switch that each texture unit has: one bit of one of its masks.
struct UnitSwitch {
    uint8_t TextureUnit::*mask;
    int index;
    Dirty dirties;
};

std::optional<UnitSwitch> find_unit_switch(GLenum name) {
    const auto target = [](TextureTarget which) {
        return UnitSwitch{&TextureUnit::enabled_targets, int(which), Dirty::textures};
    };
    switch (name) {
        case GL_TEXTURE_1D: return target(TextureTarget::texture_1d);
        case GL_TEXTURE_2D: return target(TextureTarget::texture_2d);
        case GL_TEXTURE_3D: return target(TextureTarget::texture_3d);
        case GL_TEXTURE_RECTANGLE: return target(TextureTarget::rectangle);
        case GL_TEXTURE_CUBE_MAP: return target(TextureTarget::cube_map);
        case GL_TEXTURE_GEN_S:
        case GL_TEXTURE_GEN_T:
        case GL_TEXTURE_GEN_R:
        case GL_TEXTURE_GEN_Q:
            return UnitSwitch{&TextureUnit::enabled_texgens, int(name - GL_TEXTURE_GEN_S), Dirty::programs};
        default: return std::nullopt;
    }
}

void set_capability(Context& context, const CapabilityRow& row, int index, bool on) {
    if (context.enabled[row.capability + index] == on) return;
    if (row.capability == Capability::color_material) settle_color_material(context);
    context.enabled.set(row.capability + index, on);
    context.dirty.set(row.dirties);
}

// Primitive restart is kept with the vertex arrays, as NV_primitive_restart needs.
bool ArrayControls::*find_restart_switch(GLenum name) {
    if (name == GL_PRIMITIVE_RESTART_FIXED_INDEX) return &ArrayControls::restarts_at_largest_index;
    return name == GL_PRIMITIVE_RESTART || name == GL_PRIMITIVE_RESTART_NV ? &ArrayControls::restarts : nullptr;
}

Error check_indexed_capability(GLenum name, GLuint index) {
    const CapabilityRow* const row = find_capability(name);
    if (!row || row->indices == 0) return {GL_INVALID_ENUM, "the capability takes no index"};
    return index < GLuint(row->indices) ? Error{} : kBadDrawBufferIndexError;
}

Error set_indexed_capability(Context& context, GLenum name, GLuint index, bool on) {
    if (const Error error = check_indexed_capability(name, index)) return error;
    set_capability(context, *find_capability(name), int(index), on);
    return {};
}

Error set_client_state(Context& context, GLenum name, bool on) {
    if (const auto restart = find_restart_switch(name)) {
        context.arrays.*restart = on;
        return {};
    }
    const std::optional<int> attribute = find_array(context.arrays, name);
    if (!attribute || !context.profile.defines(name)) return kBadCapability;
    context.arrays.bound->enabled = with_bit(context.arrays.bound->enabled, *attribute, on);
    if (attribute == kPointSize) context.dirty.set(Dirty::vertex_program);
    return {};
}

bool may_be_capability(const Profile& profile, GLenum name) {
    return profile.is_compatibility() ||
           (profile.defines(name) && (profile.is_es1() || (!find_unit_switch(name) && name != GL_VERTEX_ARRAY)));
}

Error set_enabled(Context& context, GLenum name, bool on) {
    if (!may_be_capability(context.profile, name)) return kBadCapability;
    if (const std::optional<UnitSwitch> found = find_unit_switch(name)) {
        if (context.active_texture >= kMaxTextureUnits) {
            return found->mask == &TextureUnit::enabled_texgens ? kNoCoordinateSetError : Error{};
        }
        uint8_t& mask = context.texture_units[context.active_texture].*found->mask;
        context.dirty.assign(mask, uint8_t(with_bit(mask, found->index, on)), found->dirties);
    } else if (const CapabilityRow* row = find_capability(name)) {
        for (int i = 0; i < std::max(row->indices, 1); ++i) set_capability(context, *row, name - row->name + i, on);
    } else {
        return set_client_state(context, name, on);  // As in EXT_vertex_array.
    }
    return {};
}

}  // namespace

std::optional<bool> find_enabled(const Context& context, GLenum name) {
    if (!may_be_capability(context.profile, name)) return std::nullopt;
    if (const std::optional<UnitSwitch> found = find_unit_switch(name)) {
        return context.active_texture < kMaxTextureUnits &&
               has_bit(context.texture_units[context.active_texture].*found->mask, found->index);
    }
    if (const CapabilityRow* row = find_capability(name)) return context.enabled[row->capability + (name - row->name)];
    if (const std::optional<int> array = find_array(context.arrays, name)) {
        return has_bit(context.arrays.bound->enabled, *array);
    }
    if (const auto restart = find_restart_switch(name)) return context.arrays.*restart;
    return std::nullopt;
}

void restore_capabilities(Context& context, const Capabilities& saved, GLbitfield groups) {
    for (const CapabilityRow& row : kCapabilities) {
        if (context.enabled == saved) return;
        if (row.group == 0 || (groups & (row.group | GL_ENABLE_BIT)) == 0) continue;
        for (int i = 0; i < std::max(int(row.count), row.indices); ++i)
            set_capability(context, row, i, saved[row.capability + i]);
    }
}

Error apply_enable(Context& context, GLenum name) noexcept { return set_enabled(context, name, true); }
Error apply_disable(Context& context, GLenum name) noexcept { return set_enabled(context, name, false); }
Error apply_enable_client_state(Context& context, GLenum name) noexcept {
    return set_client_state(context, name, true);
}
Error apply_disable_client_state(Context& context, GLenum name) noexcept {
    return set_client_state(context, name, false);
}

Error apply_enablei(Context& context, GLenum name, GLuint index) noexcept {
    return set_indexed_capability(context, name, index, true);
}
Error apply_disablei(Context& context, GLenum name, GLuint index) noexcept {
    return set_indexed_capability(context, name, index, false);
}

Error validate_is_enabledi(const Context&, GLenum name, GLuint index) { return check_indexed_capability(name, index); }
GLboolean apply_is_enabledi(Context& context, GLenum name, GLuint index) {
    return context.enabled[find_capability(name)->capability + int(index)];
}

GLboolean apply_is_enabled(Context& context, GLenum name) {
    const std::optional<bool> on = find_enabled(context, name);
    if (!on) report(context, kBadCapability);
    return on.value_or(false);
}

}  // namespace rastrum::gl
