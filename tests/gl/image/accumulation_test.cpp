// GL 2.1 §4.2.4, and the dithering of §4.1.9.
#include <set>

#include "helpers.h"

namespace rastrum::test {
namespace {

using Accumulation = GlTest;

TEST_F(Accumulation, LoadAndReturnKeepEveryByte) {
    const std::vector<Color> image = noise(kSize, kSize);
    draw_pixels_at(0, 0, kSize, kSize, image);
    glAccum(GL_LOAD, 1);
    clear_to(kClear);
    glAccum(GL_RETURN, 1);
    EXPECT_TRUE(read_pixels() == image);
}

TEST_F(Accumulation, ManySmallWeightsLoseNothing) {
    glClear(GL_ACCUM_BUFFER_BIT);
    for (int i = 0; i < 255; ++i) {
        clear_to({uint8_t(i), 1, 255, 255});
        glAccum(GL_ACCUM, 1.0F / 255);
    }
    glAccum(GL_RETURN, 1);
    EXPECT_TRUE(all_pixels_are({127, 1, 255, 255}));
}

TEST_F(Accumulation, HoldsNegativeValuesAndClampsOnlyOnReturn) {
    glClearAccum(-0.4F, 0.4F, -5, 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    glAccum(GL_MULT, -0.5F);
    glAccum(GL_ADD, 0.1F);
    glAccum(GL_RETURN, 2);
    EXPECT_TRUE(all_pixels_are({153, 0, 255, 51}));
}

TEST_F(Accumulation, EveryOperationIsScissored) {
    clear_to(kWhite);
    glClear(GL_ACCUM_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(3, 5, 20, 10);
    glAccum(GL_LOAD, 0.4F);
    glAccum(GL_ADD, 0.2F);
    glScissor(0, 0, 13, kSize);
    glAccum(GL_RETURN, 1);
    EXPECT_TRUE(pixels_are(3, 5, 10, 10, {153, 153, 153, 153}));
    EXPECT_EQ(count_pixels(kClear), 13 * kSize - 100);
    EXPECT_TRUE(pixels_are(13, 0, kSize - 13, kSize, kWhite));
}

TEST_F(Accumulation, ReturnHonoursTheColourMaskAndNoOtherState) {
    clear_to(kBlue);
    glClearAccum(1, 1, 0, 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glAccum(GL_RETURN, 1);
    EXPECT_TRUE(all_pixels_are(kRed));
}

TEST_F(Accumulation, NeedsAnAccumulationBuffer) {
    glAccum(GL_ZERO, 1);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    EXPECT_GE(get_integer(GL_ACCUM_RED_BITS), 16);
    new_framebuffer(4, 4);
    EXPECT_EQ(get_integer(GL_ACCUM_RED_BITS), 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    EXPECT_GL_ERROR(GL_NO_ERROR);
    glAccum(GL_LOAD, 1);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

class Dithering : public GlTest {
protected:
    Dithering() : GlTest({.color_bits = 16}) {}

    // Of the whole pbuffer, in five bits.
    static std::multiset<int> red_levels() {
        std::vector<uint16_t> pixels(kSize * kSize);
        glReadPixels(0, 0, kSize, kSize, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, pixels.data());
        std::multiset<int> levels;
        for (const uint16_t pixel : pixels) levels.insert(pixel >> 11);
        return levels;
    }

    static void expect_ten_and_a_quarter() {
        const std::multiset<int> levels = red_levels();
        EXPECT_EQ(levels.count(10) + levels.count(11), levels.size());
        EXPECT_NEAR(double(levels.count(11)) / levels.size(), 0.25, 1.0 / 32);
    }

    static constexpr float kBetweenLevels = 10.25F / 31;
};

TEST_F(Dithering, MixesTheTwoNearestLevelsInProportion) {
    glColor3f(kBetweenLevels, 0, 0);
    glRectf(-1, -1, 1, 1);
    expect_ten_and_a_quarter();
}

TEST_F(Dithering, WhenDisabledRoundsToTheNearestLevel) {
    glDisable(GL_DITHER);
    glColor3f(kBetweenLevels, 0, 0);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(red_levels().count(10), kSize * kSize);
}

TEST_F(Dithering, LeavesExactLevelsAlone) {
    for (const int level : {0, 13, 31}) {
        glColor3f(level / 31.0F, 0, 0);
        glRectf(-1, -1, 1, 1);
        EXPECT_EQ(red_levels().count(level), kSize * kSize);
    }
}

TEST_F(Dithering, AppliesToTheReturnOfTheAccumulationBuffer) {
    glClearAccum(kBetweenLevels, 0, 0, 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    glAccum(GL_RETURN, 1);
    expect_ten_and_a_quarter();
}

}  // namespace
}  // namespace rastrum::test
