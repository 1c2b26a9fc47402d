#include "toolkit/raster/gl/objects.h"

#include <array>

#include "toolkit/raster/gl/context.h"
#include "toolkit/support/check.h"

namespace rastrum::raster {
namespace {

// Gives the point, or GL_NONE if there is no image.
GLenum attach(GLenum point, const Attachment& image) {
    if (!image.texture) return GL_NONE;
    const GLuint name = image.texture->name();
    const GLenum target = image.texture->target();
    if (target == GL_TEXTURE_2D_ARRAY)
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, point, name, 0, image.layer);
    else if (target == GL_TEXTURE_CUBE_MAP)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_CUBE_MAP_POSITIVE_X + image.layer, name, 0);
    else
        gl->FramebufferTexture(GL_FRAMEBUFFER, point, name, 0);
    return point;
}

}  // namespace

Buffer::Buffer(std::span<const std::byte> bytes) {
    gl->BindBuffer(GL_ARRAY_BUFFER, name());
    gl->BufferData(GL_ARRAY_BUFFER, GLsizeiptr(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

GlTexture::GlTexture(GLenum target, glm::ivec2 size) : target_(target), size_(size) {
    bind();
    if (target == GL_TEXTURE_2D_MULTISAMPLE) return;
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) set(axis, GL_CLAMP_TO_EDGE);
    filter(GL_NEAREST);
}

GlTexture GlTexture::flat(GLenum format, glm::ivec2 size, Texels texels) {
    GlTexture texture(GL_TEXTURE_2D, size);
    if (format == GL_DEPTH_COMPONENT32F) texels.format = GL_DEPTH_COMPONENT;
    gl->TexImage2D(GL_TEXTURE_2D, 0, GLint(format), size.x, size.y, 0, texels.format, texels.type, texels.data);
    return texture;
}

GlTexture GlTexture::depth(glm::ivec2 size) { return flat(GL_DEPTH_COMPONENT32F, size); }

GlTexture GlTexture::multisampled(GLenum format, glm::ivec2 size, int samples) {
    if (samples == 1) return flat(format, size);
    GlTexture texture(GL_TEXTURE_2D_MULTISAMPLE, size);
    gl->TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format, size.x, size.y, GL_TRUE);
    return texture;
}

GlTexture GlTexture::cube(GLenum format, int side) {
    GlTexture texture(GL_TEXTURE_CUBE_MAP, glm::ivec2(side));
    for (int face = 0; face < 6; ++face)
        gl->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GLint(format), side, side, 0, GL_RGBA, GL_FLOAT,
                       nullptr);
    return texture;
}

GlTexture GlTexture::layered(GLenum target, GLenum format, glm::ivec2 size, int layers, Texels texels) {
    GlTexture texture(target, size);
    gl->TexImage3D(target, 0, GLint(format), size.x, size.y, layers, 0, texels.format, texels.type, texels.data);
    texture.filter(GL_LINEAR);
    return texture;
}

void GlTexture::set(GLenum parameter, GLint value) const {
    bind();
    gl->TexParameteri(target_, parameter, value);
}

void GlTexture::filter(GLenum minification) const {
    set(GL_TEXTURE_MIN_FILTER, GLint(minification));
    set(GL_TEXTURE_MAG_FILTER, minification == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
}

void GlTexture::make_mipmaps() const {
    filter(GL_LINEAR_MIPMAP_LINEAR);
    gl->GenerateMipmap(target_);
}

Framebuffer::Framebuffer(Attachment color, Attachment depth, Attachment second_color)
    : size_((depth.texture ? depth : color).texture->size()) {
    bind();
    const std::array points{attach(GL_COLOR_ATTACHMENT0, color), attach(GL_COLOR_ATTACHMENT1, second_color)};
    attach(GL_DEPTH_ATTACHMENT, depth);
    gl->DrawBuffers(second_color.texture ? 2 : 1, points.data());
    gl->ReadBuffer(points[0]);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    check_gl_errors();
    detail::fail({"the OpenGL driver cannot draw to an image of ", size_.x, "x", size_.y});
}

void Framebuffer::bind() const {
    gl->BindFramebuffer(GL_FRAMEBUFFER, name());
    gl->Viewport(0, 0, size_.x, size_.y);
}

void Framebuffer::read(int color, const Rect& area, GLenum format, float* pixels, int row_length) const {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, name());
    gl->ReadBuffer(GL_COLOR_ATTACHMENT0 + color);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, row_length);
    gl->ReadPixels(area.x0, area.y0, area.width(), area.height(), format, GL_FLOAT, pixels);
}

void Framebuffer::copy_to(const Framebuffer& target) const {
    target.bind();
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, name());
    gl->BlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace rastrum::raster
