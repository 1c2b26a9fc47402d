#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "features/row.h"

/// What the rows draw with. Objects are never deleted: they go with the row's context.
namespace features {

/// Sets a projection in pixels, and tightly packed client images.
void begin_scene(const Job& job);
void clear();

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 3> normal;
    std::array<float, 2> uv;
    std::array<uint8_t, 4> color;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<GLuint> indices;
    int columns = 0;  ///< Of cells, in a grid.

    /// The same primitives with no indices.
    Mesh unrolled() const;
};

/// The point of a wavy, coloured sheet that lies over a pixel position.
Vertex sheet_vertex(const Job& job, float x, float y);
/// Rows of cells from the bottom left, two triangles in each. They never overlap, so no driver can skip hidden ones.
Mesh grid(const Job& job, float cell_width, float cell_height, int most_triangles = 1 << 30);
/// The position of one of a sequence of points that spread evenly over the picture.
std::array<float, 2> scattered(const Job& job, int index);

/// Points the conventional arrays at client memory, or with null at the bound buffer.
void point_at(const Vertex* vertices);
/// A vertex array object with the mesh in buffers, left bound.
GLuint store(const Mesh& mesh);
/// Stores the mesh, and returns what draws it.
std::function<void()> drawer(const Mesh& mesh, GLenum mode = GL_TRIANGLES);
/// A frame that clears and then draws.
Work cleared(const std::function<void()>& draw);
GLuint new_buffer(GLenum target, size_t size, const void* data, GLenum usage = GL_STATIC_DRAW);
/// In immediate mode, with texture coordinates from 0 to 1.
void draw_rectangle(float x, float y, float width, float height);
void enable_lighting();

struct Shaders {
    std::string fragment;
    /// Empty for one that gives `uv`, `tint` and `normal`, which the fragment shader has declared for it.
    std::string vertex;
    std::string geometry;
    const char* captured = nullptr;
};
/// Links GLSL 3.30 of the compatibility profile, and uses it.
GLuint use_program(const Shaders& shaders);

struct PixelFormat {
    const char* name;
    GLenum internal;
    GLenum format;
    GLenum type;
    int size;  ///< Of a client pixel.
};
constexpr PixelFormat kRgba8{"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};

/// A picture with gradients and sharp edges.
std::vector<uint8_t> pattern(int width, int height, const PixelFormat& format = kRgba8);
/// Any bytes are valid compressed blocks.
std::vector<uint8_t> noise(size_t size);
/// Left bound, with bilinear filtering.
GLuint new_texture(GLenum target);
GLuint pattern_texture(int width, int height, const PixelFormat& format = kRgba8);
/// Draws the bound 2D texture over the whole of the window system's framebuffer.
void show_texture(const Job& job);
/// With depth and stencil, left bound. A driver with fewer samples uses all that it has.
GLuint new_framebuffer(const Job& job, GLenum format, int samples = 0, int targets = 1);
/// Leaves `to` bound for reading.
void blit(const Job& job, GLuint from, GLuint to, GLbitfield mask = GL_COLOR_BUFFER_BIT);

}  // namespace features
