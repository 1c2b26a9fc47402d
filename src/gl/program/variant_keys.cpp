#include "gl/program/variant_keys.h"

#include "gl/context.h"
#include "gl/draw/color_clamp.h"

namespace rastrum::gl {

VariantKey vertex_variant_key(const Context& context, const FramebufferInfo& framebuffer) {
    return {.clamps_colors = clamps_vertex_color(context, framebuffer),
            .clip_planes = uint8_t(context.enabled.mask(Capability::clip_plane0, kMaxClipPlanes)),
            .sizes_points = context.enabled[Capability::program_point_size] || context.profile.is_es(),
            .edge_flags =
                context.profile.is_compatibility() && context.polygon.modes != std::array<GLenum, 2>{GL_FILL, GL_FILL}};
}

VariantKey fragment_variant_key(const Context& context, const FramebufferInfo& framebuffer, bool after_shader,
                                const PixelRectangle* rectangle) {
    VariantKey key;
    key.clamps_colors = clamps_fragment_color(context, framebuffer);
    key.broadcasts_color = framebuffer.first_is_doubled;
    if (rectangle) {
        key.in_rectangle = true;
        note_rectangle(key, *rectangle);
        return key;
    }
    key.flat = context.lighting.shade_model == GL_FLAT;
    key.two_sided = colors_are_two_sided(context, after_shader);
    key.sprites_from_top = context.point.sprite_origin == GL_UPPER_LEFT;
    if (context.enabled[Capability::point_sprite]) key.replaced_coordinates = context.point.replaced_coordinates;
    return key;
}

}  // namespace rastrum::gl
