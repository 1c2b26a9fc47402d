// glBlitFramebuffer: GL 3.0 §4.3.3.
#include <array>
#include <climits>
#include <cmath>
#include <random>

#include "helpers.h"

namespace rastrum::test {
namespace {

constexpr int kBlitSource = 24;

class Blit : public GlTest {
protected:
    void SetUp() override {
        source = new_framebuffer(kBlitSource, kBlitSource);
        draw_pixels_at(0, 0, kBlitSource, kBlitSource, image);
        glDrawPixels(kBlitSource, kBlitSource, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, image.data());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    }

    const std::vector<Color> image = noise(kBlitSource, kBlitSource);
    GLuint source = 0;
};

struct Stretch {
    int from0, from1, to0, to1;

    // The source pixel under a target pixel's centre, or -1.
    int source_of(int pixel) const {
        const double along = (pixel + 0.5 - to0) / (to1 - to0);
        const int found = int(std::floor(from0 + along * (from1 - from0)));
        return along > 0 && along < 1 && found >= 0 && found < kBlitSource ? found : -1;
    }
};

// An odd source length keeps every centre off the edges of texels, where either neighbour would be right.
Stretch random_stretch(std::mt19937& random) {
    const int from = int(random() % 20) - 5, to = int(random() % 50) - 5, length = int(random() % 12) * 2 + 1;
    const int stretched = random() % 2 ? length : int(random() % 40) + 1;
    return random() % 3 ? Stretch{from, from + length, to, to + stretched}
                        : Stretch{from + length, from, to, to + stretched};
}

TEST_F(Blit, EveryBufferIsStretchedFlippedClippedAndScissored) {
    constexpr GLbitfield kAll = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    std::mt19937 random(1);
    glClearDepth(0);
    for (int trial = 0; trial < 40; ++trial) {
        const Stretch x = random_stretch(random), y = random_stretch(random);
        glClear(kAll);
        glEnable(GL_SCISSOR_TEST);
        glScissor(4, 0, kSize, 50);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
        glBlitFramebuffer(x.from0, y.from0, x.from1, y.from1, x.to0, y.to0, x.to1, y.to1, kAll, GL_NEAREST);
        glDisable(GL_SCISSOR_TEST);

        std::vector<Color> expected(kSize * kSize), depth_stencil(kSize * kSize);
        for (int row = 0; row < 50; ++row)
            for (int column = 4; column < kSize; ++column)
                if (x.source_of(column) >= 0 && y.source_of(row) >= 0)
                    expected[row * kSize + column] = image[y.source_of(row) * kBlitSource + x.source_of(column)];
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        glReadPixels(0, 0, kSize, kSize, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, depth_stencil.data());
        ASSERT_TRUE(read_pixels() == expected) << "trial " << trial;
        ASSERT_TRUE(depth_stencil == expected) << "trial " << trial;
    }
}

TEST_F(Blit, LinearFilteringClampsAtTheEdgeOfTheBuffer) {
    new_framebuffer(2, 1);
    draw_pixels_at(0, 0, 2, 1, {kBlack, {200, 0, 0, 255}});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, 2, 1, 0, 0, 4, 1, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_EQ(read_pixels(0, 0, 4, 1),
              (std::vector<Color>{kBlack, {50, 0, 0, 255}, {150, 0, 0, 255}, {200, 0, 0, 255}}));
}

TEST_F(Blit, IgnoresTheApplicationsStateAndLeavesItInForce) {
    glViewport(0, 0, 4, 4);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glRectf(0, 0, kBlitSource, kBlitSource);
    glBlitFramebuffer(0, 0, 1, 1, 0, 0, kSize, kSize, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glRectf(0, 0, kBlitSource, kBlitSource);
    glEndQuery(GL_SAMPLES_PASSED);
    GLint samples = 0;
    glGetQueryObjectiv(1, GL_QUERY_RESULT, &samples);
    EXPECT_EQ(samples, 32);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_EQ(count_pixels(image[0]), kSize * kSize - 16);
    EXPECT_TRUE(pixels_are(0, 0, 4, 4, {image[0].r, 255, image[0].b, 255}));
}

TEST_F(Blit, TakesTheLargestCoordinates) {
    glBlitFramebuffer(INT_MIN, INT_MIN, INT_MAX, INT_MAX, INT_MIN, INT_MIN, INT_MAX, INT_MAX, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_TRUE(read_pixels(0, 0, kBlitSource, kBlitSource) == image);
}

TEST_F(Blit, BadArgumentsGiveTheirErrors) {
    const auto error_of = [](int size, GLbitfield mask, GLenum filter) {
        glBlitFramebuffer(0, 0, 4, 4, 0, 0, size, size, mask, filter);
        return glGetError();
    };
    EXPECT_EQ(error_of(4, GL_ACCUM_BUFFER_BIT, GL_NEAREST), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(4, GL_COLOR_BUFFER_BIT, GL_NEAREST_MIPMAP_LINEAR), GL_INVALID_ENUM);
    EXPECT_EQ(error_of(4, GL_DEPTH_BUFFER_BIT, GL_LINEAR), GL_INVALID_OPERATION);
    new_framebuffer(4, 4, 4, GL_RGBA8, GL_DEPTH32F_STENCIL8);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, source);
    EXPECT_EQ(error_of(4, GL_DEPTH_BUFFER_BIT, GL_NEAREST), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of(8, GL_COLOR_BUFFER_BIT, GL_NEAREST), GL_INVALID_OPERATION);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 99);
    EXPECT_EQ(error_of(4, GL_COLOR_BUFFER_BIT, GL_NEAREST), GL_INVALID_FRAMEBUFFER_OPERATION);
}

}  // namespace
}  // namespace rastrum::test
