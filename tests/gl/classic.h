// What the tests of the fixed-function pipeline share.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "gl/support/gl_test.h"

namespace rastrum::test {

using Floats = std::array<float, 4>;

inline Color to_color(const Floats& c) {
    const auto byte = [](float value) { return uint8_t(std::lround(std::fmin(std::fmax(value, 0.0F), 1.0F) * 255)); };
    return {byte(c[0]), byte(c[1]), byte(c[2]), byte(c[3])};
}

inline GLint get_int(GLenum name) {
    std::array<GLint, 16> values{};
    glGetIntegerv(name, values.data());
    return values[0];
}

// For state of up to four values. The rest are 0.
inline Floats get_floats(GLenum name) {
    Floats values{};
    glGetFloatv(name, values.data());
    return values;
}

inline std::array<float, 16> get_matrix(GLenum name) {
    std::array<float, 16> values{};
    glGetFloatv(name, values.data());
    return values;
}

template <class Values>
testing::AssertionResult all_near(const Values& actual, const Values& expected, float tolerance = 1e-4F) {
    bool near = actual.size() == expected.size();
    for (size_t i = 0; near && i < actual.size(); ++i) near = std::abs(actual[i] - expected[i]) <= tolerance;
    if (near) return testing::AssertionSuccess();
    return testing::AssertionFailure() << testing::PrintToString(actual) << " is not "
                                       << testing::PrintToString(expected);
}

// Covers the viewport, while the matrices are identities.
inline void fill_viewport() { glRectf(-1, -1, 1, 1); }

// What feedback mode reports for `draw`.
template <class Draw>
std::vector<float> feedback_of(GLenum type, Draw draw) {
    std::vector<float> values(4096);
    glFeedbackBuffer(GLsizei(values.size()), type, values.data());
    glRenderMode(GL_FEEDBACK);
    draw();
    values.resize(std::max(glRenderMode(GL_RENDER), 0));
    return values;
}

// The picture that `draw` makes on a cleared framebuffer.
template <class Draw>
std::vector<Color> picture_of(Draw draw) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw();
    return read_pixels();
}

template <class Draw>
GLuint list_of(Draw draw, GLenum mode = GL_COMPILE) {
    const GLuint list = glGenLists(1);
    glNewList(list, mode);
    draw();
    glEndList();
    return list;
}

// Gives the active unit an enabled texture of one row.
inline void use_texture(GLenum internal_format, const std::vector<Floats>& texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(internal_format), GLsizei(texels.size()), 1, 0, GL_RGBA, GL_FLOAT,
                 texels.data());
    glEnable(GL_TEXTURE_2D);
}

}  // namespace rastrum::test
