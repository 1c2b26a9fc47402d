// What all the commands that draw from vertex arrays come to.
#pragma once

#include "gl/context.h"

namespace rastrum::gl {

// The index type is GL_NONE for glDrawArrays.
struct ArrayDraw {
    int index_bytes() const { return index_type == GL_NONE ? 0 : 1 << (index_type - GL_UNSIGNED_BYTE) / 2; }

    GLenum mode;
    GLint first;  // With indices, the base vertex.
    GLsizei count;
    GLenum index_type = GL_NONE;
    const void* indices = nullptr;
    GLsizei instances = 1;
    GLuint base_instance = 0;
};

// The array that gives a shader's input, if any. An enabled array that points nowhere counts as disabled.
const VertexArray* array_for(const VertexArrayObject& arrays, int attribute);

Error check_array_draw(const Context& context, const ArrayDraw& draw);

// These two take a draw that has passed the check. A display list keeps the vertices, not the arrays.
void execute_array_draw(Context& context, const ArrayDraw& draw);
void record_array_draw(Context& context, const ArrayDraw& draw);

}  // namespace rastrum::gl
