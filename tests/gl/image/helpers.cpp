#include "helpers.h"

#include <random>

namespace rastrum::test {

std::vector<Color> noise(int width, int height, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Color> pixels(width * height);
    for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = {uint8_t(random()), uint8_t(i), uint8_t(i >> 8), 255};
    return pixels;
}

GLint get_integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

GLint level_parameter(GLenum target, int level, GLenum name) {
    GLint value = -1;
    glGetTexLevelParameteriv(target, level, name, &value);
    return value;
}

GLuint new_texture(GLenum target) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

std::vector<Color> texture_pixels(GLenum target, int level) {
    std::vector<Color> pixels(level_parameter(target, level, GL_TEXTURE_WIDTH) *
                              level_parameter(target, level, GL_TEXTURE_HEIGHT) *
                              level_parameter(target, level, GL_TEXTURE_DEPTH));
    glGetTexImage(target, level, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

GLuint new_framebuffer(int width, int height, int samples, GLenum color, GLenum depth_stencil) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    const auto attach = [&](GLenum attachment, GLenum format) {
        GLuint renderbuffer = 0;
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    attach(GL_COLOR_ATTACHMENT0, color);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, depth_stencil);
    EXPECT_EQ(glCheckFramebufferStatus(GL_FRAMEBUFFER), GLenum{GL_FRAMEBUFFER_COMPLETE});
    glViewport(0, 0, width, height);
    use_window_coordinates(width, height);
    return name;
}

void blit_square(GLuint source, GLuint target, int size, GLbitfield mask) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, size, size, 0, 0, size, size, mask, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void textured_rectangle(float x, float y, float width, float height, float s, float t) {
    glBegin(GL_TRIANGLE_STRIP);
    for (const float up : {0.0F, 1.0F}) {
        for (const float across : {0.0F, 1.0F}) {
            glTexCoord2f(across * s, up * t);
            glVertex2f(x + across * width, y + up * height);
        }
    }
    glEnd();
}

void draw_pixels_at(int x, int y, int width, int height, const std::vector<Color>& pixels) {
    glWindowPos2i(x, y);
    glDrawPixels(width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

}  // namespace rastrum::test
