// The handshake with libglvnd's libEGL, and the stubs that it asks vendors to supply.
#include <utility>

#include "winsys/egl/objects.h"
#include "winsys/exports.h"

// After our headers, which ask for the extensions' prototypes.
#include <glvnd/libeglabi.h>

namespace rastrum::winsys::egl {
namespace {

const __EGLapiExports* loader;

enum class Key { display, device };

// Sends an extension's call to the vendor that owns its first argument. The first vendor's stub serves them all.
template <class Signature, Key key, int slot>
struct Stub;

template <class Result, class... Rest, Key key, int slot>
struct Stub<Result(void*, Rest...), key, slot> {
    static inline int index = -1;

    static Result call(void* handle, Rest... rest) {
        loader->threadInit();
        __EGLvendorInfo* vendor =
            key == Key::device ? loader->getVendorFromDevice(handle) : loader->getVendorFromDisplay(handle);
        const auto function = vendor ? loader->fetchDispatchEntry(vendor, index) : nullptr;
        if (!function) {
            loader->setEGLError(key == Key::device ? EGL_BAD_DEVICE_EXT : EGL_BAD_DISPLAY);
            return Result{};
        }
        loader->setLastVendor(vendor);
        return reinterpret_cast<Result (*)(void*, Rest...)>(function)(handle, rest...);
    }
};

#define RASTRUM_EGL_STUB(name, key) named_stub<Stub<decltype(name), key, __LINE__>>(#name)

NamedStub find_stub(std::string_view name) {
    return find_named(name, {
                                RASTRUM_EGL_STUB(eglQueryDeviceStringEXT, Key::device),
                                RASTRUM_EGL_STUB(eglQueryDeviceAttribEXT, Key::device),
                                RASTRUM_EGL_STUB(eglCreateSyncKHR, Key::display),
                                RASTRUM_EGL_STUB(eglDestroySyncKHR, Key::display),
                                RASTRUM_EGL_STUB(eglClientWaitSyncKHR, Key::display),
                                RASTRUM_EGL_STUB(eglWaitSyncKHR, Key::display),
                                RASTRUM_EGL_STUB(eglGetSyncAttribKHR, Key::display),
                            });
}

EGLint get_error() { return std::exchange(last_error, EGL_SUCCESS); }

void* get_proc_address(const char* text) {
    const std::string_view name = text;
    if (!name.starts_with("egl")) return find_gl_function(name);
    for (const auto find : {display_function, config_function, surface_function, context_function, sync_function})
        if (void* function = find(name)) return function;
    return find_function(name, {RASTRUM_FUNCTION(eglGetError, get_error)});
}

}  // namespace

EGLenum bound_api() { return loader->getCurrentApi(); }

}  // namespace rastrum::winsys::egl

bool rastrum_egl_main(uint32_t version, const void* exports, void* imports) {
    using namespace rastrum::winsys::egl;
    if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return false;
    loader = static_cast<const __EGLapiExports*>(exports);
    auto& vendor = *static_cast<__EGLapiImports*>(imports);
    vendor.getPlatformDisplay = Guarded<get_platform_display>::call;
    vendor.getSupportsAPI = [](EGLenum api) -> EGLBoolean { return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API; };
    vendor.getVendorString = [](int name) {
        return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS ? platform_extensions() : nullptr;
    };
    vendor.getProcAddress = get_proc_address;
    vendor.getDispatchAddress = [](const char* name) { return find_stub(name).address; };
    vendor.setDispatchIndex = [](const char* name, int index) { find_stub(name).set_index(index); };
    return true;
}
