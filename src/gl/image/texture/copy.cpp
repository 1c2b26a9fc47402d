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

// Texels whose pixels are outside the framebuffer stay as they are.
void copy_texels(Context& context, const ReadSource& source, const TextureRegion& region, int x, int y) {
    const Box& box = region.box;
    const Rect area = intersect(Rect::from_size(x, y, box.size.width, box.size.height), source.bounds);
    if (!area.empty()) {
        const Rect target = Rect::from_size(box.x + (area.x0 - x), box.y + (area.y0 - y), area.width(), area.height());
        source.copy(context, current_transfer(context), area, region.image().surfaces(box.z, true), target);
    }
    finish_texels(context, region);
}

Error copy_tex_image(Context& context, const ImageRequest& request, int x, int y) {
    if (is_proxy(request)) return kBadTextureTarget;
    const InternalFormat* format = nullptr;
    if (const Error error = check_image(request, GL_INVALID_ENUM, format)) return error;
    if (request.internal_format <= 4) return {GL_INVALID_ENUM, "internalformat cannot be a number of components"};
    ReadSource source;
    if (const Error error = find_read_source(context, kind_copied_into(*format), source)) return error;
    copy_texels(context, source, specify_image(context, request, *format), x, y);
    return {};
}

Error copy_tex_sub_image(Context& context, const RegionRequest& request, int x, int y) {
    TextureRegion region;
    if (const Error error = find_region(context, request, region)) return error;
    ReadSource source;
    if (const Error error = find_read_source(context, kind_copied_into(*region.image().format), source)) return error;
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
