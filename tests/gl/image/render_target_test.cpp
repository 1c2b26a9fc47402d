#include <array>

#include "helpers.h"

namespace rastrum::test {
namespace {

using RenderTarget = GlTest;

constexpr int kTargetSide = 4;

GLenum target_status() { return glCheckFramebufferStatus(GL_FRAMEBUFFER); }

GLuint new_array(int layers, GLenum format = GL_RGBA) {
    const GLuint texture = new_texture(GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GLint(format), kTargetSide, kTargetSide, layers, 0, format, GL_FLOAT, nullptr);
    return texture;
}

template <class T>
std::array<T, 4> read_channels(GLenum format, GLenum type) {
    std::array<T, 4> channels{};
    glReadPixels(1, 1, 1, 1, format, type, channels.data());
    return channels;
}

void blit_stretched(GLuint source, GLuint target, int target_side, GLenum filter = GL_NEAREST) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, kTargetSide, kTargetSide, 0, 0, target_side, target_side, GL_COLOR_BUFFER_BIT, filter);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

TEST_F(RenderTarget, AClearReachesEveryLayerOfEachAttachment) {
    const GLuint colors = new_array(5);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, new_array(2, GL_DEPTH_COMPONENT), 0);
    clear_to(kGreen);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0, 4);
    EXPECT_EQ(target_status(), GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
    EXPECT_TRUE(pixels_are(0, 0, kTargetSide, kTargetSide, kGreen));
}

TEST_F(RenderTarget, AWholeCubeNeedsAllItsFaces) {
    const GLuint cube = new_texture(GL_TEXTURE_CUBE_MAP);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, cube, 0);
    for (GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X; face <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z; ++face) {
        EXPECT_EQ(target_status(), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
        glTexImage2D(face, 0, GL_RGBA, kTargetSide, kTargetSide, 0, GL_RGBA, GL_FLOAT, nullptr);
    }
    clear_to(kBlue);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z), std::vector<Color>(kTargetSide * kTargetSide, kBlue));
}

TEST_F(RenderTarget, AFloatBufferKeepsAClearColourOutsideTheUnitRange) {
    new_framebuffer(kTargetSide, kTargetSide, 0, GL_RGBA32F);
    glClearColor(-2, 0.5F, 3, 100);
    glClear(GL_COLOR_BUFFER_BIT);
    EXPECT_EQ(read_channels<float>(GL_RGBA, GL_FLOAT), (std::array<float, 4>{-2, 0.5F, 3, 100}));
}

TEST_F(RenderTarget, IntegersSurviveResolvesAndStretchesBitForBit) {
    // As floats, these are a signalling NaN, a denormal, a quiet NaN and minus zero.
    constexpr std::array<GLuint, 4> kBits{0x7f800001, 1, 0xffffffff, 0x80000000};
    const GLuint stretched = new_framebuffer(2 * kTargetSide, 2 * kTargetSide, 0, GL_RGBA32UI);
    const GLuint resolved = new_framebuffer(kTargetSide, kTargetSide, 0, GL_RGBA32UI);
    const GLuint source = new_framebuffer(kTargetSide, kTargetSide, 4, GL_RGBA32UI);
    glClearBufferuiv(GL_COLOR, 0, kBits.data());
    blit_stretched(source, resolved, kTargetSide);
    blit_stretched(resolved, stretched, 2 * kTargetSide);
    EXPECT_EQ(read_channels<GLuint>(GL_RGBA_INTEGER, GL_UNSIGNED_INT), kBits);
    blit_stretched(resolved, stretched, 2 * kTargetSide, GL_LINEAR);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    blit_stretched(resolved, 0, kTargetSide);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(RenderTarget, ABlitEncodesSrgbOnlyIfAsked) {
    constexpr Color kGrey{128, 128, 128, 128}, kEncodedGrey{188, 188, 188, 128};
    const GLuint target = new_framebuffer(2 * kTargetSide, 2 * kTargetSide, 0, GL_SRGB8_ALPHA8);
    const GLuint source = new_framebuffer(kTargetSide, kTargetSide);
    clear_to(kGrey);
    for (const int side : {kTargetSide, 2 * kTargetSide}) {
        glDisable(GL_FRAMEBUFFER_SRGB);
        blit_stretched(source, target, side);
        EXPECT_TRUE(pixels_are(0, 0, side, side, kGrey));
        glEnable(GL_FRAMEBUFFER_SRGB);
        blit_stretched(source, target, side);
        EXPECT_TRUE(pixels_are(0, 0, side, side, kEncodedGrey));
    }
}

TEST_F(RenderTarget, ADisplayListKeepsItsOwnCopyOfAClearColour) {
    std::array<float, 4> color{0, 1, 0, 1};
    glNewList(1, GL_COMPILE);
    glClearBufferfv(GL_COLOR, 0, color.data());
    glEndList();
    color = {};
    glCallList(1);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(RenderTarget, RasterizerDiscardStopsClearsButNotBlits) {
    clear_to(kRed);
    const GLuint source = new_framebuffer(kTargetSide, kTargetSide);
    clear_to(kGreen);
    glEnable(GL_RASTERIZER_DISCARD);
    clear_to(kBlue);
    blit_stretched(source, 0, kSize);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(RenderTarget, InvalidationChecksItsNamesAndKeepsThePixels) {
    constexpr GLenum kAttachment = GL_COLOR_ATTACHMENT0;
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &kAttachment);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    new_framebuffer(kTargetSide, kTargetSide);
    clear_to(kGreen);
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &kAttachment);
    EXPECT_TRUE(pixels_are(0, 0, kTargetSide, kTargetSide, kGreen));
}

}  // namespace
}  // namespace rastrum::test
