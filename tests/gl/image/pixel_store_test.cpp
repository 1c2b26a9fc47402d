// How pixels lie in the application's memory: formats, types, the pixel store and pixel buffer objects.
#include <array>
#include <climits>
#include <numeric>

#include "helpers.h"

namespace rastrum::test {
namespace {

using PixelStore = GlTest;

TEST_F(PixelStore, PackedTypesHaveTheirFieldsWhereTheTablesSay) {
    struct Case {
        GLenum format, type;
        uint32_t red, blue;
    };
    for (const Case& each :
         {Case{GL_RGB, GL_UNSIGNED_BYTE_3_3_2, 0xe0, 0x03}, Case{GL_RGB, GL_UNSIGNED_BYTE_2_3_3_REV, 0x07, 0xc0},
          Case{GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 0xf800, 0x001f},
          Case{GL_RGB, GL_UNSIGNED_SHORT_5_6_5_REV, 0x001f, 0xf800},
          Case{GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 0xf00f, 0x00ff},
          Case{GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV, 0xff00, 0xf00f},
          Case{GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 0xf801, 0x003f},
          Case{GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV, 0xfc00, 0x801f},
          Case{GL_ABGR_EXT, GL_UNSIGNED_INT_8_8_8_8, 0xff0000ff, 0xffff0000},
          Case{GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 0xffff0000, 0xff0000ff},
          Case{GL_RGBA, GL_UNSIGNED_INT_10_10_10_2, 0xffc00003, 0x00000fff},
          Case{GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 0xc00003ff, 0xfff00000}}) {
        SCOPED_TRACE(each.type);
        glDrawPixels(1, 1, each.format, each.type, &each.red);
        EXPECT_TRUE(pixel_is(0, 0, kRed));
        clear_to(kBlue);
        uint32_t packed = 0;
        glReadPixels(0, 0, 1, 1, each.format, each.type, &packed);
        EXPECT_EQ(packed, each.blue);
    }
}

TEST_F(PixelStore, UnpackingFollowsRowLengthSkipsAndAlignment) {
    std::array<uint8_t, 256> bytes;
    std::iota(bytes.begin(), bytes.end(), 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 4);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 1, 2, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    EXPECT_EQ(texture_pixels(GL_TEXTURE_3D),
              (std::vector<Color>{{83, 84, 85, 255}, {99, 100, 101, 255}, {147, 148, 149, 255}, {163, 164, 165, 255}}));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    EXPECT_EQ(texture_pixels(), (std::vector<Color>{{19, 20, 21, 255}, {35, 36, 37, 255}}));
}

TEST_F(PixelStore, ReadingLeavesPaddingAndPixelsOutsideTheFramebufferAlone) {
    clear_to({1, 2, 3, 4});
    std::vector<uint8_t> bytes(16, 9);
    glReadPixels(-1, kSize - 1, 2, 2, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    EXPECT_EQ(bytes, (std::vector<uint8_t>{9, 9, 9, 1, 2, 3, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}));
    glReadPixels(INT_MAX, INT_MIN, 2, 2, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    EXPECT_EQ(bytes[0], 9);
}

TEST_F(PixelStore, BytesSwapWithinEachElement) {
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    const std::array<uint16_t, 3> swapped{0x00ff, 0x0080, 0x0000};
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_SHORT, swapped.data());
    EXPECT_TRUE(pixel_is(0, 0, {254, 128, 0, 255}));
    glPixelStorei(GL_PACK_SWAP_BYTES, 1);
    uint32_t red = 0;
    glReadPixels(0, 0, 1, 1, GL_ALPHA, GL_FLOAT, &red);
    EXPECT_EQ(red, 0x0000803fU);
}

TEST_F(PixelStore, InvertPacksTheTopRowFirst) {
    draw_pixels_at(0, 0, 1, 3, {kRed, kGreen, kBlue});
    glPixelStorei(GL_PACK_INVERT_MESA, 1);
    EXPECT_EQ(read_pixels(0, 0, 1, 3), (std::vector{kBlue, kGreen, kRed}));
}

TEST_F(PixelStore, StencilPacksIntoSingleBits) {
    const std::array<uint8_t, 4> indices{1, 2, 3, 5};
    glDrawPixels(4, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, indices.data());
    glPixelStorei(GL_PACK_SKIP_PIXELS, 2);
    uint8_t bits = 0x81;
    glReadPixels(0, 0, 4, 1, GL_STENCIL_INDEX, GL_BITMAP, &bits);
    EXPECT_EQ(bits, 0b10101101);
}

TEST_F(PixelStore, PixelBuffersAreCheckedToTheByte) {
    clear_to(kGreen);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
    glBufferData(GL_PIXEL_PACK_BUFFER, 15, nullptr, GL_STREAM_READ);
    glReadPixels(0, 0, 2, 2, GL_RGB, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(2));
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glReadPixels(0, 0, 1, 1, GL_RED, GL_FLOAT, reinterpret_cast<void*>(1));
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glReadPixels(0, 0, 2, 2, GL_RGB, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(1));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(1));
    EXPECT_EQ(texture_pixels(), std::vector(4, kGreen));
    glMapBuffer(GL_PIXEL_UNPACK_BUFFER, GL_READ_ONLY);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(PixelStore, SizesThatOverflowAreRefused) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, 64, nullptr, GL_STREAM_DRAW);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
        glPixelStorei(name, 1 << 30);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 1, 1, 1, 0, GL_RGBA, GL_FLOAT, nullptr);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glDrawPixels(INT_MAX, INT_MAX, GL_RGBA, GL_FLOAT, nullptr);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(PixelStore, ListsUnpackWhenMadeAndTransferWhenRun) {
    std::vector<Color> pixels{kRed, kWhite};
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glNewList(1, GL_COMPILE);
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glEndList();
    EXPECT_EQ(level_parameter(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), 8);
    EXPECT_EQ(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), 0);

    pixels.assign(2, kBlack);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 7);
    glPixelTransferf(GL_RED_SCALE, 0);
    glCallList(1);
    glPixelTransferf(GL_RED_SCALE, 1);
    EXPECT_TRUE(pixel_is(0, 0, {0, 255, 255, 255}));
    EXPECT_EQ(texture_pixels()[0], (Color{0, 255, 255, 255}));
}

TEST_F(PixelStore, BadArgumentsGiveTheirErrors) {
    Color pixel;
    const auto error_of_reading = [&](GLenum format, GLenum type) {
        glReadPixels(0, 0, 1, 1, format, type, &pixel);
        return glGetError();
    };
    EXPECT_EQ(error_of_reading(GL_INTENSITY, GL_UNSIGNED_BYTE), GL_INVALID_ENUM);
    EXPECT_EQ(error_of_reading(GL_RGBA, GL_DOUBLE), GL_INVALID_ENUM);
    EXPECT_EQ(error_of_reading(GL_RGBA, GL_BITMAP), GL_INVALID_ENUM);
    EXPECT_EQ(error_of_reading(GL_DEPTH_STENCIL, GL_UNSIGNED_INT), GL_INVALID_ENUM);
    EXPECT_EQ(error_of_reading(GL_RGBA, GL_UNSIGNED_SHORT_5_6_5), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of_reading(GL_LUMINANCE_ALPHA, GL_UNSIGNED_INT_24_8), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of_reading(GL_COLOR_INDEX, GL_UNSIGNED_BYTE), GL_INVALID_OPERATION);
    glReadPixels(0, 0, -1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glPixelStorei(GL_PACK_ALIGNMENT, 3);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    EXPECT_EQ(get_integer(GL_PACK_ALIGNMENT), 4);
}

}  // namespace
}  // namespace rastrum::test
