// Setting and querying the parameters of textures, their levels and samplers: GL 3.3 §3.8.2, §3.8.8 and §6.1.3.
#include <algorithm>
#include <bit>
#include <initializer_list>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {
namespace {

Error set_one_of(GLenum& parameter, const Parameters& value, std::initializer_list<GLenum> allowed) {
    parameter = value.as_enum();
    return require(std::find(allowed.begin(), allowed.end(), parameter) != allowed.end(), GL_INVALID_ENUM,
                   "param is not a value of this parameter");
}

Error set_wrap(GLenum& wrap, const Parameters& value) {
    return set_one_of(wrap, value, {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER});
}

// This and the next change a copy, which is dropped if they fail.
Error set_sampler_parameter(SamplerParameters& sampler, GLenum name, const Parameters& value) {
    switch (name) {
        case GL_TEXTURE_WRAP_S: return set_wrap(sampler.wrap[0], value);
        case GL_TEXTURE_WRAP_T: return set_wrap(sampler.wrap[1], value);
        case GL_TEXTURE_WRAP_R: return set_wrap(sampler.wrap[2], value);
        case GL_TEXTURE_MIN_FILTER:
            return set_one_of(sampler.min_filter, value,
                              {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                               GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});
        case GL_TEXTURE_MAG_FILTER: return set_one_of(sampler.mag_filter, value, {GL_NEAREST, GL_LINEAR});
        case GL_TEXTURE_COMPARE_MODE:
            return set_one_of(sampler.compare_mode, value, {GL_NONE, GL_COMPARE_R_TO_TEXTURE});
        case GL_TEXTURE_COMPARE_FUNC:
            return set_one_of(sampler.compare_function, value,
                              {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
        case GL_TEXTURE_MIN_LOD: sampler.min_lod = value.as_float(); return {};
        case GL_TEXTURE_MAX_LOD: sampler.max_lod = value.as_float(); return {};
        case GL_TEXTURE_LOD_BIAS: sampler.lod_bias = value.as_float(); return {};
        case GL_TEXTURE_BORDER_COLOR: sampler.border_color = value.as_words(); return {};
        case GL_TEXTURE_MAX_ANISOTROPY:
            sampler.max_anisotropy = value.as_float();
            return require(sampler.max_anisotropy >= 1, GL_INVALID_VALUE, "the anisotropy is less than 1");
        default: return kBadNameError;
    }
}

Error set_swizzle(GLenum& swizzle, float choice) {
    return set_one_of(swizzle, {GL_NONE, choice}, {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE});
}

Error set_texture_parameter(TextureParameters& parameters, GLenum name, const Parameters& value) {
    switch (name) {
        case GL_TEXTURE_BASE_LEVEL:
        case GL_TEXTURE_MAX_LEVEL:
            (name == GL_TEXTURE_BASE_LEVEL ? parameters.base_level : parameters.max_level) = value.as_int();
            return require(value.as_int() >= 0, GL_INVALID_VALUE, "the level is negative");
        case GL_DEPTH_TEXTURE_MODE:
            return set_one_of(parameters.depth_mode, value, {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_RED});
        case GL_TEXTURE_SWIZZLE_R:
        case GL_TEXTURE_SWIZZLE_G:
        case GL_TEXTURE_SWIZZLE_B:
        case GL_TEXTURE_SWIZZLE_A:
            return set_swizzle(parameters.swizzle[name - GL_TEXTURE_SWIZZLE_R], value.as_float());
        case GL_TEXTURE_SWIZZLE_RGBA:
            for (int i = 0; i < 4; ++i)
                if (const Error error = set_swizzle(parameters.swizzle[i], value.as_vector()[i])) return error;
            return {};
        case GL_GENERATE_MIPMAP: parameters.generates_mipmaps = value.as_bool(); return {};
        case GL_TEXTURE_PRIORITY: parameters.priority = saturate(value.as_float()); return {};
        default: return set_sampler_parameter(parameters.sampler, name, value);
    }
}

Error check_rectangle_parameters(const TextureParameters& parameters) {
    const auto repeats = [](GLenum wrap) { return wrap == GL_REPEAT || wrap == GL_MIRRORED_REPEAT; };
    const SamplerParameters& sampler = parameters.sampler;
    if (sampler.uses_mipmaps() || std::any_of(sampler.wrap.begin(), sampler.wrap.end(), repeats))
        return {GL_INVALID_ENUM, "a rectangle texture neither repeats nor has mipmaps"};
    return require(parameters.base_level == 0, GL_INVALID_OPERATION, "a rectangle texture has only level 0");
}

Error check_multisample_parameters(const TextureParameters& parameters, GLenum name, const Parameters& value) {
    SamplerParameters sampler;
    if (!set_sampler_parameter(sampler, name, value))
        return {GL_INVALID_ENUM, "a multisample texture has no sampler state"};
    return require(parameters.base_level == 0, GL_INVALID_OPERATION, "a multisample texture has only level 0");
}

// ARB_texture_storage clamps a level as it is set.
void keep_within_levels(TextureParameters& parameters, GLenum name, int levels) {
    if (name == GL_TEXTURE_BASE_LEVEL) parameters.base_level = std::min(parameters.base_level, levels - 1);
    if (name == GL_TEXTURE_MAX_LEVEL)
        parameters.max_level = std::min(std::max(parameters.max_level, parameters.base_level), levels - 1);
}

Error check_parameter_in_api(const Profile& profile, GLenum name, const Parameters& value) {
    if (!profile.defines(name)) return kBadNameError;
    const bool is_wrap = name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T || name == GL_TEXTURE_WRAP_R;
    return require(!is_wrap || profile.defines(value.as_enum()), GL_INVALID_ENUM, "this profile has no such wrap mode");
}

// ARB_color_buffer_float: it reads back as fragments would be clamped.
bool answer_border_color(Context& context, const std::array<uint32_t, 4>& words, Answer& answer) {
    if (answer.is_pure()) return answer.set(words);
    return answer.set_normalized(queried_fragment_constant(context, std::bit_cast<Vec4>(words)));
}

bool answer_sampler_parameter(Context& context, const SamplerParameters& sampler, GLenum name, Answer& answer) {
    switch (name) {
        case GL_TEXTURE_WRAP_S: return answer.set(sampler.wrap[0]);
        case GL_TEXTURE_WRAP_T: return answer.set(sampler.wrap[1]);
        case GL_TEXTURE_WRAP_R: return answer.set(sampler.wrap[2]);
        case GL_TEXTURE_MIN_FILTER: return answer.set(sampler.min_filter);
        case GL_TEXTURE_MAG_FILTER: return answer.set(sampler.mag_filter);
        case GL_TEXTURE_COMPARE_MODE: return answer.set(sampler.compare_mode);
        case GL_TEXTURE_COMPARE_FUNC: return answer.set(sampler.compare_function);
        case GL_TEXTURE_MIN_LOD: return answer.set(sampler.min_lod);
        case GL_TEXTURE_MAX_LOD: return answer.set(sampler.max_lod);
        case GL_TEXTURE_LOD_BIAS: return answer.set(sampler.lod_bias);
        case GL_TEXTURE_BORDER_COLOR: return answer_border_color(context, sampler.border_color, answer);
        case GL_TEXTURE_MAX_ANISOTROPY: return answer.set(sampler.max_anisotropy);
        default: return false;
    }
}

bool answer_texture_parameter(Context& context, const TextureObject& texture, GLenum name, Answer& answer) {
    const TextureParameters& parameters = texture.parameters();
    switch (name) {
        case GL_TEXTURE_SWIZZLE_R:
        case GL_TEXTURE_SWIZZLE_G:
        case GL_TEXTURE_SWIZZLE_B:
        case GL_TEXTURE_SWIZZLE_A: return answer.set(parameters.swizzle[name - GL_TEXTURE_SWIZZLE_R]);
        case GL_TEXTURE_SWIZZLE_RGBA: return answer.set(parameters.swizzle);
        case GL_TEXTURE_IMMUTABLE_FORMAT: return answer.set(texture.immutable_levels() > 0);
        case GL_TEXTURE_IMMUTABLE_LEVELS: return answer.set(texture.immutable_levels());
        case GL_TEXTURE_BASE_LEVEL: return answer.set(parameters.base_level);
        case GL_TEXTURE_MAX_LEVEL: return answer.set(parameters.max_level);
        case GL_DEPTH_TEXTURE_MODE: return answer.set(parameters.depth_mode);
        case GL_GENERATE_MIPMAP: return answer.set(parameters.generates_mipmaps);
        case GL_TEXTURE_PRIORITY: return answer.set_normalized(parameters.priority);
        case GL_TEXTURE_RESIDENT: return answer.set(true);
        default: return answer_sampler_parameter(context, parameters.sampler, name, answer);
    }
}

bool answer_component_parameter(const InternalFormat* format, GLenum name, Answer& answer) {
    struct Names {
        GLenum size, type;
    };
    // In the order of Component.
    constexpr std::array<Names, 8> kNames{{{GL_TEXTURE_RED_SIZE, GL_TEXTURE_RED_TYPE},
                                           {GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_GREEN_TYPE},
                                           {GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_BLUE_TYPE},
                                           {GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_ALPHA_TYPE},
                                           {GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_LUMINANCE_TYPE},
                                           {GL_TEXTURE_INTENSITY_SIZE, GL_TEXTURE_INTENSITY_TYPE},
                                           {GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_DEPTH_TYPE},
                                           {GL_TEXTURE_STENCIL_SIZE, GL_TEXTURE_STENCIL_SIZE}}};
    for (size_t i = 0; i < kNames.size(); ++i) {
        const int bits = component_bits(format, Component(i));
        if (name == kNames[i].size) return answer.set(bits);
        if (name == kNames[i].type) return answer.set(format && bits > 0 ? component_type(format->storage) : GL_NONE);
    }
    constexpr int kSharedExponentBits = 5;
    return name == GL_TEXTURE_SHARED_SIZE && answer.set(format && format->name == GL_RGB9_E5 ? kSharedExponentBits : 0);
}

bool answer_level_parameter(const TextureObject& texture, const TextureImage& image, GLenum name, Answer& answer) {
    const InternalFormat* format = image.format;
    const Extent size = traits(texture.target).exchanged(image.size);
    switch (name) {
        case GL_TEXTURE_WIDTH: return answer.set(size.width);
        case GL_TEXTURE_HEIGHT: return answer.set(size.height);
        case GL_TEXTURE_DEPTH: return answer.set(size.depth);
        case GL_TEXTURE_BORDER: return answer.set(image.border);
        case GL_TEXTURE_INTERNAL_FORMAT:
            return answer.set(format ? without_generic_compression(format->name) : GL_RGBA);
        case GL_TEXTURE_COMPRESSED: return answer.set(format && format->blocks);
        case GL_TEXTURE_COMPRESSED_IMAGE_SIZE: return answer.set(image.blocks.size());
        case GL_TEXTURE_SAMPLES: return answer.set(reported_samples(image.samples));
        case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return answer.set(image.fixed_sample_locations);
        case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return answer.set(name_of(texture.buffer().buffer));
        default: return answer_component_parameter(format, name, answer);
    }
}

TextureImage describe_buffer(const Profile& profile, const TextureBuffer& buffer) {
    return {{&buffer.format_in(profile), buffer.buffer ? Extent{int(buffer.texels())} : Extent{0, 0, 0}}};
}

// A buffer texture has no parameters.
TextureObject* find_texture_with_parameters(const Context& context, GLenum target_name) {
    const std::optional<TextureTarget> target = find_texture_target(context.profile, target_name);
    return target && target != TextureTarget::buffer ? &bound_texture(context, *target) : nullptr;
}

constexpr Error kNoSuchSampler{GL_INVALID_OPERATION, "there is no such sampler"};

}  // namespace

Error apply_tex_parameter(Context& context, GLenum target, GLenum name, const Parameters& value) {
    TextureObject* texture = find_texture_with_parameters(context, target);
    if (!texture) return kBadTextureTarget;
    if (const Error error = check_parameter_in_api(context.profile, name, value)) return error;
    TextureParameters parameters = texture->parameters();
    if (const Error error = set_texture_parameter(parameters, name, value)) return error;
    if (texture->target == TextureTarget::rectangle)
        if (const Error error = check_rectangle_parameters(parameters)) return error;
    if (traits(texture->target).is_multisample())
        if (const Error error = check_multisample_parameters(parameters, name, value)) return error;
    if (texture->immutable_levels() > 0) keep_within_levels(parameters, name, texture->immutable_levels());
    texture->set_parameters(context, parameters);
    return {};
}

Error query_tex_parameter(Context& context, GLenum target, GLenum name, Answer& answer) {
    const TextureObject* texture = find_texture_with_parameters(context, target);
    if (!texture) return kBadTextureTarget;
    return context.profile.defines(name) && answer_texture_parameter(context, *texture, name, answer) ? Error{}
                                                                                                      : kBadNameError;
}

Error query_tex_level_parameter(const Context& context, GLenum target_name, GLint level, GLenum name, Answer& answer) {
    const std::optional<ImageTarget> target = find_image_target(context.profile, target_name);
    if (!target) return kBadTextureTarget;
    if (const Error error = check_level(target->target, level)) return error;
    const TextureObject& texture = bound_texture(context, *target);
    const bool is_buffer = texture.target == TextureTarget::buffer;
    const TextureImage in_buffer = is_buffer ? describe_buffer(context.profile, texture.buffer()) : TextureImage{};
    const TextureImage& image = is_buffer ? in_buffer : texture.image(target->face, level);
    if (name == GL_TEXTURE_COMPRESSED_IMAGE_SIZE && (target->proxy || !image.format || !image.format->blocks))
        return {GL_INVALID_OPERATION, "the image is a proxy or is not compressed"};
    return context.profile.defines(name) && answer_level_parameter(texture, image, name, answer) ? Error{}
                                                                                                 : kBadNameError;
}

Error apply_sampler_parameter(Context& context, GLuint sampler_name, GLenum name, const Parameters& value) {
    const auto sampler = context.images.shared->samplers.find(sampler_name);
    if (!sampler) return kNoSuchSampler;
    if (const Error error = check_parameter_in_api(context.profile, name, value)) return error;
    SamplerParameters parameters = sampler->parameters;
    if (const Error error = set_sampler_parameter(parameters, name, value)) return error;
    context.dirty.assign(sampler->parameters, parameters, Dirty::textures);
    return {};
}

Error query_sampler_parameter(Context& context, GLuint sampler_name, GLenum name, Answer& answer) {
    const auto sampler = context.images.shared->samplers.find(sampler_name);
    if (!sampler) return kNoSuchSampler;
    return context.profile.defines(name) && answer_sampler_parameter(context, sampler->parameters, name, answer)
               ? Error{}
               : kBadNameError;
}

}  // namespace rastrum::gl
