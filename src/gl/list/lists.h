// Display lists. GL 2.1 §5.4
#pragma once

#include "gl/list/compiler.h"

namespace rastrum::gl {

inline constexpr int kMaxListNesting = 64;

struct Lists {
    GLuint name = 0;  // Of the list that is being made, if any.
    GLenum mode = 0;
    ListCompiler compiler;
    int nesting = 0;  // Of the lists that are running.
};

// Each also takes effect under GL_COMPILE_AND_EXECUTE.
void record_attribute(Context& context, int attribute, const Vec4& value);
void compile_begin(Context& context, GLenum mode);
void compile_end(Context& context);
void compile_primitive_restart_nv(Context& context);

}  // namespace rastrum::gl
