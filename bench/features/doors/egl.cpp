#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

#include "features/door.h"
#include "features/doors/x_window.h"

namespace features {
namespace {

EGLint attribute(EGLDisplay display, EGLConfig config, EGLint name) {
    EGLint value = 0;
    eglGetConfigAttrib(display, config, name, &value);
    return value;
}

EGLConfig choose_config(EGLDisplay display, const SurfaceRequest& request) {
    const int deep = request.buffers != Buffers::color;
    // clang-format off
    const EGLint wishes[] = {EGL_SURFACE_TYPE, request.on_screen ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_ALPHA_SIZE, 8,
                             EGL_DEPTH_SIZE, 24 * deep, EGL_STENCIL_SIZE, 8 * deep, EGL_NONE};
    // clang-format on
    std::array<EGLConfig, 256> configs{};
    EGLint count = 0;
    eglChooseConfig(display, wishes, configs.data(), configs.size(), &count);
    for (EGLConfig config : std::span(configs).first(count)) {
        if (attribute(display, config, EGL_RED_SIZE) == 8) return config;
    }
    throw std::runtime_error("no EGL config");
}

class EglSurface final : public Surface {
public:
    explicit EglSurface(const SurfaceRequest& request)
        : display_(request.on_screen ? eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, x_display(), nullptr)
                                     : eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
        require(eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "cannot start EGL");
        EGLConfig config = choose_config(display_, request);
        if (request.on_screen) {
            window_ = open_window(attribute(display_, config, EGL_NATIVE_VISUAL_ID), request);
            surface_ = eglCreateWindowSurface(display_, config, window_, nullptr);
        } else {
            const EGLint size[] = {EGL_WIDTH, request.width, EGL_HEIGHT, request.height, EGL_NONE};
            surface_ = eglCreatePbufferSurface(display_, config, size);
        }
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
        make_current();
    }
    ~EglSurface() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglDestroySurface(display_, surface_);
        if (window_) XDestroyWindow(x_display(), window_);
    }
    void make_current() override { require(eglMakeCurrent(display_, surface_, surface_, context_), "no EGL context"); }
    void present() override { eglSwapBuffers(display_, surface_); }

private:
    EGLDisplay display_;
    Window window_ = 0;
    EGLSurface surface_;
    EGLContext context_;
};

}  // namespace

std::unique_ptr<Surface> open_surface(const SurfaceRequest& request) { return std::make_unique<EglSurface>(request); }

}  // namespace features

int main() { return features::serve(); }
