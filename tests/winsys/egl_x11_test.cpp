#include "winsys/x_server.h"

namespace rastrum::test {
namespace {

class EglX11 : public XTest {
protected:
    EglX11() : display(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, x, nullptr)) {
        eglInitialize(display, nullptr, nullptr);
        // As XScreenSaver does: a config with an ES bit, for desktop OpenGL.
        const EGLint wishes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE};
        EGLint count = 0;
        eglChooseConfig(display, wishes, &config, 1, &count);
        eglBindAPI(EGL_OPENGL_API);
        context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    }

    ~EglX11() override {
        eglTerminate(display);
        eglReleaseThread();
    }

    Pixmap make_pixmap() { return XCreatePixmap(x, DefaultRootWindow(x), kSize, kSize, DefaultDepth(x, 0)); }

    EGLDisplay display;
    EGLConfig config = nullptr;
    EGLContext context = nullptr;
};

TEST_F(EglX11, ShowsAWindow) {
    EXPECT_EQ(VisualID(config_value(display, config, EGL_NATIVE_VISUAL_ID)), DefaultVisual(x, 0)->visualid);
    Window window = make_window(kSize, kSize);
    EGLSurface surface = eglCreatePlatformWindowSurface(display, config, &window, nullptr);
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context));
    EXPECT_EGL_FAILURE(eglCreateWindowSurface(display, config, window, nullptr), EGL_BAD_ALLOC);
    EXPECT_EGL_FAILURE(eglCreateWindowSurface(display, config, make_pixmap(), nullptr), EGL_BAD_NATIVE_WINDOW);

    XResizeWindow(x, window, 200, 100);
    EXPECT_EQ(surface_value(display, surface, EGL_WIDTH), 200);
    glViewport(0, 0, 200, 100);
    draw_quarter();
    ASSERT_TRUE(eglSwapBuffers(display, surface));
    EXPECT_TRUE(shows_quarter_on(window));
}

TEST_F(EglX11, DrawsOnAPixmapAndCopiesToAnother) {
    const Pixmap pixmap = make_pixmap(), copy = make_pixmap();
    EGLSurface surface = eglCreatePixmapSurface(display, config, pixmap, nullptr);
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context));
    draw_quarter();
    ASSERT_TRUE(eglWaitClient());
    EXPECT_TRUE(shows_quarter_on(pixmap));
    ASSERT_TRUE(eglCopyBuffers(display, surface, copy));
    EXPECT_TRUE(shows_quarter_on(copy));
}

TEST_F(EglX11, OutlivesItsDisplay) {
    EGLSurface surface = eglCreateWindowSurface(display, config, make_window(kSize, kSize), nullptr);
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context));
    eglSwapBuffers(display, surface);
    Display* closed = std::exchange(x, XOpenDisplay(name.c_str()));
    XCloseDisplay(closed);
    draw_quarter();
    EXPECT_TRUE(shows_quarter());
    EXPECT_TRUE(eglSwapBuffers(display, surface));
}

}  // namespace
}  // namespace rastrum::test
