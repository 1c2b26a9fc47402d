// glDrawPixels, glCopyPixels and glBitmap.
#include <array>
#include <climits>
#include <cmath>

#include "helpers.h"

namespace rastrum::test {
namespace {

using DrawPixels = GlTest;

// GL 2.1 §3.6.4: a pixel takes the group whose zoomed rectangle holds its centre.
TEST_F(DrawPixels, ZoomCoversThePixelsWhoseCentresAreInside) {
    constexpr int kWidth = 13, kHeight = 9;
    const std::vector<Color> image = noise(kWidth, kHeight);
    for (const auto& [zoom_x, zoom_y] :
         {std::pair{1.0F, 1.0F}, {2, 3}, {-1, 1}, {3, -2}, {0.5F, 1.5F}, {-2.5F, 0.25F}, {9, 9}}) {
        constexpr float kX = 30.3F, kY = 20.6F;
        clear_to(kClear);
        glPixelZoom(zoom_x, zoom_y);
        glWindowPos2f(kX, kY);
        glDrawPixels(kWidth, kHeight, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
        std::vector<Color> expected(kSize * kSize);
        for (int i = 0; i < kSize * kSize; ++i) {
            const int x = i % kSize, y = i / kSize;
            const int column = int(std::floor((x + 0.5F - kX) / zoom_x)),
                      row = int(std::floor((y + 0.5F - kY) / zoom_y));
            if (column >= 0 && column < kWidth && row >= 0 && row < kHeight) expected[i] = image[row * kWidth + column];
        }
        EXPECT_TRUE(read_pixels() == expected) << "zoom " << zoom_x << ", " << zoom_y;
    }
}

TEST_F(DrawPixels, StencilIsZoomedAndScissored) {
    const std::array<uint8_t, 2> indices{0x5a, 0xa5};
    glPixelZoom(-4, 2);
    glWindowPos2i(10, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(3, 0, 20, 20);
    glDrawPixels(2, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, indices.data());
    std::array<uint8_t, 12> row{};
    glReadPixels(0, 1, 12, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, row.data());
    EXPECT_EQ(row, (std::array<uint8_t, 12>{0, 0, 0, 0xa5, 0xa5, 0xa5, 0x5a, 0x5a, 0x5a, 0x5a, 0, 0}));
    EXPECT_TRUE(all_pixels_are(kClear));
}

TEST_F(DrawPixels, AnImageWiderThanAnyTextureIsDrawn) {
    constexpr int kWidth = 32768;
    std::vector<Color> image(kWidth, kRed);
    std::fill(image.begin() + kWidth / 2, image.end(), kGreen);
    glPixelZoom(float(kSize) / kWidth, kSize);
    draw_pixels_at(0, 0, kWidth, 1, image);
    EXPECT_TRUE(pixels_are(0, 0, kSize / 2, kSize, kRed));
    EXPECT_TRUE(pixels_are(kSize / 2, 0, kSize / 2, kSize, kGreen));
}

TEST_F(DrawPixels, ZoomsWithNoAreaDrawNothing) {
    for (const float zoom : {0.0F, NAN, INFINITY, 1e-30F}) {
        glPixelZoom(zoom, 1);
        draw_pixels_at(3, 3, 1, 1, {kRed});
    }
    EXPECT_TRUE(all_pixels_are(kClear));
}

TEST_F(DrawPixels, DepthAndStencilSurviveARoundTrip) {
    std::vector<uint32_t> written(kSize * kSize), read(kSize * kSize);
    for (size_t i = 0; i < written.size(); ++i) written[i] = uint32_t(i) * 2654435761U;
    glDrawPixels(kSize, kSize, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, written.data());
    glReadPixels(0, 0, kSize, kSize, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, read.data());
    EXPECT_TRUE(read == written);
}

TEST_F(DrawPixels, FragmentsAreBlendedAndDepthTested) {
    clear_to(kBlue);
    glClearDepth(0.5);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glColor3f(0, 1, 0);
    glWindowPos2i(0, 0);
    const std::array<float, 2> depths{0.25F, 0.75F};
    glDrawPixels(2, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    EXPECT_EQ(read_pixels(0, 0, 2, 1), (std::vector{Color{0, 255, 255, 255}, kBlue}));
    EXPECT_NEAR(read_depth(0, 0), 0.25F, 1e-6F);
}

TEST_F(DrawPixels, AnOverlappingCopyReadsEverythingFirst) {
    const std::vector<Color> image = noise(40, 40);
    draw_pixels_at(0, 0, 40, 40, image);
    glWindowPos2i(3, 1);
    glCopyPixels(0, 0, 40, 40, GL_COLOR);
    EXPECT_TRUE(read_pixels(3, 1, 40, 40) == image);
}

TEST_F(DrawPixels, ACopyFromOutsideKeepsItsPlace) {
    draw_pixels_at(0, 0, 1, 1, {kRed});
    glWindowPos2i(10, 10);
    glCopyPixels(-2, -3, INT_MAX, 4, GL_COLOR);
    EXPECT_TRUE(pixel_is(12, 13, kRed));
    EXPECT_EQ(count_pixels(kRed), 2);
}

TEST_F(DrawPixels, ABitmapHasAnOriginAndMovesTheRasterPosition) {
    const std::array<uint8_t, 2> bits{0b00010100, 0b00001000};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_LSB_FIRST, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
    glNewList(1, GL_COMPILE);
    glBitmap(3, 2, 1, 2, 10, 1, bits.data());
    glEndList();
    glColor3f(1, 0, 0);
    glWindowPos2f(5.7F, 5);
    glCallList(1);
    glBitmap(3, 2, 1, 2, 0, 0, bits.data());
    const std::vector glyph{kRed, kClear, kRed, kClear, kRed, kClear};
    EXPECT_EQ(read_pixels(4, 3, 3, 2), glyph);
    EXPECT_EQ(read_pixels(14, 4, 3, 2), glyph);
    EXPECT_EQ(count_pixels(kRed), 6);
}

TEST_F(DrawPixels, ThousandsOfBitmapsInAFrameEachKeepTheirOwnBits) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    std::vector<Color> expected(kSize * kSize);
    for (int i = 0; i < kSize * kSize; ++i) {
        const uint8_t bits = i % 7 < 3 ? 0x80 : 0;
        glWindowPos2i(i % kSize, i / kSize);
        glBitmap(1, 1, 0, 0, 0, 0, &bits);
        expected[i] = bits ? kWhite : kClear;
    }
    EXPECT_TRUE(read_pixels() == expected);
}

TEST_F(DrawPixels, ALargeBitmapIsClippedAtAnyBit) {
    const std::vector<uint8_t> bits(16 * 100, 0b10010000);
    glBitmap(128, 100, 11, 20, 0, 0, bits.data());
    EXPECT_EQ(read_pixels(0, 7, 7, 1), (std::vector{kWhite, kClear, kClear, kClear, kClear, kWhite, kClear}));
    EXPECT_EQ(count_pixels(kWhite), kSize * kSize / 4);
}

TEST_F(DrawPixels, MissingBuffersAreErrors) {
    const GlContext bare({.depth_bits = 0, .stencil_bits = 0});
    const float value = 0;
    glDrawPixels(1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &value);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glCopyPixels(0, 0, 1, 1, GL_STENCIL);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glCopyPixels(0, 0, 1, 1, GL_RGBA);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

}  // namespace
}  // namespace rastrum::test
