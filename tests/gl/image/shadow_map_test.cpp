// A shadow map as MuJoCo makes and uses it: 4096 x 4096, packed with stencil, reversed, and with no colour buffer.
// Its features are single texels, which a map rendered or sampled at any lower resolution would lose.
#include <algorithm>
#include <array>

#include "helpers.h"

namespace rastrum::test {
namespace {

constexpr int kMapSide = 4096;

// One texel in each row and each column.
constexpr int caster_column(int row) { return (row * 2741 + 17) % kMapSide; }

class ShadowMap : public GlTest {
protected:
    void SetUp() override {
        const GLuint texture = new_texture();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, kMapSide, kMapSide, 0, GL_DEPTH_STENCIL,
                     GL_UNSIGNED_INT_24_8, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
        glBindFramebuffer(GL_FRAMEBUFFER, kMapFramebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        ASSERT_EQ(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
        render_casters(1);  // The next frame's clear must remove these.
        glFinish();
        render_casters(0);
    }

    // Each has depth 0.75, over a background of 0.
    static void render_casters(int shift) {
        glViewport(0, 0, kMapSide, kMapSide);
        use_window_coordinates(kMapSide, kMapSide);
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GEQUAL);
        glBegin(GL_TRIANGLES);
        for (int y = 0; y < kMapSide; ++y) {
            const int x = caster_column(y + shift);
            glVertex3f(x + 0.3F, y + 0.3F, -0.5F);
            glVertex3f(x + 0.9F, y + 0.3F, -0.5F);
            glVertex3f(x + 0.3F, y + 0.9F, -0.5F);
        }
        glEnd();
        glDisable(GL_DEPTH_TEST);
    }

    template <class T>
    static void expect_only_casters(const std::vector<T>& map, T caster, T background) {
        for (int y = 0; y < kMapSide; ++y) ASSERT_EQ(map[y * kMapSide + caster_column(y)], caster) << "row " << y;
        EXPECT_EQ(std::count(map.begin(), map.end(), background), kMapSide * (kMapSide - 1));
    }

    static constexpr GLuint kMapFramebuffer = 100;
};

TEST_F(ShadowMap, EveryTexelIsRendered) {
    std::vector<uint16_t> map(kMapSide * kMapSide, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, map.data());
    expect_only_casters<uint16_t>(map, 49151, 0);
}

TEST_F(ShadowMap, EveryTexelIsCompared) {
    new_framebuffer(kMapSide, kMapSide);
    glEnable(GL_TEXTURE_2D);
    glMatrixMode(GL_TEXTURE);
    glTranslatef(0, 0, 0.5F);
    textured_rectangle(0, 0, kMapSide, kMapSide);
    std::vector<uint8_t> lit(kMapSide * kMapSide, 1);
    glReadPixels(0, 0, kMapSide, kMapSide, GL_ALPHA, GL_UNSIGNED_BYTE, lit.data());
    expect_only_casters<uint8_t>(lit, 0, 255);
}

}  // namespace
}  // namespace rastrum::test
