// libEGL takes an extension's stub from the first vendor that has one, and uses it for all of them.
#include <cstdlib>
#include <string>

#include "gl/support/gl_test.h"

// After the core header.
#include <EGL/eglext.h>

namespace rastrum::test {
namespace {

constexpr const char* kOurs = RASTRUM_LIBRARIES "/rastrum_egl.json";
constexpr const char* kMesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

// The renderer behind a software device, once its stubs have been seen to work.
std::string renderer_of(EGLDeviceEXT device) {
    const char* extensions =
        extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS);
    if (!extensions || std::string(extensions).find("EGL_MESA_device_software") == std::string::npos) return "";
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, eglCreateContext(display, nullptr, nullptr, nullptr));
    EGLSyncKHR fence = extension<PFNEGLCREATESYNCKHRPROC>("eglCreateSyncKHR")(display, EGL_SYNC_FENCE_KHR, nullptr);
    const auto wait = extension<PFNEGLCLIENTWAITSYNCKHRPROC>("eglClientWaitSyncKHR");
    if (wait(display, fence, EGL_SYNC_FLUSH_COMMANDS_BIT_KHR, EGL_FOREVER_KHR) != EGL_CONDITION_SATISFIED_KHR)
        return "";
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

// libEGL reads the list once, so each order needs a process of its own.
[[noreturn]] void report_renderers(const std::string& vendors) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendors.c_str(), 1);
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(16, devices, &count);
    for (int i = 0; i < count; ++i) std::fprintf(stderr, "[%s]", renderer_of(devices[i]).c_str());
    std::_Exit(0);
}

TEST(BesideMesa, OurStubsServeBoth) {
    EXPECT_EXIT(report_renderers(std::string(kOurs) + ":" + kMesa), testing::ExitedWithCode(0),
                "\\[Rastrum.*\\[llvmpipe");
}

TEST(BesideMesa, MesasStubsServeBoth) {
    EXPECT_EXIT(report_renderers(std::string(kMesa) + ":" + kOurs), testing::ExitedWithCode(0),
                "\\[llvmpipe.*\\[Rastrum");
}

}  // namespace
}  // namespace rastrum::test
