// Texture images that arrive compressed: GL 2.1 §3.8.3.
#include <cstring>

#include "gl/context.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/image/texture/definition.h"
#include "gl/image/texture/paletted.h"
#include "gl/image/texture/recording.h"

namespace rastrum::gl {
namespace {

constexpr Error kNotCompressedFormat{GL_INVALID_ENUM, "the format is not a specific compressed format"};

Error check_block_source(const ClientPixels& bytes, BlockFormat kind, const Extent& size) {
    if (size_t(bytes.size.width) != block_image_bytes(kind, size.width, size.height) * size.depth)
        return {GL_INVALID_VALUE, "imageSize does not fit the format and size"};
    return bytes.check();
}

void upload_blocks(Context& context, const TextureRegion& region, BlockFormat kind, const ClientPixels& bytes) {
    const ClientImage source = bytes.for_reading();
    if (!source) return;
    const size_t row_bytes = block_row_bytes(kind, region.box.size.width);
    const std::byte* next = source.data();
    for (int z = 0; z < region.box.size.depth; ++z) {
        const BlockRows target = blocks_of(region, z);
        for (int row = 0; row * kBlockSize < region.box.size.height; ++row, next += row_bytes)
            std::memcpy(target.data + row * target.pitch, next, row_bytes);
    }
    finish_blocks(context, region);
}

Error define_from_blocks(Context& context, const ImageRequest& request, const ClientPixels& bytes) {
    const InternalFormat* format = nullptr;
    if (const Error error = check_image(context, request, GL_INVALID_ENUM, format)) return error;
    const std::optional<BlockFormat> kind = format->blocks;
    if (!kind) return kNotCompressedFormat;
    if (is_proxy(request)) {
        answer_proxy(context, request, *format);
        return {};
    }
    if (const Error error = check_block_source(bytes, *kind, request.size)) return error;
    if (const Error error = check_mutable(context, request)) return error;
    upload_blocks(context, specify_image(context, request, *format), *kind, bytes);
    return {};
}

Error update_from_blocks(Context& context, const RegionRequest& request, GLenum format_name,
                         const ClientPixels& bytes) {
    const InternalFormat* format = find_texture_format(context.profile, format_name);
    const std::optional<BlockFormat> kind = format ? format->blocks : std::nullopt;
    if (!kind) return kNotCompressedFormat;
    TextureRegion region;
    if (const Error error = find_region(context, request, region)) return error;
    if (region.image().format != format) return {GL_INVALID_OPERATION, "format is not the image's"};
    if (format->name == kEtc1Format) return {GL_INVALID_OPERATION, "an ETC1 image can only be replaced whole"};
    if (const Error error = check_block_source(bytes, *kind, request.box.size)) return error;
    upload_blocks(context, region, *kind, bytes);
    return {};
}

Error compressed_tex_image(Context& context, const ImageRequest& request, GLsizei bytes, const void* data) {
    if (is_paletted(context, request.internal_format)) return define_paletted_images(context, request, bytes, data);
    return define_from_blocks(context, request, array_to_unpack(context, GL_UNSIGNED_BYTE, bytes, data));
}

void record_compressed_tex_image(Context& context, const ImageRequest& request, GLsizei bytes, const void* data) {
    record_definition(context, request, array_to_unpack(context, GL_UNSIGNED_BYTE, bytes, data), define_from_blocks);
}

Error compressed_tex_sub_image(Context& context, const RegionRequest& request, GLenum format, GLsizei bytes,
                               const void* data) {
    if (is_paletted(context, format)) return {GL_INVALID_OPERATION, "a paletted image can only be replaced whole"};
    return update_from_blocks(context, request, format, array_to_unpack(context, GL_UNSIGNED_BYTE, bytes, data));
}

void record_compressed_tex_sub_image(Context& context, const RegionRequest& request, GLenum format, GLsizei bytes,
                                     const void* data) {
    record_update(context, request, array_to_unpack(context, GL_UNSIGNED_BYTE, bytes, data),
                  [format](Context& caller, const RegionRequest& recorded, const ClientPixels& copy) {
                      return update_from_blocks(caller, recorded, format, copy);
                  });
}

}  // namespace

Error apply_compressed_tex_image_1d(Context& context, GLenum target, GLint level, GLenum internal_format, GLsizei width,
                                    GLint border, GLsizei bytes, const void* data) {
    return compressed_tex_image(context, {1, target, level, internal_format, {width}, border}, bytes, data);
}

void compile_compressed_tex_image_1d(Context& context, GLenum target, GLint level, GLenum internal_format,
                                     GLsizei width, GLint border, GLsizei bytes, const void* data) {
    record_compressed_tex_image(context, {1, target, level, internal_format, {width}, border}, bytes, data);
}

Error apply_compressed_tex_image_2d(Context& context, GLenum target, GLint level, GLenum internal_format, GLsizei width,
                                    GLsizei height, GLint border, GLsizei bytes, const void* data) {
    return compressed_tex_image(context, {2, target, level, internal_format, {width, height}, border}, bytes, data);
}

void compile_compressed_tex_image_2d(Context& context, GLenum target, GLint level, GLenum internal_format,
                                     GLsizei width, GLsizei height, GLint border, GLsizei bytes, const void* data) {
    record_compressed_tex_image(context, {2, target, level, internal_format, {width, height}, border}, bytes, data);
}

Error apply_compressed_tex_image_3d(Context& context, GLenum target, GLint level, GLenum internal_format, GLsizei width,
                                    GLsizei height, GLsizei depth, GLint border, GLsizei bytes, const void* data) {
    return compressed_tex_image(context, {3, target, level, internal_format, {width, height, depth}, border}, bytes,
                                data);
}

void compile_compressed_tex_image_3d(Context& context, GLenum target, GLint level, GLenum internal_format,
                                     GLsizei width, GLsizei height, GLsizei depth, GLint border, GLsizei bytes,
                                     const void* data) {
    record_compressed_tex_image(context, {3, target, level, internal_format, {width, height, depth}, border}, bytes,
                                data);
}

Error apply_compressed_tex_sub_image_1d(Context& context, GLenum target, GLint level, GLint x, GLsizei width,
                                        GLenum format, GLsizei bytes, const void* data) {
    return compressed_tex_sub_image(context, {1, target, level, {x, 0, 0, {width}}}, format, bytes, data);
}

void compile_compressed_tex_sub_image_1d(Context& context, GLenum target, GLint level, GLint x, GLsizei width,
                                         GLenum format, GLsizei bytes, const void* data) {
    record_compressed_tex_sub_image(context, {1, target, level, {x, 0, 0, {width}}}, format, bytes, data);
}

Error apply_compressed_tex_sub_image_2d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                        GLsizei height, GLenum format, GLsizei bytes, const void* data) {
    return compressed_tex_sub_image(context, {2, target, level, {x, y, 0, {width, height}}}, format, bytes, data);
}

void compile_compressed_tex_sub_image_2d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                         GLsizei height, GLenum format, GLsizei bytes, const void* data) {
    record_compressed_tex_sub_image(context, {2, target, level, {x, y, 0, {width, height}}}, format, bytes, data);
}

Error apply_compressed_tex_sub_image_3d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z,
                                        GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei bytes,
                                        const void* data) {
    return compressed_tex_sub_image(context, {3, target, level, {x, y, z, {width, height, depth}}}, format, bytes,
                                    data);
}

void compile_compressed_tex_sub_image_3d(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z,
                                         GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei bytes,
                                         const void* data) {
    record_compressed_tex_sub_image(context, {3, target, level, {x, y, z, {width, height, depth}}}, format, bytes,
                                    data);
}

}  // namespace rastrum::gl
