#include "gl/image/texture/definition.h"

#include <vector>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/texture/downsample.h"

namespace rastrum::gl {
namespace {

constexpr Error kNegativeTextureSize{GL_INVALID_VALUE, "the size is negative"};

ImageTarget target_of(const ImageRequest& request) { return find_image_target(request.target).value_or(ImageTarget{}); }

bool is_within_limits(const ImageRequest& request) {
    const TargetTraits& target = traits(target_of(request).target);
    const Extent border = target.border_extent(request.border);
    const int limit = target.max_size >> request.level;
    return request.size.width - 2 * border.width <= limit && request.size.height - 2 * border.height <= limit &&
           request.size.depth - 2 * border.depth <= limit;
}

// All the faces of a texture lie in one block, and a row may be padded by up to two cache lines.
bool fits_in_memory(const ImageRequest& request, const InternalFormat& format) {
    const size_t pitch = size_t(request.size.width) * format.storage.bytes + 2 * Memory::kAlignment;
    return pitch * request.size.height * request.size.depth * traits(target_of(request).target).faces <=
           Memory::kMaxSize;
}

Error check_image_size(const ImageRequest& request, const ImageTarget& target) {
    const Extent& size = request.size;
    if (request.border != 0 && (request.border != 1 || target.target == TextureTarget::rectangle))
        return {GL_INVALID_VALUE, "the target cannot have that border"};
    if (size.negative()) return kNegativeTextureSize;
    const Extent border = traits(target.target).border_extent(request.border);
    if (size.width < 2 * border.width || size.height < 2 * border.height || size.depth < 2 * border.depth)
        return {GL_INVALID_VALUE, "the size must include the border"};
    if (target.target == TextureTarget::cube_map && size.width != size.height)
        return {GL_INVALID_VALUE, "the faces of a cube map must be square"};
    return require(target.proxy || is_within_limits(request), GL_INVALID_VALUE, "the image is too large");
}

Error check_format_suits_target(const InternalFormat& format, TextureTarget target, int border) {
    if (format.has_depth() && target == TextureTarget::texture_3d)
        return {GL_INVALID_OPERATION, "a 3D texture cannot hold depth"};
    if (format.blocks && target != TextureTarget::cube_map && target != TextureTarget::texture_2d)
        return {GL_INVALID_ENUM, "only 2D and cube map textures can be compressed"};
    return require(!format.blocks || border == 0, GL_INVALID_OPERATION, "a compressed image cannot have a border");
}

bool is_span_inside(int offset, int length, int size, int border) {
    return offset >= -border && int64_t{offset} + length <= size - border;
}

bool is_span_of_blocks(int offset, int length, int size) {
    return offset % kBlockSize == 0 && (length % kBlockSize == 0 || offset + length == size);
}

Error check_box(const Box& box, const TextureImage& image, const Extent& border) {
    if (!is_span_inside(box.x, box.size.width, image.size.width, border.width) ||
        !is_span_inside(box.y, box.size.height, image.size.height, border.height) ||
        !is_span_inside(box.z, box.size.depth, image.size.depth, border.depth))
        return {GL_INVALID_VALUE, "the region is not inside the image"};
    const bool whole_blocks = is_span_of_blocks(box.x, box.size.width, image.size.width) &&
                              is_span_of_blocks(box.y, box.size.height, image.size.height);
    return require(!image.format->blocks || whole_blocks, GL_INVALID_OPERATION, "the region splits compressed blocks");
}

// Makes the texels of a compressed region what its blocks say, after making the blocks from them if asked.
void match_texels_to_blocks(Context& context, const TextureRegion& region, bool encode) {
    const TextureImage& image = region.image();
    const std::optional<BlockFormat> kind = image.format->blocks;
    const Box& box = region.box;
    if (!kind || box.size.empty()) return;
    const engine::PixelRows texels = context.renderer().write({image.values}, box.area()).from(box.x, box.y);
    if (encode) encode_blocks(*kind, texels, blocks_of(region), box.size.width, box.size.height);
    decode_blocks(*kind, blocks_of(region), texels, box.size.width, box.size.height);
}

void follow_generate_mipmap(Context& context, const TextureRegion& region) {
    const TextureParameters& parameters = region.texture->parameters();
    if (parameters.generates_mipmaps && region.level == parameters.base_level)
        generate_mipmaps(context, *region.texture, region.face);
}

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

}  // namespace

bool is_proxy(const ImageRequest& request) { return target_of(request).proxy; }

Error check_image(const ImageRequest& request, GLenum unknown_format_code, const InternalFormat*& format) {
    const std::optional<ImageTarget> target = find_image_target(request.target);
    if (!target || traits(target->target).dimensions != request.dimensions) return kBadTextureTarget;
    if (const Error error = check_level(target->target, request.level)) return error;
    if (const Error error = check_image_size(request, *target)) return error;
    format = find_texture_format(request.internal_format);
    if (!format) return {unknown_format_code, "internalformat is not a texture format"};
    return check_format_suits_target(*format, target->target, request.border);
}

void answer_proxy(Context& context, const ImageRequest& request, const InternalFormat& format) {
    const bool fits = is_within_limits(request) && fits_in_memory(request, format);
    bound_texture(context, target_of(request))
        .describe(request.level, fits ? TextureImage{{&format, request.size}, request.border} : TextureImage{});
}

TextureRegion specify_image(Context& context, const ImageRequest& request, const InternalFormat& format) {
    const ImageTarget target = target_of(request);
    TextureObject& texture = bound_texture(context, target);
    texture.specify(context, target.face, request.level, format, request.size, request.border);
    return {&texture, target.face, request.level, {.size = request.size}};
}

Error find_region(const Context& context, const RegionRequest& request, TextureRegion& region) {
    const std::optional<ImageTarget> target = find_image_target(request.target);
    if (!target || target->proxy || traits(target->target).dimensions != request.dimensions) return kBadTextureTarget;
    if (const Error error = check_level(target->target, request.level)) return error;
    const Box& box = request.box;
    if (box.size.negative()) return kNegativeTextureSize;
    TextureObject& texture = bound_texture(context, *target);
    const TextureImage& image = texture.image(target->face, request.level);
    if (!image.format) return {GL_INVALID_OPERATION, "the level has no image"};
    const Extent border = traits(target->target).border_extent(image.border);
    if (const Error error = check_box(box, image, border)) return error;
    region = {&texture,
              target->face,
              request.level,
              {box.x + border.width, box.y + border.height, box.z + border.depth, box.size}};
    return {};
}

BlockRows blocks_of(const TextureRegion& region) {
    TextureImage& image = region.image();
    const BlockFormat kind = image.format->blocks.value_or(BlockFormat{});
    const size_t offset = block_image_bytes(kind, image.size.width, region.box.y) + block_row_bytes(kind, region.box.x);
    return {image.blocks.data() + offset, block_row_bytes(kind, image.size.width)};
}

void finish_texels(Context& context, const TextureRegion& region) {
    match_texels_to_blocks(context, region, true);
    follow_generate_mipmap(context, region);
}

void finish_blocks(Context& context, const TextureRegion& region) {
    match_texels_to_blocks(context, region, false);
    follow_generate_mipmap(context, region);
}

// Levels are compressed only once all are made, so that none is made from another's losses.
void generate_mipmaps(Context& context, TextureObject& texture, int face) {
    const int first = texture.parameters().base_level;
    const TextureImage& stored = texture.image(face, first);
    const TextureImage base{{stored.format, stored.size}, stored.border};
    if (!base.format || texture.mipmap_size(base, first) != base.size) return;
    const int last = texture.last_mipmap_level(base);
    for (int level = first + 1; level <= last; ++level) {
        texture.specify(context, face, level, *base.format, texture.mipmap_size(base, level), base.border);
        downsample_level(context, texture, face, level);
    }
    for (int level = first + 1; level <= last; ++level)
        match_texels_to_blocks(context, {&texture, face, level, {.size = texture.mipmap_size(base, level)}}, true);
}

Error apply_generate_mipmap(Context& context, GLenum target_name) {
    const std::optional<TextureTarget> target = find_texture_target(target_name);
    if (!target || traits(*target).levels == 1) return kBadTextureTarget;
    TextureObject& texture = bound_texture(context, *target);
    if (*target == TextureTarget::cube_map && !texture.has_complete_base())
        return {GL_INVALID_OPERATION, "the faces of the cube map are not alike"};
    for (int face = 0; face < traits(*target).faces; ++face) generate_mipmaps(context, texture, face);
    return {};
}

}  // namespace rastrum::gl
