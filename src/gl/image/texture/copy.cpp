// Texture images from the framebuffer: GL 2.1 §3.8.2.
#include "gl/context.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/pixel/modes.h"
#include "gl/image/texture/definition.h"

namespace rastrum::gl {
namespace {

PixelKind kind_copied_into(const InternalFormat& format) {
    if (format.has_stencil()) return PixelKind::depth_stencil;
    return format.has_depth() ? PixelKind::depth : PixelKind::color;
}

// OpenGL ES 3.0 §3.8.5: a copy can drop components, but neither add any nor change their kind.
bool es_can_copy(const Format& buffer, const InternalFormat& format) {
    for (int c = 0; c < (format.is_legacy() ? 1 : 3); ++c)
        if (format.storage.channels[c].bits > 0 && buffer.channels[c].bits == 0) return false;
    if (format.storage.channels[3].bits > 0 && buffer.channels[3].bits == 0) return false;
    return format.has_color() && !format.blocks && buffer.type == format.storage.type;
}

Error find_copy_source(Context& context, const InternalFormat& format, ReadSource& source) {
    if (const Error error = find_read_source(context, kind_copied_into(format), source)) return error;
    if (format.blocks && !can_encode(*format.blocks)) return kCannotEncode;
    const Format& buffer = source.surfaces.values.image->format();
    if (buffer.is_integer() != format.is_integer()) return kIntegerMismatch;
    return require(context.profile.is_desktop() || es_can_copy(buffer, format), GL_INVALID_OPERATION,
                   "the read buffer does not suit the internal format");
}

// Texels whose pixels are outside the framebuffer stay as they are. Each layer takes the next rows.
void copy_texels(Context& context, const ReadSource& source, const TextureRegion& region, int x, int y) {
    const Box& box = region.box;
    const Rect rows = Rect::from_size(x, y, box.size.width, box.size.height * box.size.depth);
    for (int z = 0; z < box.size.depth && z < int64_t{rows.y1} - y; ++z) {
        const Rect area = intersect(Rect::from_size(x, y + z, box.size.width, box.size.height), source.bounds);
        if (area.empty()) continue;
        const Rect target =
            Rect::from_size(box.x + (area.x0 - x), box.y + (area.y0 - y - z), area.width(), area.height());
        source.copy(context, current_transfer(context), area, region.image().surfaces(box.z + z, true), target);
    }
    finish_texels(context, region);
}

Error copy_tex_image(Context& context, const ImageRequest& request, int x, int y) {
    if (is_proxy(request)) return kBadTextureTarget;
    const InternalFormat* format = nullptr;
    if (const Error error = check_image(context, request, GL_INVALID_ENUM, format)) return error;
    if (format->name == kEtc1Format) return {GL_INVALID_ENUM, kEtc1FromPixels.message};
    if (request.internal_format <= 4) return {GL_INVALID_ENUM, "internalformat cannot be a number of components"};
    if (const Error error = check_mutable(context, request)) return error;
    ReadSource source;
    if (const Error error = find_copy_source(context, *format, source)) return error;
    copy_texels(context, source, specify_image(context, request, *format), x, y);
    return {};
}

Error copy_tex_sub_image(Context& context, const RegionRequest& request, int x, int y) {
    TextureRegion region;
    if (const Error error = find_region(context, request, region)) return error;
    ReadSource source;
    if (const Error error = find_copy_source(context, *region.image().format, source)) return error;
    copy_texels(context, source, region, x, y);
    return {};
}

}  // namespace

Error apply_copy_tex_image_1d(Context& context, GLenum target, GLint level, GLenum internal_format, GLint x, GLint y,
                              GLsizei width, GLint border) {
    return copy_tex_image(context, {1, target, level, internal_format, {width}, border}, x, y);
}

Error apply_copy_tex_image_2d(Context& context, GLenum target, GLint level, GLenum internal_format, GLint x, GLint y,
                              GLsizei width, GLsizei height, GLint border) {
    return copy_tex_image(context, {2, target, level, internal_format, {width, height}, border}, x, y);
}

Error apply_copy_tex_sub_image_1d(Context& context, GLenum target, GLint level, GLint x_offset, GLint x, GLint y,
                                  GLsizei width) {
    return copy_tex_sub_image(context, {1, target, level, {x_offset, 0, 0, {width}}}, x, y);
}

Error apply_copy_tex_sub_image_2d(Context& context, GLenum target, GLint level, GLint x_offset, GLint y_offset, GLint x,
                                  GLint y, GLsizei width, GLsizei height) {
    return copy_tex_sub_image(context, {2, target, level, {x_offset, y_offset, 0, {width, height}}}, x, y);
}

Error apply_copy_tex_sub_image_3d(Context& context, GLenum target, GLint level, GLint x_offset, GLint y_offset,
                                  GLint z_offset, GLint x, GLint y, GLsizei width, GLsizei height) {
    return copy_tex_sub_image(context, {3, target, level, {x_offset, y_offset, z_offset, {width, height}}}, x, y);
}

}  // namespace rastrum::gl
