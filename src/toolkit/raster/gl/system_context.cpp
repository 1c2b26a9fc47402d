// EGL_EXT_platform_device reaches a GPU with no display, and Mesa lists its software renderer as the last device.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <span>

#include "toolkit/raster/gl/context.h"
#include "toolkit/support/check.h"

namespace rastrum::raster {
namespace {

#define RASTRUM_EGL(name) reinterpret_cast<decltype(&(name))>(dlsym(library_, #name))

class SystemContext final : public Context {
public:
    SystemContext() {
        if (!library_) detail::fail({"cannot load the system's driver: ", dlerror()});
        const auto list_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(find("eglQueryDevicesEXT"));
        std::array<EGLDeviceEXT, 32> devices{};
        EGLint count = 0;
        if (list_devices) list_devices(devices.size(), devices.data(), &count);
        for (EGLDeviceEXT device : std::span(devices.data(), count))
            if (!context_) open(device);
        if (!context_) detail::fail({"the system's EGL has no device with OpenGL 3.3"});
        find_functions();
    }

    // The display is not terminated, because the process may have other contexts on it.
    ~SystemContext() override { RASTRUM_EGL(eglDestroyContext)(display_, context_); }

private:
    void open(EGLDeviceEXT device) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
        display_ = RASTRUM_EGL(eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (RASTRUM_EGL(eglInitialize)(display_, nullptr, nullptr) && RASTRUM_EGL(eglBindAPI)(EGL_OPENGL_API))
            context_ = RASTRUM_EGL(eglCreateContext)(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }

    bool make_current(EGLContext context) {
        return RASTRUM_EGL(eglBindAPI)(EGL_OPENGL_API) &&
               RASTRUM_EGL(eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    }
    void bind() override {
        if (!make_current(context_)) detail::fail({"the system's driver cannot make its context current"});
    }
    void release() override { make_current(EGL_NO_CONTEXT); }
    void* find(const char* name) const override {
        return reinterpret_cast<void*>(RASTRUM_EGL(eglGetProcAddress)(name));
    }

    void* library_ = dlopen("libEGL.so.1", RTLD_LAZY);
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

#undef RASTRUM_EGL

}  // namespace

std::unique_ptr<Context> make_system_context() { return std::make_unique<SystemContext>(); }

}  // namespace rastrum::raster
