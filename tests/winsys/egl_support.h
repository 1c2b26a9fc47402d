#pragma once

#include "gl/support/gl_test.h"

// After the core header.
#include <EGL/eglext.h>

// The call returns zero, and leaves that error.
#define EXPECT_EGL_FAILURE(call, error)  \
    do {                                 \
        EXPECT_FALSE(call);              \
        EXPECT_EQ(eglGetError(), error); \
    } while (false)

namespace rastrum::test {

inline EGLint config_value(EGLDisplay display, EGLConfig config, EGLint attribute) {
    EGLint value = -1;
    eglGetConfigAttrib(display, config, attribute, &value);
    return value;
}

inline EGLint surface_value(EGLDisplay display, EGLSurface surface, EGLint attribute) {
    EGLint value = -1;
    eglQuerySurface(display, surface, attribute, &value);
    return value;
}

inline int gl_integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

// Blue, with a red bottom left quarter, whatever the viewport.
inline void draw_quarter() {
    clear_to(kBlue);
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 0, 0);
}

inline bool shows_quarter() { return count_pixels(kRed) == kSize * kSize / 4 && read_pixel(0, 0) == kRed; }

}  // namespace rastrum::test
