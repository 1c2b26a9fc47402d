// Which primitives may be drawn.
#pragma once

#include "gl/context.h"

namespace rastrum::gl {

Error check_primitive_mode(const Context& context, GLenum mode);

// Whether the program, transform feedback and blending allow primitives of a valid mode.
Error check_drawable(const Context& context, GLenum mode);

// Readies the pipeline for them. If they cannot be drawn, reports why and returns false.
bool prepare_primitives(Context& context, GLenum mode);

}  // namespace rastrum::gl
