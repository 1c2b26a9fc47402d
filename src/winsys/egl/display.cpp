// Displays, and the one device behind them.
#include <cstdlib>
#include <mutex>
#include <vector>

#include "winsys/egl/objects.h"
#include "winsys/wishes.h"
#include "winsys/x11/connection.h"

namespace rastrum::winsys::egl {
namespace {

char the_device;

struct Displays {
    ForkSafeMutex mutex;
    std::vector<std::unique_ptr<EglDisplay>> all;
};

Displays& displays() {
    static Displays& list = *new Displays;
    return list;
}

EglDisplay* intern_display(EGLenum platform, void* native, int screen) {
    const std::lock_guard lock(displays().mutex);
    for (const auto& display : displays().all)
        if (display->platform == platform && display->native == native && display->screen == screen)
            return display.get();
    auto display = std::make_unique<EglDisplay>();
    display->platform = platform;
    display->native = native;
    display->screen = screen;
    return displays().all.emplace_back(std::move(display)).get();
}

EGLBoolean initialize(EGLDisplay handle, EGLint* major, EGLint* minor) {
    EglDisplay& display = any_display(handle);
    require(display.platform != EGL_PLATFORM_X11_KHR || display.native_visual() != 0, EGL_NOT_INITIALIZED);
    display.is_initialized = true;
    if (major) *major = 1;
    if (minor) *minor = 5;
    return EGL_TRUE;
}

// Whatever is current to a thread lives on until that thread releases it.
EGLBoolean terminate(EGLDisplay handle) {
    EglDisplay& display = any_display(handle);
    display.is_initialized = false;
    display.contexts.clear();
    display.surfaces.clear();
    display.fences.clear();
    return EGL_TRUE;
}

const char* query_string(EGLDisplay handle, EGLint name) {
    if (handle == EGL_NO_DISPLAY && name == EGL_EXTENSIONS)
        return "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query "
               "EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
    if (handle != EGL_NO_DISPLAY || name != EGL_VERSION) initialized_display(handle);
    switch (name) {
        case EGL_VENDOR: return gl::vendor_name();
        case EGL_VERSION: return "1.5 Rastrum";
        case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
        case EGL_EXTENSIONS:
            return "EGL_KHR_create_context EGL_KHR_fence_sync EGL_KHR_get_all_proc_addresses EGL_KHR_gl_colorspace "
                   "EGL_KHR_no_config_context EGL_KHR_surfaceless_context EGL_KHR_wait_sync";
        default: throw Error{EGL_BAD_PARAMETER};
    }
}

EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT* devices, EGLint* count) {
    require(count && (!devices || capacity > 0), EGL_BAD_PARAMETER);
    if (devices) devices[0] = &the_device;
    return answer(count, 1);
}

const char* query_device_string(EGLDeviceEXT device, EGLint name) {
    require(device == &the_device, EGL_BAD_DEVICE_EXT);
    require(name == EGL_EXTENSIONS, EGL_BAD_PARAMETER);
    return "EGL_MESA_device_software";
}

EGLBoolean query_device_attribute(EGLDeviceEXT device, EGLint /*attribute*/, EGLAttrib* /*value*/) {
    throw Error{device == &the_device ? EGL_BAD_ATTRIBUTE : EGL_BAD_DEVICE_EXT};
}

EGLBoolean query_display_attribute(EGLDisplay handle, EGLint attribute, EGLAttrib* value) {
    initialized_display(handle);
    require(attribute == EGL_DEVICE_EXT, EGL_BAD_ATTRIBUTE);
    return answer(value, reinterpret_cast<EGLAttrib>(&the_device));
}

}  // namespace

bool EglDisplay::has_windows() const {
    const char* name = std::getenv("DISPLAY");
    return platform == EGL_PLATFORM_X11_KHR || (platform == EGL_NONE && name && *name);
}

std::shared_ptr<x11::Connection> EglDisplay::connection() const {
    if (!has_windows()) return nullptr;
    return native ? x11::Connection::of(static_cast<Display*>(native)) : x11::Connection::to_default_display();
}

EGLint EglDisplay::native_visual() const {
    const auto x = connection();
    const x11::VisualType* visual = x ? x->usual_visual(screen < 0 ? x->default_screen() : screen) : nullptr;
    return visual ? EGLint(visual->id) : 0;
}

EglDisplay& any_display(EGLDisplay handle) {
    const std::lock_guard lock(displays().mutex);
    for (const auto& display : displays().all)
        if (display.get() == handle) return *display;
    throw Error{EGL_BAD_DISPLAY};
}

EglDisplay& initialized_display(EGLDisplay handle) {
    EglDisplay& display = any_display(handle);
    require(display.is_initialized, EGL_NOT_INITIALIZED);
    return display;
}

EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* attributes) {
    switch (platform) {
        case EGL_PLATFORM_X11_KHR: break;
        case EGL_PLATFORM_DEVICE_EXT: require(native == &the_device, EGL_BAD_PARAMETER); break;
        case EGL_PLATFORM_SURFACELESS_MESA:
        case EGL_NONE: require(native == EGL_DEFAULT_DISPLAY, EGL_BAD_PARAMETER); break;
        default: throw Error{EGL_BAD_PARAMETER};
    }
    int screen = -1;
    for_each_attribute(attributes, EGL_NONE, [&](int name, int value) {
        require(platform == EGL_PLATFORM_X11_KHR && name == EGL_PLATFORM_X11_SCREEN_KHR && value >= 0,
                EGL_BAD_ATTRIBUTE);
        screen = value;
    });
    return intern_display(platform, native, screen);
}

const char* platform_extensions() {
    return "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless";
}

void* display_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_EGL(eglInitialize, initialize),
                                   RASTRUM_EGL(eglTerminate, terminate),
                                   RASTRUM_EGL(eglQueryString, query_string),
                                   RASTRUM_EGL(eglQueryDevicesEXT, query_devices),
                                   RASTRUM_EGL(eglQueryDeviceStringEXT, query_device_string),
                                   RASTRUM_EGL(eglQueryDeviceAttribEXT, query_device_attribute),
                                   RASTRUM_EGL(eglQueryDisplayAttribEXT, query_display_attribute),
                               });
}

}  // namespace rastrum::winsys::egl
