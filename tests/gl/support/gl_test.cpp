#include "gl/support/gl_test.h"

#include <EGL/eglext.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace rastrum::test {
namespace {

void require_egl(bool succeeded, const char* call) {
    if (!succeeded) throw std::runtime_error(std::string(call) + " failed with " + std::to_string(eglGetError()));
}

bool is_near(Color a, Color b, int tolerance) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= tolerance;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Color& color) {
    return stream << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

void select_rastrum() {
    static std::once_flag once;
    std::call_once(once, [] { setenv("__EGL_VENDOR_LIBRARY_FILENAMES", RASTRUM_LIBRARIES "/rastrum_egl.json", 1); });
}

EGLDisplay open_display() {
    select_rastrum();
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    require_egl(eglInitialize(display, nullptr, nullptr), "eglInitialize");
    require_egl(eglBindAPI(EGL_OPENGL_API), "eglBindAPI");
    return display;
}

// With no size asked of any one channel, the smallest config that is large enough comes first.
EGLConfig choose_config(EGLDisplay display, const Pbuffer& pbuffer) {
    // clang-format off
    const EGLint wishes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_BUFFER_SIZE, pbuffer.color_bits,
                             EGL_DEPTH_SIZE, pbuffer.depth_bits,
                             EGL_STENCIL_SIZE, pbuffer.stencil_bits,
                             EGL_SAMPLES, pbuffer.samples,
                             EGL_NONE};
    // clang-format on
    EGLConfig config = nullptr;
    EGLint count = 0;
    require_egl(eglChooseConfig(display, wishes, &config, 1, &count) && count == 1, "eglChooseConfig");
    return config;
}

GlContext::GlContext(const Pbuffer& pbuffer, const GlContext* share, const ContextKind& kind)
    : display(open_display()) {
    EGLConfig config = choose_config(display, pbuffer);
    const EGLint size[] = {EGL_WIDTH, pbuffer.width, EGL_HEIGHT, pbuffer.height, EGL_NONE};
    surface = eglCreatePbufferSurface(display, config, size);
    require_egl(surface != EGL_NO_SURFACE, "eglCreatePbufferSurface");
    std::vector<EGLint> attributes(kind.attributes.begin(), std::ranges::find(kind.attributes, 0));
    attributes.push_back(EGL_NONE);
    require_egl(eglBindAPI(kind.api), "eglBindAPI");
    context = eglCreateContext(display, config, share ? share->context : EGL_NO_CONTEXT, attributes.data());
    require_egl(context != EGL_NO_CONTEXT, "eglCreateContext");
    make_current();
    const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!renderer || !std::string_view(renderer).starts_with("Rastrum"))
        throw std::runtime_error("another driver answered");
}

GlContext::~GlContext() {
    if (eglGetCurrentContext() == context) eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
}

void GlContext::make_current() const {
    require_egl(eglMakeCurrent(display, surface, surface, context), "eglMakeCurrent");
}

void GlTest::TearDown() {
    context.make_current();
    EXPECT_GL_ERROR(GL_NO_ERROR);
}

Color read_pixel(int x, int y) { return read_pixels(x, y, 1, 1)[0]; }

std::vector<Color> read_pixels(int x, int y, int width, int height) {
    std::vector<Color> pixels(size_t(width) * height);
    glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

float read_depth(int x, int y) {
    float depth = -1;
    glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

int read_stencil(int x, int y) {
    GLint stencil = -1;
    glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_INT, &stencil);
    return stencil;
}

int count_pixels(Color color) { return int(std::ranges::count(read_pixels(), color)); }

testing::AssertionResult pixel_is(int x, int y, Color expected, int tolerance) {
    return pixels_are(x, y, 1, 1, expected, tolerance);
}

testing::AssertionResult pixels_are(int x, int y, int width, int height, Color expected, int tolerance) {
    const std::vector<Color> pixels = read_pixels(x, y, width, height);
    for (int i = 0; i < width * height; ++i)
        if (!is_near(pixels[i], expected, tolerance))
            return testing::AssertionFailure() << "pixel (" << x + i % width << ", " << y + i / width << ") is "
                                               << pixels[i] << ", not " << expected;
    return testing::AssertionSuccess();
}

testing::AssertionResult all_pixels_are(Color expected, int tolerance) {
    return pixels_are(0, 0, kSize, kSize, expected, tolerance);
}

void clear_to(Color color) {
    glClearColor(color.r / 255.f, color.g / 255.f, color.b / 255.f, color.a / 255.f);
    glClear(GL_COLOR_BUFFER_BIT);
}

void use_window_coordinates(int width, int height) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, width, 0, height, -1, 1);
    glMatrixMode(GL_MODELVIEW);
}

}  // namespace rastrum::test
