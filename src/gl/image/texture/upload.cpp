// Texture images from the application's pixels: GL 2.1 §3.8.1 and §3.8.2.
#include "gl/context.h"
#include "gl/image/format/es_formats.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/image/pixel/modes.h"
#include "gl/image/texture/definition.h"
#include "gl/image/texture/recording.h"

namespace rastrum::gl {
namespace {

GLenum es_format_for(const Context& context, const ClientPixels& pixels, const InternalFormat& format) {
    if (format.blocks) return format.name;
    return es_effective_format(context.profile, format.name, pixels.arguments.format, pixels.arguments.type);
}

Error check_texel_source(const Context& context, const ClientPixels& pixels, const InternalFormat& format) {
    if (const Error error = pixels.check(context.profile)) return error;
    if (context.profile.is_es() && es_format_for(context, pixels, format) == GL_NONE)
        return {GL_INVALID_OPERATION, "format and type do not suit the internal format"};
    if (format.blocks && !can_encode(*format.blocks)) return kCannotEncode;
    const ClientFormat client = pixels.described();
    if (client.kind == PixelKind::stencil) return {GL_INVALID_OPERATION, "a texture cannot be made from stencil alone"};
    if (client.is_integer() != format.is_integer()) return kIntegerMismatch;
    return require(client.has_depth() == format.has_depth(), GL_INVALID_OPERATION,
                   "only one of format and the internal format is depth");
}

void upload_texels(Context& context, const TextureRegion& region, const ClientImage& source) {
    const Box& box = region.box;
    const Transfer transfer = current_transfer(context);
    for (int z = 0; z < box.size.depth; ++z) {
        const PlaneSurfaces surfaces = region.image().surfaces(box.z + z, source.format().has_stencil());
        const Planes target = overwrite_planes(context.renderer(), surfaces, box.area());
        layer_of(source, region.texture->target, z).unpack(transfer, target, box.size.width, box.size.height);
    }
}

Error define_from_pixels(Context& context, const ImageRequest& request, ClientPixels pixels) {
    const InternalFormat* format = nullptr;
    if (const Error error = check_image(context, request, GL_INVALID_VALUE, format)) return error;
    if (format->name == kEtc1Format) return kEtc1FromPixels;
    if (is_proxy(request)) pixels = pixels.without_data();
    if (const Error error = check_texel_source(context, pixels, *format)) return error;
    if (is_proxy(request)) {
        answer_proxy(context, request, *format);
        return {};
    }

    if (const Error error = check_mutable(context, request)) return error;
    if (context.profile.is_es()) format = find_texture_format(es_format_for(context, pixels, *format));
    const TextureRegion region = specify_image(context, request, *format);
    const ClientImage source = pixels.for_reading();
    if (source) upload_texels(context, region, source);
    if (source || region.texture->parameters().generates_mipmaps) finish_texels(context, region);
    return {};
}

Error update_from_pixels(Context& context, const RegionRequest& request, const ClientPixels& pixels) {
    TextureRegion region;
    if (const Error error = find_region(context, request, region)) return error;
    if (const Error error = check_texel_source(context, pixels, *region.image().format)) return error;
    if (const ClientImage source = pixels.for_reading()) {
        upload_texels(context, region, source);
        finish_texels(context, region);
    }
    return {};
}

Error tex_image(Context& context, const ImageRequest& request, const PixelArguments& arguments) {
    return define_from_pixels(context, request, pixels_to_unpack(context, arguments, request.size, request.dimensions));
}

void record_tex_image(Context& context, const ImageRequest& request, const PixelArguments& arguments) {
    record_definition(context, request, pixels_to_unpack(context, arguments, request.size, request.dimensions),
                      define_from_pixels);
}

Error tex_sub_image(Context& context, const RegionRequest& request, const PixelArguments& arguments) {
    return update_from_pixels(context, request,
                              pixels_to_unpack(context, arguments, request.box.size, request.dimensions));
}

void record_tex_sub_image(Context& context, const RegionRequest& request, const PixelArguments& arguments) {
    record_update(context, request, pixels_to_unpack(context, arguments, request.box.size, request.dimensions),
                  update_from_pixels);
}

}  // namespace

Error apply_tex_image_1d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                         GLint border, GLenum format, GLenum type, const void* pixels) {
    return tex_image(context, {1, target, level, GLenum(internal_format), {width}, border}, {format, type, pixels});
}

void compile_tex_image_1d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                          GLint border, GLenum format, GLenum type, const void* pixels) {
    record_tex_image(context, {1, target, level, GLenum(internal_format), {width}, border}, {format, type, pixels});
}

Error apply_tex_image_2d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                         GLsizei height, GLint border, GLenum format, GLenum type, const void* pixels) {
    return tex_image(context, {2, target, level, GLenum(internal_format), {width, height}, border},
                     {format, type, pixels});
}

void compile_tex_image_2d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                          GLsizei height, GLint border, GLenum format, GLenum type, const void* pixels) {
    record_tex_image(context, {2, target, level, GLenum(internal_format), {width, height}, border},
                     {format, type, pixels});
}

Error apply_tex_image_3d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                         GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels) {
    return tex_image(context, {3, target, level, GLenum(internal_format), {width, height, depth}, border},
                     {format, type, pixels});
}

void compile_tex_image_3d(Context& context, GLenum target, GLint level, GLint internal_format, GLsizei width,
                          GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels) {
    record_tex_image(context, {3, target, level, GLenum(internal_format), {width, height, depth}, border},
                     {format, type, pixels});
}

Error apply_tex_sub_image_1d(Context& context, GLenum target, GLint level, GLint x, GLsizei width, GLenum format,
                             GLenum type, const void* pixels) {
    return tex_sub_image(context, {1, target, level, {x, 0, 0, {width}}}, {format, type, pixels});
}

void compile_tex_sub_image_1d(Context& context, GLenum target, GLint level, GLint x, GLsizei width, GLenum format,
                              GLenum type, const void* pixels) {
    record_tex_sub_image(context, {1, target, level, {x, 0, 0, {width}}}, {format, type, pixels});
}

Error apply_tex_sub_image_2d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                             GLsizei height, GLenum format, GLenum type, const void* pixels) {
    return tex_sub_image(context, {2, target, level, {x, y, 0, {width, height}}}, {format, type, pixels});
}

void compile_tex_sub_image_2d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                              GLsizei height, GLenum format, GLenum type, const void* pixels) {
    record_tex_sub_image(context, {2, target, level, {x, y, 0, {width, height}}}, {format, type, pixels});
}

Error apply_tex_sub_image_3d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                             GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels) {
    return tex_sub_image(context, {3, target, level, {x, y, z, {width, height, depth}}}, {format, type, pixels});
}

void compile_tex_sub_image_3d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                              GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels) {
    record_tex_sub_image(context, {3, target, level, {x, y, z, {width, height, depth}}}, {format, type, pixels});
}

}  // namespace rastrum::gl
