// Mipmap generation: GL 3.3 §3.8.11.
#include <vector>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/texture/definition.h"
#include "gl/image/texture/downsample.h"

namespace rastrum::gl {
namespace {

std::vector<engine::PixelRows> rows_of_layers(engine::Renderer& renderer, decltype(&engine::Renderer::read) access,
                                              const TextureImage& image) {
    std::vector<engine::PixelRows> layers(image.size.depth);
    for (int z = 0; z < image.size.depth; ++z)
        layers[z] = (renderer.*access)({image.values, z}, image.values->bounds());
    return layers;
}

void downsample_level(Context& context, TextureObject& texture, int face, int level) {
    const TextureImage &source = texture.image(face, level - 1), &target = texture.image(face, level);
    const auto from = rows_of_layers(context.renderer(), &engine::Renderer::read, source);
    const auto to = rows_of_layers(context.renderer(), &engine::Renderer::overwrite, target);
    downsample({from, source.size}, {to, target.size}, traits(texture.target).border_extent(source.border));
}

bool can_generate_mipmaps(const Profile& profile, const InternalFormat& format) {
    if (format.is_integer() || format.has_stencil() || (format.blocks && !can_encode(*format.blocks))) return false;
    return profile.is_desktop() || (format.has_color() && (format.is_legacy() || format.is_renderable(profile)));
}

}  // namespace

// Levels are compressed only once all are made, so that none is made from another's losses.
void generate_mipmaps(Context& context, TextureObject& texture, int face) {
    const int first = texture.base_level();
    const TextureImage& stored = texture.image(face, first);
    const TextureImage base{{stored.format, stored.size}, stored.border};
    if (!base.format || base.format->is_integer() || texture.mipmap_size(base, first) != base.size) return;
    const int last = texture.last_mipmap_level(base);
    for (int level = first + 1; level <= last; ++level) {
        texture.specify(context, face, level, *base.format, texture.mipmap_size(base, level), base.border);
        downsample_level(context, texture, face, level);
    }
    for (int level = first + 1; level <= last; ++level)
        match_texels_to_blocks(context, {&texture, face, level, {.size = texture.mipmap_size(base, level)}}, true);
}

Error apply_generate_mipmap(Context& context, GLenum target_name) {
    const std::optional<TextureTarget> target = find_texture_target(context.profile, target_name);
    if (!target || traits(*target).levels == 1) return kBadTextureTarget;
    TextureObject& texture = bound_texture(context, *target);
    if (*target == TextureTarget::cube_map && !texture.has_complete_base())
        return {GL_INVALID_OPERATION, "the faces of the cube map are not alike"};
    const InternalFormat* format = texture.image(0, texture.base_level()).format;
    if (format && !can_generate_mipmaps(context.profile, *format))
        return {GL_INVALID_OPERATION, "mipmaps of this format cannot be generated"};
    for (int face = 0; face < traits(*target).faces; ++face) generate_mipmaps(context, texture, face);
    return {};
}

}  // namespace rastrum::gl
