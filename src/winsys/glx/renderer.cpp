// What the driver says of itself: GLX's strings, and GLX_MESA_query_renderer.
#include <unistd.h>

#include <algorithm>

#include "winsys/glx/objects.h"

namespace rastrum::winsys::glx {
namespace {

using ClientApi = gl::ContextRequest::Api;

const char* extensions_string(Display* /*display*/, int /*screen*/) {
    return "GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_create_context_robustness "
           "GLX_ARB_framebuffer_sRGB GLX_ARB_get_proc_address GLX_ARB_multisample GLX_EXT_create_context_es2_profile "
           "GLX_EXT_create_context_es_profile GLX_EXT_swap_control GLX_MESA_query_renderer";
}

// We are the server too: no GLX request leaves the process.
const char* server_string(Display* display, int screen, int name) {
    switch (name) {
        case GLX_VENDOR: return gl::vendor_name();
        case GLX_VERSION: return "1.4";
        case GLX_EXTENSIONS: return extensions_string(display, screen);
        default: return nullptr;
    }
}

const char* client_string(Display* display, int name) { return server_string(display, 0, name); }

Bool current_renderer_integer(int attribute, unsigned* value) {
    const auto give = [&](std::initializer_list<int> words) { return std::ranges::copy(words, value).out != value; };
    const auto version = [&](ClientApi api) {
        return give({gl::highest_version(api)[0], gl::highest_version(api)[1]});
    };
    switch (attribute) {
        case GLX_RENDERER_VENDOR_ID_MESA:
        case GLX_RENDERER_DEVICE_ID_MESA: return give({-1});
        case GLX_RENDERER_VERSION_MESA:
            return give({RASTRUM_VERSION_MAJOR, RASTRUM_VERSION_MINOR, RASTRUM_VERSION_PATCH});
        case GLX_RENDERER_ACCELERATED_MESA: return give({False});
        case GLX_RENDERER_VIDEO_MEMORY_MESA: return give({int(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20)});
        case GLX_RENDERER_UNIFIED_MEMORY_ARCHITECTURE_MESA: return give({True});
        case GLX_RENDERER_PREFERRED_PROFILE_MESA: return give({GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB});
        case GLX_RENDERER_OPENGL_CORE_PROFILE_VERSION_MESA: return version(ClientApi::core);
        case GLX_RENDERER_OPENGL_COMPATIBILITY_PROFILE_VERSION_MESA: return version(ClientApi::compatibility);
        case GLX_RENDERER_OPENGL_ES_PROFILE_VERSION_MESA: return give({1, 1});
        case GLX_RENDERER_OPENGL_ES2_PROFILE_VERSION_MESA: return version(ClientApi::es);
        default: return False;
    }
}

const char* current_renderer_string(int attribute) {
    if (attribute == GLX_RENDERER_VENDOR_ID_MESA) return gl::vendor_name();
    return attribute == GLX_RENDERER_DEVICE_ID_MESA ? gl::renderer_name() : nullptr;
}

Bool renderer_integer(Display* /*display*/, int /*screen*/, int renderer, int attribute, unsigned* value) {
    return renderer == 0 && current_renderer_integer(attribute, value);
}

const char* renderer_string(Display* /*display*/, int /*screen*/, int renderer, int attribute) {
    return renderer == 0 ? current_renderer_string(attribute) : nullptr;
}

}  // namespace

void* renderer_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_FUNCTION(glXQueryExtensionsString, extensions_string),
                                   RASTRUM_FUNCTION(glXQueryServerString, server_string),
                                   RASTRUM_FUNCTION(glXGetClientString, client_string),
                                   RASTRUM_FUNCTION(glXQueryRendererIntegerMESA, renderer_integer),
                                   RASTRUM_FUNCTION(glXQueryRendererStringMESA, renderer_string),
                                   RASTRUM_FUNCTION(glXQueryCurrentRendererIntegerMESA, current_renderer_integer),
                                   RASTRUM_FUNCTION(glXQueryCurrentRendererStringMESA, current_renderer_string),
                               });
}

}  // namespace rastrum::winsys::glx
