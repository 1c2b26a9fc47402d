#include <GL/osmesa.h>
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr int kWidth = 5, kHeight = 3;
constexpr uint32_t kUntouched = 0x12345678, kRed = 0xff0000ff, kBlue = 0xffff0000;

// Blue, with a red bottom row.
void draw_flag() {
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 1, -1 + 2.f / kHeight);
}

int os_integer(GLint name) {
    GLint value = -1;
    OSMesaGetIntegerv(name, &value);
    return value;
}

int gl_integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

class OsMesa : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, kWidth, kHeight));
        ASSERT_TRUE(std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("Rastrum"));
    }
    void TearDown() override { OSMesaDestroyContext(context); }

    OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
    std::vector<uint32_t> pixels = std::vector<uint32_t>(64, kUntouched);
};

// Clears to (0.2, 0.4, 0.6, 0.8), and expects each pixel to be `pixel` and nothing after them to change.
template <class T>
void expect_layout(GLenum format, GLenum type, const std::vector<T>& pixel) {
    std::vector<T> expected;
    for (int i = 0; i < kWidth * kHeight; ++i) expected.insert(expected.end(), pixel.begin(), pixel.end());
    expected.insert(expected.end(), 16, T(7));
    std::vector<T> buffer(expected.size(), T(7));
    OSMesaContext context = OSMesaCreateContext(format, nullptr);
    ASSERT_TRUE(OSMesaMakeCurrent(context, buffer.data(), type, kWidth, kHeight));
    glDisable(GL_DITHER);
    glClearColor(0.2f, 0.4f, 0.6f, 0.8f);
    glClear(GL_COLOR_BUFFER_BIT);
    glFinish();
    EXPECT_EQ(buffer, expected) << "format " << format << ", type " << type;
    OSMesaDestroyContext(context);
}

template <class T>
void expect_every_order(GLenum type, T r, T g, T b, T a) {
    expect_layout<T>(OSMESA_RGBA, type, {r, g, b, a});
    expect_layout<T>(OSMESA_BGRA, type, {b, g, r, a});
    expect_layout<T>(OSMESA_ARGB, type, {a, r, g, b});
    expect_layout<T>(OSMESA_RGB, type, {r, g, b});
    expect_layout<T>(OSMESA_BGR, type, {b, g, r});
}

TEST(OsMesaFormats, AreAllLaidOutAsNamed) {
    expect_every_order<uint8_t>(GL_UNSIGNED_BYTE, 51, 102, 153, 204);
    expect_every_order<uint16_t>(GL_UNSIGNED_SHORT, 13107, 26214, 39321, 52428);
    expect_every_order<float>(GL_FLOAT, 0.2f, 0.4f, 0.6f, 0.8f);
    expect_layout<uint16_t>(OSMESA_RGB_565, GL_UNSIGNED_SHORT_5_6_5, {6 << 11 | 25 << 5 | 19});
}

TEST_F(OsMesa, WritesRowsFromTheBottom) {
    draw_flag();
    glFlush();
    for (int i = 0; i < kWidth * kHeight; ++i) EXPECT_EQ(pixels[i], i < kWidth ? kRed : kBlue) << i;
}

TEST_F(OsMesa, HonoursRowLengthAndDirection) {
    OSMesaPixelStore(OSMESA_ROW_LENGTH, 8);
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    draw_flag();
    glFinish();
    for (int i = 0; i < 64; ++i) {
        const int x = i % 8, y = i / 8;
        EXPECT_EQ(pixels[i], x >= kWidth || y >= kHeight ? kUntouched : y == kHeight - 1 ? kRed : kBlue) << i;
    }
    EXPECT_EQ(os_integer(OSMESA_ROW_LENGTH), 8);
    EXPECT_EQ(os_integer(OSMESA_Y_UP), 0);
}

TEST_F(OsMesa, NeverWritesToABufferThatItIsLeaving) {
    draw_flag();
    std::vector<uint32_t> next(4);
    ASSERT_TRUE(OSMesaMakeCurrent(context, next.data(), GL_UNSIGNED_BYTE, 2, 2));
    glClear(GL_COLOR_BUFFER_BIT);
    glFinish();
    EXPECT_EQ(next, std::vector<uint32_t>(4, kBlue));
    EXPECT_EQ(pixels, std::vector<uint32_t>(64, kUntouched));
}

TEST_F(OsMesa, WritesOnlyAfterDrawing) {
    glFinish();
    EXPECT_EQ(pixels[0], kUntouched);
}

TEST_F(OsMesa, DescribesItsBuffer) {
    EXPECT_EQ(OSMesaGetCurrentContext(), context);
    EXPECT_EQ(os_integer(OSMESA_WIDTH), kWidth);
    EXPECT_EQ(os_integer(OSMESA_HEIGHT), kHeight);
    EXPECT_EQ(os_integer(OSMESA_FORMAT), OSMESA_RGBA);
    EXPECT_EQ(os_integer(OSMESA_TYPE), GL_UNSIGNED_BYTE);
    EXPECT_EQ(os_integer(OSMESA_MAX_WIDTH), 16384);
    EXPECT_EQ(os_integer(OSMESA_MAX_HEIGHT), 16384);
    GLint width = 0, height = 0, format = 0;
    void* buffer = nullptr;
    ASSERT_TRUE(OSMesaGetColorBuffer(context, &width, &height, &format, &buffer));
    EXPECT_EQ((std::array{width, height, format}), (std::array{kWidth, kHeight, OSMESA_RGBA}));
    EXPECT_EQ(buffer, pixels.data());
}

TEST_F(OsMesa, GivesItsDepthBuffer) {
    for (const int bits : {0, 16, 24, 32}) {
        OSMesaContext deep = OSMesaCreateContextExt(OSMESA_RGBA, bits, 0, 0, nullptr);
        ASSERT_TRUE(OSMesaMakeCurrent(deep, pixels.data(), GL_UNSIGNED_BYTE, kWidth, kHeight));
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        glTranslatef(0, 0, -1);
        glRectf(-1, -1, 1, -1 + 2.f / kHeight);
        GLint width = 0, height = 0, bytes = 0;
        void* values = nullptr;
        ASSERT_EQ(OSMesaGetDepthBuffer(deep, &width, &height, &bytes, &values), bits > 0);
        EXPECT_EQ(bytes, bits > 16 ? 4 : bits / 8);
        for (int i = 0; i < width * height; ++i) {
            const uint32_t depth = bytes == 2 ? static_cast<uint16_t*>(values)[i] : static_cast<uint32_t*>(values)[i];
            EXPECT_EQ(depth, i < kWidth ? 0 : bytes == 2 ? 0xffffU : 0xffffffU) << bits << " bits, pixel " << i;
        }
        OSMesaDestroyContext(deep);
    }
}

TEST_F(OsMesa, MakesTheBuffersThatAreAskedFor) {
    const int attributes[] = {OSMESA_DEPTH_BITS, 16, OSMESA_ACCUM_BITS, 16, OSMESA_CONTEXT_MINOR_VERSION, 5, 0};
    OSMesaContext other = OSMesaCreateContextAttribs(attributes, nullptr);
    ASSERT_TRUE(OSMesaMakeCurrent(other, pixels.data(), GL_UNSIGNED_BYTE, kWidth, kHeight));
    EXPECT_EQ(gl_integer(GL_DEPTH_BITS), 16);
    EXPECT_EQ(gl_integer(GL_STENCIL_BITS), 0);
    EXPECT_GE(gl_integer(GL_ACCUM_RED_BITS), 16);
    OSMesaDestroyContext(other);
    EXPECT_EQ(OSMesaGetCurrentContext(), nullptr);
}

TEST_F(OsMesa, RefusesWhatItCannotDo) {
    EXPECT_EQ(OSMesaCreateContext(OSMESA_COLOR_INDEX, nullptr), nullptr);
    EXPECT_EQ(OSMesaCreateContextExt(OSMESA_RGBA, -1, 0, 0, nullptr), nullptr);
    for (const auto& attributes : {std::array{OSMESA_CONTEXT_MAJOR_VERSION, 9, 0}, std::array{OSMESA_PROFILE, 1, 0},
                                   std::array{OSMESA_Y_UP, 1, 0}})
        EXPECT_EQ(OSMesaCreateContextAttribs(attributes.data(), nullptr), nullptr) << attributes[0];
    EXPECT_FALSE(OSMesaMakeCurrent(context, nullptr, GL_UNSIGNED_BYTE, 1, 1));
    EXPECT_FALSE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_SHORT_5_6_5, 1, 1));
    EXPECT_FALSE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, 0, 1));
    EXPECT_FALSE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, 16385, 1));
    std::thread([&] { EXPECT_FALSE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, 1, 1)); }).join();
    EXPECT_EQ(os_integer(OSMESA_WIDTH), kWidth);
}

TEST_F(OsMesa, SharesDisplayLists) {
    glNewList(1, GL_COMPILE);
    draw_flag();
    glEndList();
    OSMesaContext other = OSMesaCreateContext(OSMESA_RGBA, context);
    ASSERT_TRUE(OSMesaMakeCurrent(other, pixels.data(), GL_UNSIGNED_BYTE, kWidth, kHeight));
    glCallList(1);
    glFinish();
    EXPECT_EQ(pixels[0], kRed);
    OSMesaDestroyContext(other);
}

TEST_F(OsMesa, ReleasesItsContext) {
    ASSERT_TRUE(OSMesaMakeCurrent(nullptr, nullptr, GL_FLOAT, 0, 0));
    EXPECT_EQ(OSMesaGetCurrentContext(), nullptr);
    EXPECT_EQ(glGetString(GL_RENDERER), nullptr);
}

TEST_F(OsMesa, FindsFunctionsByName) {
    EXPECT_NE(OSMesaGetProcAddress("glBindBuffer"), nullptr);
    EXPECT_NE(OSMesaGetProcAddress("OSMesaPixelStore"), nullptr);
    EXPECT_EQ(OSMesaGetProcAddress("glNoSuchThing"), nullptr);
    EXPECT_NE(dlsym(RTLD_DEFAULT, "glBindFramebufferEXT"), nullptr);
    EXPECT_EQ(dlsym(RTLD_DEFAULT, "eglGetProcAddress"), nullptr) << "MuJoCo would prefer it";
}

TEST_F(OsMesa, SaysThatItHasNoFilters) {
    testing::internal::CaptureStderr();
    OSMesaColorClamp(GL_TRUE);
    OSMesaPostprocess(context, "pp_nored", 0);
    OSMesaPostprocess(context, "pp_nored", 1);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "rastrum: OSMesaPostprocess: there is no filter pp_nored\n");
}

}  // namespace
