#pragma once

#include "gl/api.h"
#include "glsl/types.h"

namespace rastrum::gl {

// Such as GL_FLOAT_VEC3 or GL_SAMPLER_2D. For an array, that of its elements.
GLenum type_enumerant(const glsl::Type& type);

}  // namespace rastrum::gl
