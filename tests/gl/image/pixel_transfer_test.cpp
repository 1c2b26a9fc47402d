// Scale and bias, pixel maps and the colour matrix: GL 2.1 §3.6.5 and SGI_color_matrix.
#include <array>

#include "helpers.h"

namespace rastrum::test {
namespace {

class PixelTransfer : public GlTest {
protected:
    // Draws with the transfer that is set, and reads back with none.
    static Color drawn(GLenum format, GLenum type, const void* pixel) {
        glDrawPixels(1, 1, format, type, pixel);
        glPopAttrib();
        glMatrixMode(GL_COLOR);
        glLoadIdentity();
        glPushAttrib(GL_PIXEL_MODE_BIT);
        return read_pixel(0, 0);
    }
    static Color drawn(Color color) { return drawn(GL_RGBA, GL_UNSIGNED_BYTE, &color); }

    static void swap_red_and_blue() {
        constexpr std::array<float, 16> kSwap{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
        glMatrixMode(GL_COLOR);
        glLoadMatrixf(kSwap.data());
    }

    void SetUp() override { glPushAttrib(GL_PIXEL_MODE_BIT); }
};

TEST_F(PixelTransfer, ScalesThenBiasesThenClamps) {
    glPixelTransferf(GL_RED_SCALE, 0.5F);
    glPixelTransferf(GL_RED_BIAS, 0.2F);
    glPixelTransferf(GL_GREEN_SCALE, 4);
    glPixelTransferf(GL_BLUE_BIAS, -1);
    EXPECT_EQ(drawn({100, 100, 100, 100}), (Color{101, 255, 0, 100}));
}

TEST_F(PixelTransfer, ColourMapsRoundToTheNearestEntry) {
    const std::array<float, 3> table{1, 0.2F, 0.6F};
    for (const GLenum map : {GL_PIXEL_MAP_R_TO_R, GL_PIXEL_MAP_G_TO_G, GL_PIXEL_MAP_B_TO_B})
        glPixelMapfv(map, 3, table.data());
    glPixelTransferi(GL_MAP_COLOR, 1);
    EXPECT_EQ(drawn({63, 64, 192, 255}), (Color{255, 51, 153, 0}));
}

TEST_F(PixelTransfer, IndicesShiftOffsetAndWrapThroughTheirMaps) {
    const std::array<GLushort, 4> table{0, 0x3333, 0x6666, 0xffff};
    glPixelMapusv(GL_PIXEL_MAP_I_TO_G, 4, table.data());
    glPixelTransferi(GL_INDEX_SHIFT, 1);
    glPixelTransferi(GL_INDEX_OFFSET, 3);
    glPixelTransferf(GL_GREEN_SCALE, 0);  // It does not apply to indices.
    const float index = 1.5F;
    EXPECT_EQ(drawn(GL_COLOR_INDEX, GL_FLOAT, &index), (Color{0, 102, 0, 0}));
}

TEST_F(PixelTransfer, MapsReadBackInEveryType) {
    const std::array<float, 2> table{-3, 0.5F};
    glPixelMapfv(GL_PIXEL_MAP_A_TO_A, 2, table.data());
    std::array<GLushort, 2> shorts{};
    glGetPixelMapusv(GL_PIXEL_MAP_A_TO_A, shorts.data());
    EXPECT_EQ(shorts, (std::array<GLushort, 2>{0, 32768}));
    const std::array<GLuint, 2> indices{7, 300};
    glPixelMapuiv(GL_PIXEL_MAP_S_TO_S, 2, indices.data());
    std::array<float, 2> floats{};
    glGetPixelMapfv(GL_PIXEL_MAP_S_TO_S, floats.data());
    EXPECT_EQ(floats, (std::array<float, 2>{7, 300}));
    glPixelMapuiv(GL_PIXEL_MAP_S_TO_S, 3, indices.data());
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    EXPECT_EQ(get_integer(GL_PIXEL_MAP_S_TO_S_SIZE), 2);
}

TEST_F(PixelTransfer, TheColourMatrixComesBetweenTwoScalesWithNoClampBeforeIt) {
    glPixelTransferf(GL_RED_SCALE, 4);
    swap_red_and_blue();
    glPixelTransferf(GL_POST_COLOR_MATRIX_BLUE_SCALE, 0.25F);
    glPixelTransferf(GL_POST_COLOR_MATRIX_RED_BIAS, 0.2F);
    EXPECT_EQ(drawn({200, 20, 10, 255}), (Color{61, 20, 200, 255}));
}

TEST_F(PixelTransfer, TheColourMatrixMultipliesColumnVectors) {
    glMatrixMode(GL_COLOR);
    glTranslatef(0, 0.5F, 0);
    EXPECT_EQ(drawn({10, 20, 30, 200}), (Color{10, 120, 30, 200}));
}

TEST_F(PixelTransfer, TheColourMatrixAppliesToReadsCopiesAndTexturesButNotToGetTexImage) {
    clear_to(kRed);
    swap_red_and_blue();
    EXPECT_EQ(read_pixel(0, 0), kBlue);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 1, 1, 0);
    EXPECT_EQ(texture_pixels()[0], kBlue);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kBlue);
    EXPECT_EQ(texture_pixels()[0], kRed);
    glCopyPixels(5, 5, 1, 1, GL_COLOR);
    glLoadIdentity();
    EXPECT_EQ(read_pixel(0, 0), kBlue);
}

TEST_F(PixelTransfer, LuminanceIsReadAsAClampedSum) {
    draw_pixels_at(0, 0, 2, 1, {{10, 20, 30, 40}, {200, 200, 0, 50}});
    std::array<uint8_t, 4> read{};
    glReadPixels(0, 0, 2, 1, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, read.data());
    EXPECT_EQ(read, (std::array<uint8_t, 4>{60, 40, 255, 50}));
}

TEST_F(PixelTransfer, DepthIsScaledAndBiased) {
    glClearDepth(0.5);
    glClear(GL_DEPTH_BUFFER_BIT);
    glPixelTransferf(GL_DEPTH_SCALE, 0.5F);
    glPixelTransferf(GL_DEPTH_BIAS, 0.125F);
    EXPECT_NEAR(read_depth(0, 0), 0.375F, 1e-6F);
    glPixelTransferf(GL_DEPTH_BIAS, 2);
    EXPECT_EQ(read_depth(0, 0), 1);
}

TEST_F(PixelTransfer, StencilIsShiftedMappedAndMasked) {
    const std::array<GLuint, 4> table{0x10, 0x20, 0x1f7, 0x40};
    glPixelMapuiv(GL_PIXEL_MAP_S_TO_S, 4, table.data());
    glPixelTransferi(GL_INDEX_SHIFT, -2);
    glPixelTransferi(GL_MAP_STENCIL, 1);
    glStencilMask(0x7e);
    const GLshort index = 6 << 2;
    drawn(GL_STENCIL_INDEX, GL_SHORT, &index);
    EXPECT_EQ(read_stencil(0, 0), 0x76);
}

}  // namespace
}  // namespace rastrum::test
