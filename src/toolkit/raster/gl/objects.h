// Owners of OpenGL objects. Each must be made, used and destroyed while its context is current.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <utility>

#include "base/rect.h"
#include "toolkit/raster/gl/functions.h"

namespace rastrum::raster {

template <auto generate, auto destroy>
class Object {
public:
    Object() { (gl->*generate)(1, &name_); }
    ~Object() {
        if (name_) (gl->*destroy)(1, &name_);
    }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Query = Object<&GlFunctions::GenQueries, &GlFunctions::DeleteQueries>;
using GlSampler = Object<&GlFunctions::GenSamplers, &GlFunctions::DeleteSamplers>;
using VertexArray = Object<&GlFunctions::GenVertexArrays, &GlFunctions::DeleteVertexArrays>;

class Buffer : public Object<&GlFunctions::GenBuffers, &GlFunctions::DeleteBuffers> {
public:
    explicit Buffer(std::span<const std::byte> bytes);
};

// Values in the application's memory, in rows with no gaps.
struct Texels {
    GLenum format = GL_RGBA, type = GL_FLOAT;
    const void* data = nullptr;
};

// It starts clamped at its edges, and with no filter.
class GlTexture : public Object<&GlFunctions::GenTextures, &GlFunctions::DeleteTextures> {
public:
    static GlTexture flat(GLenum format, glm::ivec2 size, Texels texels = {});
    static GlTexture depth(glm::ivec2 size);
    // A flat texture if there is one sample.
    static GlTexture multisampled(GLenum format, glm::ivec2 size, int samples);
    static GlTexture cube(GLenum format, int side);
    // `target` is that of a 3D texture or of an array.
    static GlTexture layered(GLenum target, GLenum format, glm::ivec2 size, int layers, Texels texels);

    GLenum target() const { return target_; }
    glm::ivec2 size() const { return size_; }
    void bind() const { gl->BindTexture(target_, name()); }
    void set(GLenum parameter, GLint value) const;
    void filter(GLenum minification) const;
    void make_mipmaps() const;

private:
    GlTexture(GLenum target, glm::ivec2 size);

    GLenum target_;
    glm::ivec2 size_;
};

// An image of a texture. `layer` is an array's layer or a cube's face.
struct Attachment {
    Attachment() = default;
    Attachment(const GlTexture& owner, int index = 0) : texture(&owner), layer(index) {}

    const GlTexture* texture = nullptr;
    int layer = 0;
};

class Framebuffer : public Object<&GlFunctions::GenFramebuffers, &GlFunctions::DeleteFramebuffers> {
public:
    // It starts as the target of drawing.
    explicit Framebuffer(Attachment color, Attachment depth = {}, Attachment second_color = {});

    // Makes it the target of drawing, with a viewport of its whole size.
    void bind() const;
    // `row_length` is in pixels, or 0 for the area's.
    void read(int color, const Rect& area, GLenum format, float* pixels, int row_length) const;
    // The colours within the scissor, with their samples resolved.
    void copy_to(const Framebuffer& target) const;

private:
    glm::ivec2 size_{0};
};

}  // namespace rastrum::raster
