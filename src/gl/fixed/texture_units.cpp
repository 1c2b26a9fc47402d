// Texture environments and coordinate generation. GL 2.1 §3.8.13 and §2.11.4
#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadEnvironmentTarget{GL_INVALID_ENUM,
                                      "target must be TEXTURE_ENV, TEXTURE_FILTER_CONTROL or POINT_SPRITE"};
constexpr Error kBadCoordinate{GL_INVALID_ENUM, "coord must be S, T, R or Q"};

// Where a unit keeps the parameter `name`, if its value is an enumerant. `Unit` may be const.
template <class Unit>
auto* environment_enum(Unit& unit, GLenum name) {
    if (name == GL_TEXTURE_ENV_MODE) return &unit.mode;
    if (name == GL_COMBINE_RGB) return &unit.rgb.function;
    if (name == GL_COMBINE_ALPHA) return &unit.alpha.function;
    if (is_between(name, GL_SRC0_RGB, GL_SRC2_RGB)) return &unit.rgb.sources[name - GL_SRC0_RGB];
    if (is_between(name, GL_SRC0_ALPHA, GL_SRC2_ALPHA)) return &unit.alpha.sources[name - GL_SRC0_ALPHA];
    if (is_between(name, GL_OPERAND0_RGB, GL_OPERAND2_RGB)) return &unit.rgb.operands[name - GL_OPERAND0_RGB];
    if (is_between(name, GL_OPERAND0_ALPHA, GL_OPERAND2_ALPHA)) return &unit.alpha.operands[name - GL_OPERAND0_ALPHA];
    return decltype(&unit.mode){};
}

bool is_environment_value(GLenum name, GLenum value) {
    const bool combines = is_one_of(value, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT);
    if (name == GL_TEXTURE_ENV_MODE)
        return is_one_of(value, GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE);
    if (name == GL_COMBINE_ALPHA) return combines;
    if (name == GL_COMBINE_RGB)
        return combines || is_one_of(value, GL_DOT3_RGB, GL_DOT3_RGBA, GL_DOT3_RGB_EXT, GL_DOT3_RGBA_EXT);
    if (name >= GL_OPERAND0_ALPHA) return is_one_of(value, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (name >= GL_OPERAND0_RGB) return is_between(value, GL_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA);
    return is_one_of(value, GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS) ||
           value - GL_TEXTURE0 < kMaxTextureUnits;
}

Error set_environment(Context& context, TextureEnvironment& unit, GLenum name, const Parameters& value) {
    if (GLenum* const stored = environment_enum(unit, name)) {
        if (!is_environment_value(name, value.as_enum())) return kBadValueError;
        context.dirty.assign(*stored, value.as_enum(), Dirty::fragment_program);
    } else if (is_one_of(name, GL_RGB_SCALE, GL_ALPHA_SCALE)) {
        const float scale = value.as_float();
        if (scale != 1 && scale != 2 && scale != 4) return {GL_INVALID_VALUE, "the scale must be 1, 2 or 4"};
        context.dirty.assign((name == GL_RGB_SCALE ? unit.rgb : unit.alpha).scale, scale, Dirty::fragment_program);
    } else if (name == GL_TEXTURE_ENV_COLOR) {
        context.dirty.assign(unit.color, value.as_color(), Dirty::fragment_uniforms);
    } else {
        return kBadNameError;
    }
    return {};
}

bool get_environment(Context& context, const TextureEnvironment& unit, GLenum name, Answer& answer) {
    if (const GLenum* const stored = environment_enum(unit, name)) return answer.set(*stored);
    if (name == GL_RGB_SCALE) return answer.set(unit.rgb.scale);
    if (name == GL_ALPHA_SCALE) return answer.set(unit.alpha.scale);
    return name == GL_TEXTURE_ENV_COLOR && answer.set_normalized(queried_fragment_constant(context, unit.color));
}

Error check_environment_target(const Context& context, GLenum target, GLenum name) {
    switch (target) {
        case GL_TEXTURE_ENV: return {};
        case GL_TEXTURE_FILTER_CONTROL: return name == GL_TEXTURE_LOD_BIAS ? Error{} : kBadNameError;
        case GL_POINT_SPRITE:
            if (name != GL_COORD_REPLACE) return kBadNameError;
            return context.active_texture < kMaxTextureUnits ? Error{} : kNoCoordinateSetError;
        default: return kBadEnvironmentTarget;
    }
}

bool is_texgen_mode(GLenum coordinate, GLenum mode) {
    if (mode == GL_SPHERE_MAP) return coordinate <= GL_T;
    if (is_one_of(mode, GL_REFLECTION_MAP, GL_NORMAL_MAP)) return coordinate <= GL_R;
    return is_one_of(mode, GL_OBJECT_LINEAR, GL_EYE_LINEAR);
}

}  // namespace

Error apply_active_texture(Context& context, GLenum unit) noexcept {
    if (unit - GL_TEXTURE0 >= kMaxTextureImageUnits) return kBadTextureUnitError;
    context.active_texture = unit - GL_TEXTURE0;
    return {};
}

Error apply_tex_env(Context& context, GLenum target, GLenum name, const Parameters& value) {
    if (const Error error = check_environment_target(context, target, name)) return error;
    TextureEnvironment& unit = context.environments[context.active_texture];
    if (target == GL_TEXTURE_FILTER_CONTROL) {
        context.dirty.assign(unit.lod_bias, value.as_float(), Dirty::textures);
        return {};
    }
    if (target == GL_TEXTURE_ENV) return set_environment(context, unit, name, value);
    if (!is_one_of(value.as_enum(), GL_FALSE, GL_TRUE)) return {GL_INVALID_VALUE, "the value must be TRUE or FALSE"};
    uint8_t& replaced = context.point.replaced_coordinates;
    context.dirty.assign(replaced, uint8_t(with_bit(replaced, context.active_texture, value.as_bool())),
                         Dirty::fragment_program);
    return {};
}

Error query_tex_env(Context& context, GLenum target, GLenum name, Answer& answer) {
    if (const Error error = check_environment_target(context, target, name)) return error;
    const TextureEnvironment& unit = context.environments[context.active_texture];
    if (target == GL_TEXTURE_ENV) return get_environment(context, unit, name, answer) ? Error{} : kBadNameError;
    target == GL_POINT_SPRITE ? answer.set(has_bit(context.point.replaced_coordinates, context.active_texture))
                              : answer.set(unit.lod_bias);
    return {};
}

Error apply_tex_gen(Context& context, GLenum coordinate, GLenum name, const Parameters& value) {
    if (!is_between(coordinate, GL_S, GL_Q)) return kBadCoordinate;
    if (context.active_texture >= kMaxTextureUnits) return kNoCoordinateSetError;
    TexGen& texgen = context.texture_units[context.active_texture].texgens[coordinate - GL_S];
    switch (name) {
        case GL_TEXTURE_GEN_MODE:
            if (!is_texgen_mode(coordinate, value.as_enum())) return kBadValueError;
            context.dirty.assign(texgen.mode, value.as_enum(), Dirty::vertex_program);
            return {};
        case GL_OBJECT_PLANE:
            context.dirty.assign(texgen.object_plane, value.as_vector(), Dirty::vertex_uniforms);
            return {};
        case GL_EYE_PLANE:
            context.dirty.assign(texgen.eye_plane, transform_plane(context.matrices.modelview.top, value.as_vector()),
                                 Dirty::vertex_uniforms);
            return {};
        default: return kBadNameError;
    }
}

Error query_tex_gen(const Context& context, GLenum coordinate, GLenum name, Answer& answer) {
    if (!is_between(coordinate, GL_S, GL_Q)) return kBadCoordinate;
    if (context.active_texture >= kMaxTextureUnits) return kNoCoordinateSetError;
    const TexGen& texgen = context.texture_units[context.active_texture].texgens[coordinate - GL_S];
    switch (name) {
        case GL_TEXTURE_GEN_MODE: answer.set(texgen.mode); return {};
        case GL_OBJECT_PLANE: answer.set(texgen.object_plane); return {};
        case GL_EYE_PLANE: answer.set(texgen.eye_plane); return {};
        default: return kBadNameError;
    }
}

}  // namespace rastrum::gl
