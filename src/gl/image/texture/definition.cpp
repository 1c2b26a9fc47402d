#include "gl/image/texture/definition.h"

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

constexpr Error kNegativeTextureSize{GL_INVALID_VALUE, "the size is negative"};

ImageTarget target_of(const ImageRequest& request) { return find_image_target(request.target).value_or(ImageTarget{}); }

Extent stored_size(const ImageRequest& request) { return traits(target_of(request).target).exchanged(request.size); }

bool is_allowed_size(const ImageRequest& request) {
    const TextureTarget target = target_of(request).target;
    const Extent size = stored_size(request), border = traits(target).border_extent(request.border);
    return is_within_limits(
        target, {size.width - 2 * border.width, size.height - 2 * border.height, size.depth - 2 * border.depth},
        request.level);
}

Error check_image_size(const ImageRequest& request, const ImageTarget& target) {
    const Extent size = stored_size(request);
    if (request.border != 0 && (request.border != 1 || target.target == TextureTarget::rectangle))
        return {GL_INVALID_VALUE, "the target cannot have that border"};
    if (size.negative()) return kNegativeTextureSize;
    const Extent border = traits(target.target).border_extent(request.border);
    if (size.width < 2 * border.width || size.height < 2 * border.height || size.depth < 2 * border.depth)
        return {GL_INVALID_VALUE, "the size must include the border"};
    if (target.target == TextureTarget::cube_map && size.width != size.height) return kOblongCubeFace;
    return require(target.proxy || is_allowed_size(request), GL_INVALID_VALUE, "the image is too large");
}

bool has_images_of(const ImageTarget& target, int dimensions) {
    return traits(target.target).is_sampled() && traits(target.target).dimensions == dimensions;
}

bool is_span_inside(int offset, int length, int size, int border) {
    return offset >= -border && int64_t{offset} + length <= size - border;
}

bool is_span_of_blocks(int offset, int length, int size) {
    return offset % kBlockSize == 0 && (length % kBlockSize == 0 || offset + length == size);
}

Error check_inside(const Box& box, const Extent& size, const Extent& border) {
    return require(is_span_inside(box.x, box.size.width, size.width, border.width) &&
                       is_span_inside(box.y, box.size.height, size.height, border.height) &&
                       is_span_inside(box.z, box.size.depth, size.depth, border.depth),
                   GL_INVALID_VALUE, "the region is not inside the image");
}

Error check_box(const Box& box, const TextureImage& image, const Extent& border) {
    if (const Error error = check_inside(box, image.size, border)) return error;
    const bool whole_blocks = is_span_of_blocks(box.x, box.size.width, image.size.width) &&
                              is_span_of_blocks(box.y, box.size.height, image.size.height);
    return require(!image.format->blocks || whole_blocks, GL_INVALID_OPERATION, "the region splits compressed blocks");
}

void follow_generate_mipmap(Context& context, const TextureRegion& region) {
    const TextureParameters& parameters = region.texture->parameters();
    if (parameters.generates_mipmaps && region.level == region.texture->base_level())
        generate_mipmaps(context, *region.texture, region.face);
}

}  // namespace

bool is_proxy(const ImageRequest& request) { return target_of(request).proxy; }

bool is_within_limits(TextureTarget target, const Extent& size, int level) {
    const int limit = traits(target).max_size >> level;
    return size.width <= limit && size.height <= limit &&
           size.depth <= (traits(target).is_array() ? kMaxArrayLayers : limit);
}

// All the faces of a texture lie in one block, and a row may be padded by up to two cache lines.
bool fits_in_memory(TextureTarget target, const Storage& description) {
    const Extent& size = description.size;
    const size_t pitch =
        size_t(size.width) * description.format->storage.bytes * description.samples + 2 * Memory::kAlignment;
    return pitch * size.height * size.depth * traits(target).faces <= Memory::kMaxSize;
}

Error check_format_suits_target(const InternalFormat& format, TextureTarget target) {
    if (target == TextureTarget::texture_3d && (format.has_depth() || format.blocks))
        return {GL_INVALID_OPERATION, "a 3D texture can hold neither depth nor compressed blocks"};
    const bool flat = target == TextureTarget::cube_map || target == TextureTarget::texture_2d;
    if (format.name == kEtc1Format && !flat) return {GL_INVALID_OPERATION, "ETC1 is only for 2D and cube map textures"};
    return require(!format.blocks || flat || target == TextureTarget::array_2d, GL_INVALID_ENUM,
                   "the target cannot be compressed");
}

Error check_image(const Context& context, const ImageRequest& request, GLenum unknown_format_code,
                  const InternalFormat*& format) {
    const std::optional<ImageTarget> target = find_image_target(context.profile, request.target);
    if (!target || !has_images_of(*target, request.dimensions)) return kBadTextureTarget;
    if (const Error error = check_level(target->target, request.level)) return error;
    if (request.border != 0 && !context.profile.is_compatibility()) return {GL_INVALID_VALUE, "border must be 0"};
    if (const Error error = check_image_size(request, *target)) return error;
    format = find_texture_format(context.profile, request.internal_format);
    if (!format) return {unknown_format_code, "internalformat is not a texture format"};
    if (const Error error = check_format_suits_target(*format, target->target)) return error;
    return require(!format->blocks || request.border == 0, GL_INVALID_OPERATION,
                   "a compressed image cannot have a border");
}

Error check_mutable(const Context& context, const ImageRequest& request) {
    return bound_texture(context, target_of(request)).immutable_levels() > 0 ? kImmutableTexture : Error{};
}

void answer_proxy(Context& context, const ImageRequest& request, const InternalFormat& format) {
    const ImageTarget target = target_of(request);
    const TextureImage description{{&format, stored_size(request)}, request.border};
    const bool fits = is_allowed_size(request) && fits_in_memory(target.target, description);
    bound_texture(context, target).describe(request.level, fits ? description : TextureImage{});
}

TextureRegion specify_image(Context& context, const ImageRequest& request, const InternalFormat& format) {
    const ImageTarget target = target_of(request);
    TextureObject& texture = bound_texture(context, target);
    texture.specify(context, target.face, request.level, format, stored_size(request), request.border);
    return {&texture, target.face, request.level, {.size = stored_size(request)}};
}

Error find_region(const Context& context, const RegionRequest& request, TextureRegion& region) {
    const std::optional<ImageTarget> target = find_image_target(context.profile, request.target);
    if (!target || target->proxy || !has_images_of(*target, request.dimensions)) return kBadTextureTarget;
    if (const Error error = check_level(target->target, request.level)) return error;
    const Box box = traits(target->target).exchanged(request.box);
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

BlockRows blocks_of(const TextureRegion& region, int layer) {
    TextureImage& image = region.image();
    const BlockFormat kind = image.format->blocks.value_or(BlockFormat{});
    const size_t offset = block_image_bytes(kind, image.size.width, region.box.y) + block_row_bytes(kind, region.box.x);
    const size_t layer_bytes = block_image_bytes(kind, image.size.width, image.size.height);
    return {image.blocks.data() + layer_bytes * (region.box.z + layer) + offset,
            block_row_bytes(kind, image.size.width)};
}

void match_texels_to_blocks(Context& context, const TextureRegion& region, bool encode) {
    const TextureImage& image = region.image();
    const std::optional<BlockFormat> kind = image.format->blocks;
    const Box& box = region.box;
    if (!kind || box.size.empty()) return;
    for (int z = 0; z < box.size.depth; ++z) {
        const auto texels = context.renderer().write({image.values, box.z + z}, box.area()).from(box.x, box.y);
        if (encode && can_encode(*kind))
            encode_blocks(*kind, texels, blocks_of(region, z), box.size.width, box.size.height);
        decode_blocks(*kind, blocks_of(region, z), texels, box.size.width, box.size.height);
    }
}

void finish_texels(Context& context, const TextureRegion& region) {
    match_texels_to_blocks(context, region, true);
    follow_generate_mipmap(context, region);
}

void finish_blocks(Context& context, const TextureRegion& region) {
    match_texels_to_blocks(context, region, false);
    follow_generate_mipmap(context, region);
}

// ARB_invalidate_subdata. Keeping the texels is allowed, and costs nothing here.
Error apply_invalidate_tex_sub_image(Context& context, GLuint name, GLint level, GLint x, GLint y, GLint z,
                                     GLsizei width, GLsizei height, GLsizei depth) {
    const auto texture = context.images.shared->textures.find(name);
    if (!texture) return {GL_INVALID_VALUE, "there is no such texture"};
    if (const Error error = check_level(texture->target, level)) return error;
    const TargetTraits& target = traits(texture->target);
    const TextureImage& image = texture->image(0, level);
    Extent size = image.size;
    size.depth *= target.faces;
    if (texture->target == TextureTarget::buffer) size = {int(texture->buffer().texels())};
    const Box box = target.exchanged(Box{x, y, z, {width, height, depth}});
    return box.size.negative() ? kNegativeTextureSize : check_inside(box, size, target.border_extent(image.border));
}

Error apply_invalidate_tex_image(Context& context, GLuint name, GLint level) {
    return apply_invalidate_tex_sub_image(context, name, level, 0, 0, 0, 0, 0, 0);
}

}  // namespace rastrum::gl
