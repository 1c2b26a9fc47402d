#pragma once

#include <vector>

#include "gl/support/gl_test.h"

namespace rastrum::test {

// Opaque pixels that all differ, and are the same for a seed.
std::vector<Color> noise(int width, int height, unsigned seed = 1);

GLint get_integer(GLenum name);
GLint level_parameter(GLenum target, int level, GLenum name);

// Binds a new texture that is sampled at level 0 with no filtering.
GLuint new_texture(GLenum target = GL_TEXTURE_2D);
std::vector<Color> texture_pixels(GLenum target = GL_TEXTURE_2D, int level = 0);

// Binds a new framebuffer object with renderbuffers of these formats, and sets the viewport and window coordinates.
GLuint new_framebuffer(int width, int height, int samples = 0, GLenum color = GL_RGBA8,
                       GLenum depth_stencil = GL_DEPTH24_STENCIL8);

// Copies a square at the origin, and leaves `target` bound for drawing and reading.
void blit_square(GLuint source, GLuint target, int size, GLbitfield mask);

// With texture coordinates from (0, 0) to (s, t).
void textured_rectangle(float x, float y, float width, float height, float s = 1, float t = 1);

void draw_pixels_at(int x, int y, int width, int height, const std::vector<Color>& pixels);

}  // namespace rastrum::test
