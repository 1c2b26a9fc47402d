#include <algorithm>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/fixed/keys.h"
#include "gl/fixed/lighting.h"

namespace rastrum::gl {
namespace {

constexpr Vec3 kNoAttenuation{1, 0, 0};

TexGenMode texgen_mode(GLenum mode) {
    switch (mode) {
        case GL_OBJECT_LINEAR: return TexGenMode::object_linear;
        case GL_EYE_LINEAR: return TexGenMode::eye_linear;
        case GL_SPHERE_MAP: return TexGenMode::sphere_map;
        case GL_REFLECTION_MAP: return TexGenMode::reflection_map;
        default: return TexGenMode::normal_map;
    }
}

TexCoordKey make_tex_coord_key(const Context& context, int index) {
    const TextureUnit& unit = context.texture_units[index];
    TexCoordKey key;
    for_each_bit(unit.enabled_texgens, [&](int i) { key.texgens[i] = texgen_mode(unit.texgens[i].mode); });
    key.transformed = context.matrices.texture[index].top != kIdentity;
    return key;
}

void add_lighting(const Context& context, VertexKey& key) {
    const LightingState& lighting = context.lighting;
    key.lighting = true;
    key.local_viewer = lighting.local_viewer;
    key.separate_specular = lighting.color_control == GL_SEPARATE_SPECULAR_COLOR;
    key.tracked_materials = tracked_materials(context);
    key.varying_materials = context.varying_materials & ~key.tracked_materials;
    for_each_bit(context.enabled.mask(Capability::light0, kMaxLights), [&](int i) {
        const Light& light = lighting.lights[i];
        const bool positional = light.position[3] != 0;
        key.lights[i] = {true, positional, positional && light.attenuation != kNoAttenuation, light.spot_cutoff != 180};
    });
}

bool uses_normal(const VertexKey& key) {
    bool used = key.lighting;
    for (const TexCoordKey& unit : key.tex_coords) {
        for (const TexGenMode mode : unit.texgens) used |= mode >= TexGenMode::sphere_map;
    }
    return used;
}

}  // namespace

bool points_fade(const Context& context, int samples) {
    const PointState& point = context.point;
    return samples > 1 && context.enabled[Capability::multisample] &&
           (point.attenuation != kNoAttenuation || std::min(point.size, point.max_size) < point.fade_threshold);
}

VertexKey make_vertex_key(const Context& context, Purpose purpose, const FramebufferInfo& framebuffer,
                          const VaryingMasks& outputs) {
    VertexKey key;
    key.in_clip_space = purpose == Purpose::pixel_rectangle;
    if (key.in_clip_space) return key;
    key.outputs = outputs;
    key.clip_planes = context.enabled.mask(Capability::clip_plane0, kMaxClipPlanes);
    key.fog_coordinate = outputs[kFogSlot] != 0 && context.fog.source == GL_FOG_COORD;
    key.point_size_array = context.profile.is_es1() && has_bit(context.arrays.bound->enabled, kPointSize);
    key.sizes_points =
        key.point_size_array || context.point.attenuation != kNoAttenuation || has_bit(outputs[kFogSlot], 1);
    key.edge_flags = context.polygon.modes != std::array<GLenum, 2>{GL_FILL, GL_FILL};
    const bool colored = (outputs[kColorSlot] | outputs[kSecondaryColorSlot]) != 0;
    key.clamps_colors = colored && clamps_vertex_color(context, framebuffer);
    if (colored && context.enabled[Capability::lighting]) add_lighting(context, key);
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        if (outputs[kTexCoordSlot0 + i] != 0) key.tex_coords[i] = make_tex_coord_key(context, i);
    }
    key.normalizes = context.enabled[Capability::normalize] && uses_normal(key);
    return key;
}

}  // namespace rastrum::gl
