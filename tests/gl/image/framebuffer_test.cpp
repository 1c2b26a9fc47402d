#include "helpers.h"

namespace rastrum::test {
namespace {

using Framebuffer = GlTest;

GLenum status() { return glCheckFramebufferStatus(GL_FRAMEBUFFER); }

GLint attachment_parameter(GLenum attachment, GLenum name) {
    GLint value = -1;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, name, &value);
    return value;
}

TEST_F(Framebuffer, CompletenessFollowsItsImages) {
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    const GLuint texture = new_texture();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_FLOAT, nullptr);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_COMPLETE);
    glBindRenderbuffer(GL_RENDERBUFFER, 1);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_DEPTH_COMPONENT16, 4, 4);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 1);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA, 4, 4);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 2, 2);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_COMPLETE);
    EXPECT_EQ(get_integer(GL_DEPTH_BITS), 16);
    glDeleteTextures(1, &texture);
    EXPECT_EQ(attachment_parameter(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), GL_NONE);
}

TEST_F(Framebuffer, AnIncompleteOneRefusesEveryUse) {
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    EXPECT_GL_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
    read_pixel(0, 0);
    EXPECT_GL_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
    draw_pixels_at(0, 0, 1, 1, {kRed});
    EXPECT_GL_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 1, 1, 0);
    EXPECT_GL_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
}

TEST_F(Framebuffer, WithNoSurfaceTheDefaultIsUndefinedButObjectsWork) {
    ASSERT_TRUE(eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context));
    EXPECT_EQ(status(), GL_FRAMEBUFFER_UNDEFINED);
    new_framebuffer(4, 4);
    clear_to(kGreen);
    EXPECT_TRUE(pixels_are(0, 0, 4, 4, kGreen));
}

TEST_F(Framebuffer, RendersIntoOneLayerOfOneLevel) {
    const GLuint texture = new_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 1, GL_RGBA, 1, 1, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(3, kRed).data());
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, texture, 1, 1);
    glDrawBuffer(GL_COLOR_ATTACHMENT2);
    clear_to(kGreen);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_3D, 1), (std::vector{kRed, kGreen, kRed}));
    EXPECT_EQ(attachment_parameter(GL_COLOR_ATTACHMENT2, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER), 1);
}

TEST_F(Framebuffer, EveryDrawBufferIsClearedAndDrawnTo) {
    const GLuint texture = new_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 2, 1, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(6, kRed).data());
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    for (int i = 0; i < 3; ++i) glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, texture, 0, i);
    const std::vector<GLenum> buffers{GL_NONE, GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT2};
    glDrawBuffersARB(3, buffers.data());
    glDrawBuffersARB(4, buffers.data());
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    clear_to(kGreen);
    use_window_coordinates();
    glRectf(0, 0, 1, 1);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_3D), (std::vector{kWhite, kGreen, kRed, kRed, kWhite, kGreen}));
    EXPECT_EQ(get_integer(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT2);
}

TEST_F(Framebuffer, ARenderedTextureCanBeMipmappedAndSampled) {
    const GLuint texture = new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kSize, kSize, 0, GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    use_window_coordinates();
    for (const Color color : {kRed, kGreen}) {
        glBindFramebuffer(GL_FRAMEBUFFER, 1);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        clear_to(color);
        glGenerateMipmap(GL_TEXTURE_2D);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glEnable(GL_TEXTURE_2D);
        textured_rectangle(0, 0, 4, 4);
        textured_rectangle(4, 0, kSize, kSize);
        EXPECT_TRUE(pixels_are(0, 0, 8, 4, color));
    }
}

TEST_F(Framebuffer, FloatDepthKeepsWhatFixedPointCannot) {
    new_framebuffer(4, 4, 0, GL_RGBA8, GL_DEPTH32F_STENCIL8);
    glClearDepth(1e-20);
    glClearStencil(0x1a7);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    struct {
        float depth;
        uint32_t stencil;
    } pixel{};
    glReadPixels(1, 1, 1, 1, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, &pixel);
    EXPECT_EQ(pixel.depth, 1e-20F);
    EXPECT_EQ(pixel.stencil & 0xff, 0xa7U);
    EXPECT_EQ(attachment_parameter(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE), GL_FLOAT);
}

TEST_F(Framebuffer, BadArgumentsGiveTheirErrors) {
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glReadBuffer(GL_TEXTURE_2D);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glClear(GL_TEXTURE_BIT);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    new_framebuffer(4, 4, 3);
    EXPECT_EQ(get_integer(GL_SAMPLES), 4);
    glDrawBuffer(GL_BACK);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    read_pixel(0, 0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, get_integer(GL_MAX_SAMPLES) + 1, GL_RGBA, 4, 4);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_COMPRESSED_RGB, 4, 4);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_RECTANGLE, new_texture(), 0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_EQ(status(), GL_FRAMEBUFFER_COMPLETE);
}

}  // namespace
}  // namespace rastrum::test
