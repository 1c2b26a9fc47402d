#pragma once

#include "gl/support/gl_test.h"

namespace rastrum::test {

inline GLuint attach_shader(GLuint program, GLenum type, const char* source) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

inline GLint program_parameter(GLuint program, GLenum name) {
    GLint value = -1;
    glGetProgramiv(program, name, &value);
    return value;
}

// Either source may be null, for fixed function.
inline GLuint use_shaders(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    if (vertex) attach_shader(program, GL_VERTEX_SHADER, vertex);
    if (fragment) attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    EXPECT_EQ(program_parameter(program, GL_LINK_STATUS), GL_TRUE);
    glUseProgram(program);
    return program;
}

}  // namespace rastrum::test
