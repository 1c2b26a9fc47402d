// Textures that get their storage with no pixels: ARB_texture_storage, ARB_texture_multisample and
// ARB_texture_buffer_object.
#include <algorithm>

#include "gl/context.h"
#include "gl/image/texture/definition.h"

namespace rastrum::gl {
namespace {

constexpr Error kUnsizedFormat{GL_INVALID_ENUM, "internalformat is not a sized texture format"};
constexpr Error kEmptyStorage{GL_INVALID_VALUE, "the size and the number of levels or samples must be positive"};

// A whole texture or its proxy, never a face.
std::optional<ImageTarget> find_storage_target(const Context& context, GLenum name, int dimensions) {
    const std::optional<TextureTarget> whole = find_texture_target(context.profile, name);
    const std::optional<ImageTarget> found = whole ? ImageTarget{*whole} : find_image_target(context.profile, name);
    return found && (whole || found->proxy) && traits(found->target).dimensions == dimensions ? found : std::nullopt;
}

bool can_allocate(TextureTarget target, const TextureImage& base) {
    return base.samples <= engine::kMaxSamples && is_within_limits(target, base.size) && fits_in_memory(target, base);
}

void describe_proxy_levels(TextureObject& proxy, int levels, const TextureImage& base) {
    const bool fits = can_allocate(proxy.target, base);
    for (int level = 0; level < traits(proxy.target).levels; ++level) {
        TextureImage description = base;
        if (level > 0) description.size = halved_size(proxy.target, base.size, level);
        proxy.describe(level, fits && level < levels ? description : TextureImage{});
    }
}

// With no levels, the texture gets one image and stays mutable.
Error allocate_texture(Context& context, const ImageTarget& target, int levels, const TextureImage& base) {
    TextureObject& texture = bound_texture(context, target);
    if (target.proxy) {
        describe_proxy_levels(texture, std::max(levels, 1), base);
        return {};
    }
    if (levels > 0 && texture.name == 0) return {GL_INVALID_OPERATION, "the default texture cannot be made immutable"};
    if (texture.immutable_levels() > 0) return kImmutableTexture;
    if (!is_within_limits(target.target, base.size)) return {GL_INVALID_VALUE, "the texture is too large"};
    if (!fits_in_memory(target.target, base)) return {GL_OUT_OF_MEMORY, "the texture takes more than 2 GiB"};
    if (levels > 0)
        texture.specify_immutable(context, levels, base);
    else
        texture.specify(context, 0, 0, *base.format, base.size, 0, base.samples, base.fixed_sample_locations);
    return {};
}

Error tex_storage(Context& context, int dimensions, GLenum target_name, int levels, GLenum format_name,
                  const Extent& asked) {
    const std::optional<ImageTarget> target = find_storage_target(context, target_name, dimensions);
    if (!target || !traits(target->target).is_sampled()) return kBadTextureTarget;
    const InternalFormat* format = find_texture_format(context.profile, format_name);
    if (!format || !is_sized_format(format_name) || format_name == kEtc1Format) return kUnsizedFormat;
    const Extent size = traits(target->target).exchanged(asked);
    if (size.empty() || levels < 1) return kEmptyStorage;
    if (target->target == TextureTarget::cube_map && size.width != size.height) return kOblongCubeFace;
    if (const Error error = check_format_suits_target(*format, target->target)) return error;
    if (levels > full_level_count(target->target, size))
        return {GL_INVALID_OPERATION, "the size does not have that many levels"};
    return allocate_texture(context, *target, levels, {{format, size}});
}

struct MultisampleRequest {
    int dimensions;
    GLenum target;
    GLsizei samples;
    GLenum internal_format;
    Extent size;
    GLboolean fixed_sample_locations;
};

Error allocate_multisample(Context& context, const MultisampleRequest& request, bool immutable) {
    const std::optional<ImageTarget> target = find_storage_target(context, request.target, request.dimensions);
    if (!target || !traits(target->target).is_multisample()) return kBadTextureTarget;
    if (request.samples < 1 || request.size.negative() || (immutable && request.size.empty())) return kEmptyStorage;
    if (immutable && !is_sized_format(request.internal_format)) return kUnsizedFormat;
    const InternalFormat* format = find_renderbuffer_format(context.profile, request.internal_format);
    if (!format || !format->is_renderable(context.profile) || format->base == BaseFormat::stencil)
        return {GL_INVALID_ENUM, "internalformat is not a renderable texture format"};
    const bool too_many = request.samples > engine::kMaxSamples;
    if (too_many && !target->proxy) return {GL_INVALID_OPERATION, "there cannot be that many samples"};
    const int samples = too_many ? request.samples : supported_samples(request.samples);
    return allocate_texture(context, *target, immutable ? 1 : 0,
                            {{format, request.size, samples}, 0, request.fixed_sample_locations != GL_FALSE});
}

bool can_be_multisampled(const Profile& profile, GLenum target_name) {
    const std::optional<TextureTarget> target = find_texture_target(profile, target_name);
    return target_name == GL_RENDERBUFFER || (target && traits(*target).is_multisample());
}

}  // namespace

Error apply_tex_storage_1d(Context& context, GLenum target, GLsizei levels, GLenum format, GLsizei width) {
    return tex_storage(context, 1, target, levels, format, {width});
}

Error apply_tex_storage_2d(Context& context, GLenum target, GLsizei levels, GLenum format, GLsizei width,
                           GLsizei height) {
    return tex_storage(context, 2, target, levels, format, {width, height});
}

Error apply_tex_storage_3d(Context& context, GLenum target, GLsizei levels, GLenum format, GLsizei width,
                           GLsizei height, GLsizei depth) {
    return tex_storage(context, 3, target, levels, format, {width, height, depth});
}

Error apply_tex_image_2d_multisample(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                                     GLsizei height, GLboolean fixed_locations) {
    return allocate_multisample(context, {2, target, samples, format, {width, height}, fixed_locations}, false);
}

Error apply_tex_image_3d_multisample(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                                     GLsizei height, GLsizei depth, GLboolean fixed_locations) {
    return allocate_multisample(context, {3, target, samples, format, {width, height, depth}, fixed_locations}, false);
}

Error apply_tex_storage_2d_multisample(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                                       GLsizei height, GLboolean fixed_locations) {
    return allocate_multisample(context, {2, target, samples, format, {width, height}, fixed_locations}, true);
}

Error apply_tex_storage_3d_multisample(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                                       GLsizei height, GLsizei depth, GLboolean fixed_locations) {
    return allocate_multisample(context, {3, target, samples, format, {width, height, depth}, fixed_locations}, true);
}

Error apply_tex_buffer(Context& context, GLenum target, GLenum format_name, GLuint buffer_name) {
    if (target != GL_TEXTURE_BUFFER) return kBadTextureTarget;
    const InternalFormat* format = find_texture_format(context.profile, format_name);
    const std::optional<Format> texel = format ? buffer_texel_format(*format) : std::nullopt;
    if (!texel) return {GL_INVALID_ENUM, "internalformat is not a format of buffer textures"};
    std::shared_ptr<Buffer> buffer = context.shared->buffers.find(buffer_name);
    if (!buffer && buffer_name != 0) return {GL_INVALID_OPERATION, "there is no such buffer"};
    bound_texture(context, TextureTarget::buffer).attach_buffer(context, {std::move(buffer), format, *texel});
    return {};
}

// OpenGL ES 3.0 has no multisampled integers.
Error apply_get_internalformativ(Context& context, GLenum target, GLenum format_name, GLenum name, GLsizei capacity,
                                 GLint* values) {
    constexpr std::array kSampleCounts{8, 4, 2};
    static_assert(kSampleCounts[0] == engine::kMaxSamples);
    if (!can_be_multisampled(context.profile, target)) return {GL_INVALID_ENUM, "the target cannot be multisampled"};
    const InternalFormat* format = find_renderbuffer_format(context.profile, format_name);
    if (!format || !format->is_renderable(context.profile))
        return {GL_INVALID_ENUM, "internalformat is not renderable"};
    if (name != GL_SAMPLES && name != GL_NUM_SAMPLE_COUNTS) return kBadNameError;
    if (capacity < 0) return kNegativeCountError;
    if (capacity == 0 || !values) return {};
    const int count = context.profile.is_es() && format->is_integer() ? 0 : int(kSampleCounts.size());
    if (name == GL_SAMPLES)
        std::copy_n(kSampleCounts.begin(), std::min(count, capacity), values);
    else
        *values = count;
    return {};
}

}  // namespace rastrum::gl
