// Each sample has a position, a depth and a stencil index of its own. A picture's tolerance would hide a shortcut.
#include <cmath>
#include <set>

#include "helpers.h"

namespace rastrum::test {
namespace {

constexpr int kCells = 16;  // Along each side of a pixel.

class Multisample : public GlTest, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        resolved = new_framebuffer(kSize, kSize);
        sampled = new_framebuffer(kSize, kSize, samples);
        ASSERT_EQ(get_integer(GL_SAMPLES), samples);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glColor3ub(kFull, 0, 0);
    }

    // How many samples of each pixel in a row are red. The mean of each count is a whole number.
    std::vector<int> red_samples(int y, int width) const {
        blit_square(sampled, resolved, kSize, GL_COLOR_BUFFER_BIT);
        std::vector<int> counts;
        for (const Color& pixel : read_pixels(0, y, width, 1)) {
            EXPECT_EQ(pixel.r * samples % kFull, 0) << pixel;
            counts.push_back(pixel.r * samples / kFull);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, sampled);
        return counts;
    }

    // In pixel i of row 0, covers the left i sixteenths, and a little more.
    static void draw_growing_slivers() {
        for (int i = 0; i < kCells; ++i) glRectf(i, 0, i + (i + 0.5F) / kCells, 1);
    }

    std::vector<int> samples_in_growing_slivers() const {
        draw_growing_slivers();
        std::vector<int> counts = red_samples(0, kCells);
        EXPECT_EQ(std::set(counts.begin(), counts.end()).size(), samples + 1);
        glClear(GL_COLOR_BUFFER_BIT);
        return counts;
    }

    static constexpr int kFull = 240;
    const int samples = GetParam();
    GLuint sampled = 0, resolved = 0;
};

TEST_P(Multisample, EachSampleHasARowAndAColumnOfItsOwn) {
    for (int y = 0; y < kCells; ++y) {
        for (int x = 0; x < kCells; ++x) {
            const float left = x + (x - 0.5F) / kCells, bottom = y + (y - 0.5F) / kCells;
            glRectf(left, bottom, left + 1.0F / kCells, bottom + 1.0F / kCells);
        }
    }
    std::set<int> rows, columns;
    int total = 0;
    for (int y = 0; y < kCells; ++y) {
        const std::vector<int> counts = red_samples(y, kCells);
        for (int x = 0; x < kCells; ++x) {
            total += counts[x];
            if (counts[x] == 0) continue;
            rows.insert(y);
            columns.insert(x);
        }
    }
    EXPECT_EQ(total, samples);
    EXPECT_EQ(rows.size(), samples);
    EXPECT_EQ(columns.size(), samples);
}

// In pixel i, a slope passes through a flat surface where that pixel's sliver would end. No edge is in any pixel.
TEST_P(Multisample, DepthIsInterpolatedAndTestedAtEachSample) {
    const std::vector<int> expected = samples_in_growing_slivers();
    glEnable(GL_DEPTH_TEST);
    glColor3ub(0, 0, 0);
    glRectf(0, 0, kSize, kSize);
    glColor3ub(kFull, 0, 0);
    glBegin(GL_QUADS);
    for (int i = 0; i < kCells; ++i) {
        const float crossing = (i + 0.5F) / kCells;
        for (const auto& [x, y] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}}) glVertex3f(i + x, y, (crossing - x) / 2);
    }
    glEnd();
    EXPECT_EQ(red_samples(0, kCells), expected);
}

TEST_P(Multisample, StencilIsKeptAndTestedAtEachSample) {
    const std::vector<int> expected = samples_in_growing_slivers();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 1, 0xff);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    draw_growing_slivers();
    glFinish();
    glStencilFunc(GL_EQUAL, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glRectf(0, 0, kSize, kSize);
    EXPECT_EQ(red_samples(0, kCells), expected);
}

TEST_P(Multisample, TheResolveIsTheRoundedMeanOfTheSamples) {
    const std::vector<int> counts = samples_in_growing_slivers();
    clear_to({3, 250, 77, 0});
    glColor4ub(254, 1, 78, 255);
    draw_growing_slivers();
    blit_square(sampled, resolved, kSize, GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < kCells; ++i) {
        const double share = double(counts[i]) / samples;
        const Color pixel = read_pixel(i, 0);
        EXPECT_NEAR(pixel.r, std::lerp(3.0, 254.0, share), 0.5);
        EXPECT_NEAR(pixel.g, std::lerp(250.0, 1.0, share), 0.5);
        EXPECT_NEAR(pixel.b, std::lerp(77.0, 78.0, share), 0.5);
        EXPECT_NEAR(pixel.a, 255 * share, 0.5);
    }
}

TEST_P(Multisample, DepthResolvesToOneSampleAndNeverToAMean) {
    glEnable(GL_DEPTH_TEST);
    draw_growing_slivers();
    blit_square(sampled, resolved, kSize, GL_DEPTH_BUFFER_BIT);
    std::set<float> depths;
    for (int i = 0; i < kCells; ++i) depths.insert(read_depth(i, 0));
    ASSERT_EQ(depths.size(), 2);
    EXPECT_NEAR(*depths.begin(), 0.5F, 1e-6F);
    EXPECT_EQ(*depths.rbegin(), 1);
}

TEST_P(Multisample, ABlitBetweenMultisampledBuffersKeepsEachSample) {
    const std::vector<int> expected = samples_in_growing_slivers();
    const GLuint original = new_framebuffer(kSize, kSize, samples);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glColor3ub(0, 0, 0);
    glDepthRange(0, 0);
    draw_growing_slivers();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sampled);
    glBlitFramebuffer(0, 0, kCells, 1, 0, 5, kCells, 6, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glDeleteFramebuffers(1, &original);
    glDepthFunc(GL_EQUAL);
    glColor3ub(kFull, 0, 0);
    glRectf(0, 0, kSize, kSize);
    EXPECT_EQ(red_samples(5, kCells), expected);
}

TEST_P(Multisample, AWindowIsResolvedWhenItIsRead) {
    const std::vector<int> counts = samples_in_growing_slivers();
    const GlContext window({.samples = samples});
    use_window_coordinates();
    glColor3ub(kFull, 0, 0);
    draw_growing_slivers();
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, kCells, 1, 0);
    for (int i = 0; i < kCells; ++i) EXPECT_EQ(read_pixel(i, 0).r, counts[i] * kFull / samples);
    EXPECT_EQ(texture_pixels(), read_pixels(0, 0, kCells, 1));
}

INSTANTIATE_TEST_SUITE_P(Samples, Multisample, testing::Values(2, 4, 8), testing::PrintToStringParamName());

}  // namespace
}  // namespace rastrum::test
