// A fixture with a current context on a pbuffer:
//
//     using Clear = rastrum::test::GlTest;
//     TEST_F(Clear, FillsEverything) {
//         glClearColor(0, 1, 0, 1);
//         glClear(GL_COLOR_BUFFER_BIT);
//         EXPECT_TRUE(all_pixels_are(kGreen));
//     }
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <iosfwd>
#include <vector>

namespace rastrum::test {

struct Color {
    uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Color&) const = default;
};
std::ostream& operator<<(std::ostream& stream, const Color& color);

inline constexpr Color kClear{0, 0, 0, 0}, kBlack{0, 0, 0, 255}, kWhite{255, 255, 255, 255};
inline constexpr Color kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255}, kBlue{0, 0, 255, 255};

// The side of the fixture's pbuffer.
inline constexpr int kSize = 64;

// A single-sampled pbuffer has an accumulation buffer too. Its one colour buffer is both GL_BACK and GL_FRONT.
struct Pbuffer {
    int width = kSize, height = kSize;
    int samples = 0;      // 0, 2, 4 or 8.
    int color_bits = 32;  // 32, 24 (no alpha) or 16.
    int depth_bits = 24;  // 0, 16 or 24.
    int stencil_bits = 8;
};

// The default is the compatibility profile.
struct ContextKind {
    EGLenum api = EGL_OPENGL_API;
    std::array<EGLint, 4> attributes{};  // Pairs, up to the first 0.
};
inline constexpr ContextKind kCoreContext{EGL_OPENGL_API, {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3}};
inline constexpr ContextKind kEs1Context{EGL_OPENGL_ES_API};
inline constexpr ContextKind kEs3Context{EGL_OPENGL_ES_API, {EGL_CONTEXT_MAJOR_VERSION, 3}};

// Makes libglvnd load this build's EGL vendor and no other. It must come before the process's first EGL call.
void select_rastrum();

// The initialised surfaceless display of this build's driver.
EGLDisplay open_display();
EGLConfig choose_config(EGLDisplay display, const Pbuffer& pbuffer = {});

// A context on a pbuffer of its own, current from construction. It throws if Rastrum does not answer.
class GlContext {
public:
    explicit GlContext(const Pbuffer& pbuffer = {}, const GlContext* share = nullptr, const ContextKind& kind = {});
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext();

    void make_current() const;

    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

// It fails a test that leaves a GL error unread. Derive from it to choose another pbuffer.
class GlTest : public testing::Test {
protected:
    explicit GlTest(const Pbuffer& pbuffer = {}, const ContextKind& kind = {}) : context(pbuffer, nullptr, kind) {}
    void TearDown() override;

    GlContext context;
};

// These use glReadPixels with whatever state the test has set. Rows start at the bottom.
Color read_pixel(int x, int y);
std::vector<Color> read_pixels(int x = 0, int y = 0, int width = kSize, int height = kSize);
float read_depth(int x, int y);
int read_stencil(int x, int y);
int count_pixels(Color color);

// For EXPECT_TRUE. Each channel may be off by `tolerance`; a failure names the first wrong pixel.
testing::AssertionResult pixel_is(int x, int y, Color expected, int tolerance = 0);
testing::AssertionResult pixels_are(int x, int y, int width, int height, Color expected, int tolerance = 0);
testing::AssertionResult all_pixels_are(Color expected, int tolerance = 0);

// Sets the clear colour, and clears the colour buffer.
void clear_to(Color color);

// Projects so that vertex (x, y, z) is at window (x, y), with depth 0 at z = 1 and depth 1 at z = -1.
void use_window_coordinates(int width = kSize, int height = kSize);

}  // namespace rastrum::test

// Reads the GL error, and so clears it.
#define EXPECT_GL_ERROR(expected) EXPECT_EQ(glGetError(), GLenum{expected})
