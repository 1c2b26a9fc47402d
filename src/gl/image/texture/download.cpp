// Reading texture images back: GL 2.1 §6.1.4.
#include <cstring>

#include "gl/context.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/image/texture/definition.h"

namespace rastrum::gl {
namespace {

Error check_readable_level(const std::optional<ImageTarget>& target, GLint level) {
    return !target || target->proxy || !traits(target->target).is_sampled() ? kBadTextureTarget
                                                                            : check_level(target->target, level);
}

Error check_texel_target(const Context& context, const ClientPixels& pixels, const InternalFormat* format) {
    if (const Error error = pixels.check(context.profile)) return error;
    const ClientFormat client = pixels.described();
    if (client.kind == PixelKind::color_index || client.kind == PixelKind::stencil)
        return {GL_INVALID_ENUM, "a texture cannot be read as indices"};
    if (format && client.is_integer() != format->is_integer()) return kIntegerMismatch;
    return require(
        !format || (client.has_depth() == format->has_depth() && client.has_stencil() <= format->has_stencil()),
        GL_INVALID_OPERATION, "the texture does not hold what format asks for");
}

void download_texels(Context& context, TextureTarget kind, const TextureImage& image, const ClientImage& target) {
    for (int z = 0; z < image.size.depth; ++z) {
        const PlaneSurfaces surfaces = image.surfaces(z, target.format().has_stencil());
        Planes source = read_planes(context.renderer(), surfaces, image.values->bounds());
        source.values.format = without_aliases(source.values.format);
        layer_of(target, kind, z)
            .pack(Transfer(), source, image.size.width, image.size.height, ClientImage::Luminance::red);
    }
}

}  // namespace

Error apply_get_tex_image(Context& context, GLenum target_name, GLint level, GLenum format, GLenum type, void* data) {
    const std::optional<ImageTarget> found = find_image_target(target_name);
    if (const Error error = check_readable_level(found, level)) return error;
    const ImageTarget target = found.value_or(ImageTarget{});
    const TextureImage& image = bound_texture(context, target).image(target.face, level);
    const ClientPixels pixels = pixels_to_pack(
        context, {format, type, data}, traits(target.target).exchanged(image.size), traits(target.target).dimensions);
    if (const Error error = check_texel_target(context, pixels, image.format)) return error;
    if (const ClientImage destination = pixels.for_writing(context))
        download_texels(context, target.target, image, destination);
    return {};
}

Error apply_get_compressed_tex_image(Context& context, GLenum target_name, GLint level, void* data) {
    const std::optional<ImageTarget> found = find_image_target(target_name);
    if (const Error error = check_readable_level(found, level)) return error;
    const ImageTarget target = found.value_or(ImageTarget{});
    const TextureImage& image = bound_texture(context, target).image(target.face, level);
    if (!image.format || !image.format->blocks) return {GL_INVALID_OPERATION, "the image is not compressed"};
    const ClientPixels bytes = array_to_pack(context, GL_UNSIGNED_BYTE, GLsizei(image.blocks.size()), data);
    if (const Error error = bytes.check()) return error;
    if (const ClientImage destination = bytes.for_writing(context))
        std::memcpy(destination.data(), image.blocks.data(), image.blocks.size());
    return {};
}

}  // namespace rastrum::gl
