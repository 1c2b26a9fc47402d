// The objects behind EGL's handles.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>

#include "winsys/config.h"
#include "winsys/context.h"
#include "winsys/egl/api.h"
#include "winsys/handle_table.h"
#include "winsys/surface.h"

namespace rastrum::winsys::x11 {
class Connection;
class Target;
}  // namespace rastrum::winsys::x11

namespace rastrum::winsys::egl {

struct EglDisplay;

struct EglSurface : Surface {
    using Surface::Surface;

    const Config* config = nullptr;
    EGLint type = EGL_PBUFFER_BIT;
    std::shared_ptr<x11::Target> target;
    std::map<EGLint, EGLint> attributes;  // Those that the application chooses.

    // From eglBindTexImage to eglReleaseTexImage.
    struct BoundTexture {
        std::weak_ptr<Context> context;
        unsigned name;
    };
    std::optional<BoundTexture> texture;
};

struct EglContext : Context {
    const EglDisplay* display = nullptr;
    const Config* config = nullptr;  // Null for a context that suits any surface.
    EGLenum api = EGL_OPENGL_API;
    EGLint major_version = 1;
};

// Making a fence renders everything before it, so all are signalled.
struct EglFence {};

// A display lives as long as the process, as its handle must.
struct EglDisplay {
    // EGL_NONE is the default display: X11 if $DISPLAY is set, connected when a window first needs it.
    EGLenum platform = EGL_NONE;
    void* native = nullptr;
    int screen = -1;  // -1 is the connection's default.

    std::atomic<bool> is_initialized = false;
    HandleTable<EglSurface> surfaces;
    HandleTable<EglContext> contexts;
    HandleTable<EglFence> fences;

    bool has_windows() const;
    std::shared_ptr<x11::Connection> connection() const;  // Null if there is none.
    EGLint native_visual() const;                         // 0 if there is none.
};

// Each throws the error that EGL gives for a bad handle.
EglDisplay& any_display(EGLDisplay handle);
EglDisplay& initialized_display(EGLDisplay handle);
const Config& find_config(EGLConfig handle);
std::shared_ptr<EglSurface> find_surface(const EglDisplay& display, EGLSurface handle);

// If the current context has bound the surface to a texture, gives that texture the surface's pixels.
void update_bound_texture(const std::shared_ptr<EglSurface>& surface);

EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* attributes);
const char* platform_extensions();

// The window and pixmap types depend on the display.
EGLint surface_types(const EglDisplay& display, const Config& config);

// What this thread last gave to eglBindAPI, which libEGL keeps.
EGLenum bound_api();

}  // namespace rastrum::winsys::egl
