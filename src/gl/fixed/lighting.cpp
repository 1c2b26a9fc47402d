#include "gl/fixed/lighting.h"

#include "gl/context.h"
#include "gl/list/lists.h"
#include "gl/list/record.h"
#include "gl/state/enums.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadLight{GL_INVALID_ENUM, "there is no such light"};
constexpr Error kLightValueOutOfRange{GL_INVALID_VALUE, "the value is outside this parameter's range"};
constexpr Dirty kLightParts = Dirty::vertex_program | Dirty::vertex_uniforms;
constexpr float kMaxExponent = 128;

// The parts of one face's material that `name` stands for.
uint32_t material_parts(GLenum name) {
    switch (name) {
        case GL_AMBIENT: return bit(kAmbient);
        case GL_DIFFUSE: return bit(kDiffuse);
        case GL_AMBIENT_AND_DIFFUSE: return bit(kAmbient) | bit(kDiffuse);
        case GL_SPECULAR: return bit(kSpecular);
        case GL_EMISSION: return bit(kEmission);
        case GL_SHININESS: return bit(kShininess);
        default: return 0;
    }
}

AttributeMask material_attributes(GLenum face, GLenum name) {
    AttributeMask attributes = 0;
    for_each_bit(face_mask(face),
                 [&](int side) { attributes |= AttributeMask{material_parts(name)} << material_attribute(side, 0); });
    return attributes;
}

bool is_exponent(float value) { return value >= 0 && value <= kMaxExponent; }

Error check_material(GLenum face, GLenum name, const Parameters& value) {
    if (face_mask(face) == 0) return kBadFaceError;
    if (material_parts(name) == 0 && name != GL_COLOR_INDEXES) return kBadNameError;
    return name != GL_SHININESS || is_exponent(value.as_float()) ? Error{} : kLightValueOutOfRange;
}

Vec4 material_value(GLenum name, const Parameters& value) {
    return name == GL_SHININESS ? value.as_vector() : value.as_color();
}

Error check_light_range(GLenum name, float value) {
    switch (name) {
        case GL_SPOT_EXPONENT: return is_exponent(value) ? Error{} : kLightValueOutOfRange;
        case GL_SPOT_CUTOFF: return (value >= 0 && value <= 90) || value == 180 ? Error{} : kLightValueOutOfRange;
        case GL_CONSTANT_ATTENUATION:
        case GL_LINEAR_ATTENUATION:
        case GL_QUADRATIC_ATTENUATION: return value >= 0 ? Error{} : kLightValueOutOfRange;
        default: return {};
    }
}

}  // namespace

AttributeMask tracked_materials(const AttributeState& state) {
    if (!state.enabled[Capability::color_material]) return 0;
    return material_attributes(state.lighting.color_material_face, state.lighting.color_material_mode);
}

void settle_color_material(AttributeState& state) {
    for_each_bit(tracked_materials(state), [&](int attribute) { state.current[attribute] = state.current[kColor]; });
}

Error apply_shade_model(Context& context, GLenum mode) noexcept {
    if (!is_one_of(mode, GL_SMOOTH, GL_FLAT)) return {GL_INVALID_ENUM, "mode must be SMOOTH or FLAT"};
    context.dirty.assign(context.lighting.shade_model, mode, Dirty::fragment_program);
    return {};
}

Error apply_color_material(Context& context, GLenum face, GLenum mode) noexcept {
    if (face_mask(face) == 0) return kBadFaceError;
    if (material_parts(mode) == 0 || mode == GL_SHININESS) return {GL_INVALID_ENUM, "mode is not a material colour"};
    settle_color_material(context);
    context.dirty.assign(context.lighting.color_material_face, face, kLightParts);
    context.dirty.assign(context.lighting.color_material_mode, mode, kLightParts);
    return {};
}

Error apply_material(Context& context, GLenum face, GLenum name, const Parameters& value) {
    if (const Error error = check_material(face, name, value)) return error;
    if (name == GL_COLOR_INDEXES) {
        for_each_bit(face_mask(face), [&](int side) { context.lighting.color_indexes[side] = xyz(value.as_vector()); });
    }
    const Vec4 vector = material_value(name, value);
    for_each_bit(material_attributes(face, name), [&](int attribute) { set_attribute(context, attribute, vector); });
    return {};
}

// Inside a primitive a material is an attribute of the vertices. Outside, it is state that a whole mesh shares.
void compile_material(Context& context, GLenum face, GLenum name, const Parameters& value) {
    if (!context.lists->compiler.is_inside_primitive() || name == GL_COLOR_INDEXES ||
        check_material(face, name, value)) {
        return record_anywhere(context,
                               [=](Context& caller) { check(caller, apply_material(caller, face, name, value)); });
    }
    const Vec4 vector = material_value(name, value);
    for_each_bit(material_attributes(face, name), [&](int attribute) { record_attribute(context, attribute, vector); });
}

Error query_material(const Context& context, GLenum face, GLenum name, Answer& answer) {
    if (!is_one_of(face, GL_FRONT, GL_BACK)) return {GL_INVALID_ENUM, "face must be FRONT or BACK"};
    if (name == GL_COLOR_INDEXES) {
        answer.set(context.lighting.color_indexes[face == GL_BACK ? 1 : 0]);
        return {};
    }
    const AttributeMask attributes = material_attributes(face, name);
    if (!std::has_single_bit(attributes)) return kBadNameError;
    const Vec4& value =
        context.current[attributes & tracked_materials(context) ? kColor : std::countr_zero(attributes)];
    name == GL_SHININESS ? answer.set(value[0]) : answer.set_normalized(value);
    return {};
}

Error validate_light(const Context&, GLenum light, GLenum name, const Parameters& value) {
    if (light - GL_LIGHT0 >= kMaxLights) return kBadLight;
    if (!is_between(name, GL_AMBIENT, GL_QUADRATIC_ATTENUATION)) return kBadNameError;
    return check_light_range(name, value.as_float());
}

void apply_light(Context& context, GLenum which, GLenum name, const Parameters& value) {
    Light& light = context.lighting.lights[which - GL_LIGHT0];
    const Matrix& modelview = context.matrices.modelview.top;
    DirtySet& dirty = context.dirty;
    switch (name) {
        case GL_AMBIENT: return dirty.assign(light.ambient, value.as_color(), Dirty::vertex_uniforms);
        case GL_DIFFUSE: return dirty.assign(light.diffuse, value.as_color(), Dirty::vertex_uniforms);
        case GL_SPECULAR: return dirty.assign(light.specular, value.as_color(), Dirty::vertex_uniforms);
        case GL_POSITION: return dirty.assign(light.position, transform(modelview, value.as_vector()), kLightParts);
        case GL_SPOT_DIRECTION:  // Its fourth component is 0, so only the upper left of the matrix counts.
            return dirty.assign(light.spot_direction, xyz(transform(modelview, value.as_vector())), kLightParts);
        case GL_SPOT_EXPONENT: return dirty.assign(light.spot_exponent, value.as_float(), kLightParts);
        case GL_SPOT_CUTOFF: return dirty.assign(light.spot_cutoff, value.as_float(), kLightParts);
        default: return dirty.assign(light.attenuation[name - GL_CONSTANT_ATTENUATION], value.as_float(), kLightParts);
    }
}

Error query_light(const Context& context, GLenum which, GLenum name, Answer& answer) {
    if (which - GL_LIGHT0 >= kMaxLights) return kBadLight;
    const Light& light = context.lighting.lights[which - GL_LIGHT0];
    switch (name) {
        case GL_AMBIENT: answer.set_normalized(light.ambient); return {};
        case GL_DIFFUSE: answer.set_normalized(light.diffuse); return {};
        case GL_SPECULAR: answer.set_normalized(light.specular); return {};
        case GL_POSITION: answer.set(light.position); return {};
        case GL_SPOT_DIRECTION: answer.set(light.spot_direction); return {};
        case GL_SPOT_EXPONENT: answer.set(light.spot_exponent); return {};
        case GL_SPOT_CUTOFF: answer.set(light.spot_cutoff); return {};
        case GL_CONSTANT_ATTENUATION:
        case GL_LINEAR_ATTENUATION:
        case GL_QUADRATIC_ATTENUATION: answer.set(light.attenuation[name - GL_CONSTANT_ATTENUATION]); return {};
        default: return kBadNameError;
    }
}

Error apply_light_model(Context& context, GLenum name, const Parameters& value) {
    LightingState& lighting = context.lighting;
    DirtySet& dirty = context.dirty;
    switch (name) {
        case GL_LIGHT_MODEL_AMBIENT: dirty.assign(lighting.ambient, value.as_color(), kLightParts); return {};
        case GL_LIGHT_MODEL_LOCAL_VIEWER: dirty.assign(lighting.local_viewer, value.as_bool(), kLightParts); return {};
        case GL_LIGHT_MODEL_TWO_SIDE: dirty.assign(lighting.two_sided, value.as_bool(), Dirty::programs); return {};
        case GL_LIGHT_MODEL_COLOR_CONTROL:
            if (!is_one_of(value.as_enum(), GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR)) return kBadValueError;
            dirty.assign(lighting.color_control, value.as_enum(), Dirty::programs);
            return {};
        default: return kBadNameError;
    }
}

}  // namespace rastrum::gl
