// Setting and querying the parameters of textures and their levels: GL 2.1 §3.8.4 and §6.1.3.
#include <algorithm>
#include <initializer_list>

#include "gl/context.h"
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

Error set_texture_parameter(TextureParameters& parameters, GLenum name, const Parameters& value) {
    switch (name) {
        case GL_TEXTURE_BASE_LEVEL:
        case GL_TEXTURE_MAX_LEVEL:
            (name == GL_TEXTURE_BASE_LEVEL ? parameters.base_level : parameters.max_level) = value.as_int();
            return require(value.as_int() >= 0, GL_INVALID_VALUE, "the level is negative");
        case GL_DEPTH_TEXTURE_MODE:
            return set_one_of(parameters.depth_mode, value, {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA});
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

bool answer_sampler_parameter(const SamplerParameters& sampler, GLenum name, Answer& answer) {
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
        case GL_TEXTURE_BORDER_COLOR: return answer.set_normalized(std::bit_cast<Vec4>(sampler.border_color));
        case GL_TEXTURE_MAX_ANISOTROPY: return answer.set(sampler.max_anisotropy);
        default: return false;
    }
}

bool answer_texture_parameter(const TextureParameters& parameters, GLenum name, Answer& answer) {
    switch (name) {
        case GL_TEXTURE_BASE_LEVEL: return answer.set(parameters.base_level);
        case GL_TEXTURE_MAX_LEVEL: return answer.set(parameters.max_level);
        case GL_DEPTH_TEXTURE_MODE: return answer.set(parameters.depth_mode);
        case GL_GENERATE_MIPMAP: return answer.set(parameters.generates_mipmaps);
        case GL_TEXTURE_PRIORITY: return answer.set_normalized(parameters.priority);
        case GL_TEXTURE_RESIDENT: return answer.set(true);
        default: return answer_sampler_parameter(parameters.sampler, name, answer);
    }
}

bool answer_level_parameter(const TextureImage& image, GLenum name, Answer& answer) {
    const InternalFormat* format = image.format;
    const auto bits = [&](Component component) { return answer.set(component_bits(format, component)); };
    switch (name) {
        case GL_TEXTURE_WIDTH: return answer.set(image.size.width);
        case GL_TEXTURE_HEIGHT: return answer.set(image.size.height);
        case GL_TEXTURE_DEPTH: return answer.set(image.size.depth);
        case GL_TEXTURE_BORDER: return answer.set(image.border);
        case GL_TEXTURE_INTERNAL_FORMAT: return answer.set(format ? format->name : 1);
        case GL_TEXTURE_COMPRESSED: return answer.set(format && format->blocks);
        case GL_TEXTURE_COMPRESSED_IMAGE_SIZE: return answer.set(image.blocks.size());
        case GL_TEXTURE_RED_SIZE: return bits(Component::red);
        case GL_TEXTURE_GREEN_SIZE: return bits(Component::green);
        case GL_TEXTURE_BLUE_SIZE: return bits(Component::blue);
        case GL_TEXTURE_ALPHA_SIZE: return bits(Component::alpha);
        case GL_TEXTURE_LUMINANCE_SIZE: return bits(Component::luminance);
        case GL_TEXTURE_INTENSITY_SIZE: return bits(Component::intensity);
        case GL_TEXTURE_DEPTH_SIZE: return bits(Component::depth);
        case GL_TEXTURE_STENCIL_SIZE: return bits(Component::stencil);
        default: return false;
    }
}

}  // namespace

Error apply_tex_parameter(Context& context, GLenum target_name, GLenum name, const Parameters& value) {
    const std::optional<TextureTarget> target = find_texture_target(target_name);
    if (!target) return kBadTextureTarget;
    TextureObject& texture = bound_texture(context, *target);
    TextureParameters parameters = texture.parameters();
    if (const Error error = set_texture_parameter(parameters, name, value)) return error;
    if (*target == TextureTarget::rectangle)
        if (const Error error = check_rectangle_parameters(parameters)) return error;
    texture.set_parameters(context, parameters);
    return {};
}

Error query_tex_parameter(const Context& context, GLenum target_name, GLenum name, Answer& answer) {
    const std::optional<TextureTarget> target = find_texture_target(target_name);
    if (!target) return kBadTextureTarget;
    return answer_texture_parameter(bound_texture(context, *target).parameters(), name, answer) ? Error{}
                                                                                                : kBadNameError;
}

Error query_tex_level_parameter(const Context& context, GLenum target_name, GLint level, GLenum name, Answer& answer) {
    const std::optional<ImageTarget> target = find_image_target(target_name);
    if (!target) return kBadTextureTarget;
    if (const Error error = check_level(target->target, level)) return error;
    const TextureImage& image = bound_texture(context, *target).image(target->face, level);
    if (name == GL_TEXTURE_COMPRESSED_IMAGE_SIZE && (target->proxy || !image.format || !image.format->blocks))
        return {GL_INVALID_OPERATION, "the image is a proxy or is not compressed"};
    return answer_level_parameter(image, name, answer) ? Error{} : kBadNameError;
}

}  // namespace rastrum::gl
