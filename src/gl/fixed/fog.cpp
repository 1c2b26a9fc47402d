// GL 2.1 §3.10
#include "gl/context.h"
#include "gl/state/enums.h"

namespace rastrum::gl {

Error validate_fog(const Context&, GLenum name, const Parameters& value) {
    switch (name) {
        case GL_FOG_MODE: return is_one_of(value.as_enum(), GL_LINEAR, GL_EXP, GL_EXP2) ? Error{} : kBadValueError;
        case GL_FOG_COORD_SRC:
            return is_one_of(value.as_enum(), GL_FOG_COORD, GL_FRAGMENT_DEPTH) ? Error{} : kBadValueError;
        case GL_FOG_DENSITY: return require(value.as_float() >= 0, GL_INVALID_VALUE, "the density is negative");
        case GL_FOG_COLOR:
        case GL_FOG_START:
        case GL_FOG_END:
        case GL_FOG_INDEX: return {};
        default: return kBadNameError;
    }
}

void apply_fog(Context& context, GLenum name, const Parameters& value) {
    FogState& fog = context.fog;
    DirtySet& dirty = context.dirty;
    switch (name) {
        case GL_FOG_MODE: return dirty.assign(fog.mode, value.as_enum(), Dirty::fragment_program);
        case GL_FOG_COORD_SRC: return dirty.assign(fog.source, value.as_enum(), Dirty::vertex_program);
        case GL_FOG_DENSITY: return dirty.assign(fog.density, value.as_float(), Dirty::fragment_uniforms);
        case GL_FOG_COLOR: return dirty.assign(fog.color, value.as_color(), Dirty::fragment_uniforms);
        case GL_FOG_START: return dirty.assign(fog.start, value.as_float(), Dirty::fragment_uniforms);
        case GL_FOG_END: return dirty.assign(fog.end, value.as_float(), Dirty::fragment_uniforms);
        default: fog.index = value.as_float();
    }
}

}  // namespace rastrum::gl
