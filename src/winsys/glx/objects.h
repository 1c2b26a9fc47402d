// The objects behind GLX's handles.
#pragma once

#include <memory>

#include "winsys/config.h"
#include "winsys/context.h"
#include "winsys/glx/api.h"
#include "winsys/x11/connection.h"
#include "winsys/x11/target.h"

namespace rastrum::winsys::glx {

// What a GLXFBConfig stands for. It holds on any connection.
struct FbConfig {
    const Config* config = nullptr;
    int screen = 0;
};

struct GlxSurface : Surface {
    using Surface::Surface;

    FbConfig config;
    int type = GLX_WINDOW_BIT;
    std::shared_ptr<x11::Target> target;  // Null for a pbuffer.
    bool is_largest = false;
    int swap_interval = 1;
    unsigned long event_mask = 0;
};

struct GlxContext : Context {
    FbConfig config;
    // Those it was last made current on.
    Display* display = nullptr;
    GLXDrawable drawable = None;
};

// Null if this thread has no GLX context.
Display* current_display();

// Throws BadAlloc if the X libraries are missing.
std::shared_ptr<x11::Connection> connection_to(Display* display);

// These throw GLXBadFBConfig and BadValue.
FbConfig find_config(GLXFBConfig handle);
FbConfig config_of(Display* display, const XVisualInfo* visual);

int drawable_types(const Config& config);

// The surface of a GLX drawable. A plain X window is one too, and on first use gets buffers as `config` says.
std::shared_ptr<GlxSurface> surface_for_binding(Display* display, GLXDrawable drawable, const FbConfig& config);

}  // namespace rastrum::winsys::glx
