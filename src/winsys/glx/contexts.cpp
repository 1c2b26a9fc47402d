// Making contexts and binding them to threads: GLX 1.4 §3.3.7 and GLX_ARB_create_context.
#include "winsys/glx/objects.h"
#include "winsys/handle_table.h"
#include "winsys/wishes.h"

namespace rastrum::winsys::glx {
namespace {

using Api = gl::ContextRequest::Api;

HandleTable<GlxContext>& contexts() {
    static auto& table = *new HandleTable<GlxContext>;
    return table;
}

// A destroyed context is still there for the thread that has it current.
std::shared_ptr<GlxContext> find_context(GLXContext handle) {
    auto context = contexts().find(handle);
    if (!context) context = current_context<GlxContext>();
    require(context && context.get() == static_cast<void*>(handle), glx_error(GLXBadContext));
    return context;
}

GLXContext add_context(const FbConfig& config, gl::ContextRequest request, GLXContext share_handle) {
    const auto share = share_handle ? find_context(share_handle) : nullptr;
    request.share = share ? share->gl.get() : nullptr;
    const auto context = std::make_shared<GlxContext>();
    context->config = config;
    context->notifies_reset = request.flags.notifies_reset;
    require(!share || share->notifies_reset == context->notifies_reset, {BadMatch});
    context->gl = gl::create_context(request);
    require(context->gl != nullptr, glx_error(GLXBadFBConfig));
    return reinterpret_cast<GLXContext>(contexts().add(context));
}

void check_render_type(int type) {
    require(type == GLX_RGBA_TYPE || type == GLX_COLOR_INDEX_TYPE, {BadValue});
    require(type == GLX_RGBA_TYPE, {BadMatch});
}

Api api_of_profile(int profile, int major, int minor) {
    if (profile == GLX_CONTEXT_ES2_PROFILE_BIT_EXT) return Api::es;
    require(profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB || profile == GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB,
            glx_error(GLXBadProfileARB));
    return desktop_api(major, minor, profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB);
}

gl::ContextRequest request_for(const int* list) {
    gl::ContextRequest request;
    int flags = 0, profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    for_each_attribute(list, None, [&](int name, int value) {
        switch (name) {
            case GLX_CONTEXT_MAJOR_VERSION_ARB: request.major = value; break;
            case GLX_CONTEXT_MINOR_VERSION_ARB: request.minor = value; break;
            case GLX_CONTEXT_FLAGS_ARB: flags = value; break;
            case GLX_CONTEXT_PROFILE_MASK_ARB: profile = value; break;
            case GLX_RENDER_TYPE: check_render_type(value); break;
            case GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB:
                require(value == GLX_NO_RESET_NOTIFICATION_ARB || value == GLX_LOSE_CONTEXT_ON_RESET_ARB, {BadValue});
                request.flags.notifies_reset = value == GLX_LOSE_CONTEXT_ON_RESET_ARB;
                break;
            default: throw Error{BadValue};
        }
    });
    constexpr int kKnownFlags =
        GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB | GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB;
    require((flags & ~kKnownFlags) == 0, {BadValue});
    request.api = api_of_profile(profile, request.major, request.minor);
    request.flags.debug = (flags & GLX_CONTEXT_DEBUG_BIT_ARB) != 0;
    request.flags.forward_compatible = (flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB) != 0;
    request.flags.robust_access = (flags & GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB) != 0;
    require(is_defined_version(request), {BadMatch});
    require(!request.flags.forward_compatible || (request.major >= 3 && request.api != Api::es), {BadMatch});
    return request;
}

GLXContext create_context_for_visual(Display* display, XVisualInfo* visual, GLXContext share, Bool /*direct*/) {
    return add_context(config_of(display, visual), {}, share);
}

GLXContext create_new_context(Display* /*display*/, GLXFBConfig config, int type, GLXContext share, Bool /*direct*/) {
    check_render_type(type);
    return add_context(find_config(config), {}, share);
}

GLXContext create_context_with(Display* /*display*/, GLXFBConfig config, GLXContext share, Bool /*direct*/,
                               const int* list) {
    return add_context(find_config(config), request_for(list), share);
}

void destroy_context(Display* /*display*/, GLXContext handle) { contexts().remove(handle); }

Bool bind_context(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle) {
    if (!handle) return !current_context<GlxContext>() || make_current({});
    const auto context = find_context(handle);
    require((draw == None) == (read == None), {BadMatch});
    Binding binding{context};
    if (draw != None) {
        binding.draw = surface_for_binding(display, draw, context->config);
        binding.read = surface_for_binding(display, read, context->config);
    }
    require(make_current(std::move(binding)), {BadAccess});
    context->display = display;
    context->drawable = draw;
    return True;
}

Bool bind_context_to_one(Display* display, GLXDrawable drawable, GLXContext context) {
    return bind_context(display, drawable, drawable, context);
}

void copy_context(Display* /*display*/, GLXContext source_handle, GLXContext target_handle, unsigned long mask) {
    const auto source = find_context(source_handle), target = find_context(target_handle);
    require(source->config.screen == target->config.screen, {BadMatch});
    require(target != current().context && !is_current_to_another_thread(*target), {BadAccess});
    if (source == current().context) flush_current();
    gl::copy_state(*source->gl, *target->gl, unsigned(mask));
}

Bool is_direct(Display* /*display*/, GLXContext handle) { return find_context(handle) != nullptr; }

int query_context(Display* /*display*/, GLXContext handle, int attribute, int* value) {
    const FbConfig fb = find_context(handle)->config;
    switch (attribute) {
        case GLX_FBCONFIG_ID: *value = fb.config->id; return Success;
        case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; return Success;
        case GLX_SCREEN: *value = fb.screen; return Success;
        default: return GLX_BAD_ATTRIBUTE;
    }
}

GLXDrawable current_drawable() {
    const auto context = current_context<GlxContext>();
    return context ? context->drawable : None;
}

Bool query_version(Display* /*display*/, int* major, int* minor) {
    if (major) *major = 1;
    if (minor) *minor = 4;
    return True;
}

void wait_gl(Display* /*display*/) { flush_current(); }

void wait_x(Display* /*display*/) { wait_for_native_drawing(); }

}  // namespace

Display* current_display() {
    const auto context = current_context<GlxContext>();
    return context ? context->display : nullptr;
}

void* context_function(std::string_view name) {
    return find_function(
        name,
        {
            RASTRUM_GLX(glXCreateContext, create_context_for_visual, X_GLXCreateContext),
            RASTRUM_GLX(glXCreateNewContext, create_new_context, X_GLXCreateNewContext),
            RASTRUM_GLX(glXCreateContextAttribsARB, create_context_with, X_GLXCreateContextAttribsARB),
            RASTRUM_GLX(glXDestroyContext, destroy_context, X_GLXDestroyContext),
            RASTRUM_GLX(glXMakeCurrent, bind_context_to_one, X_GLXMakeCurrent),
            RASTRUM_GLX(glXMakeContextCurrent, bind_context, X_GLXMakeContextCurrent),
            RASTRUM_GLX(glXCopyContext, copy_context, X_GLXCopyContext),
            RASTRUM_GLX(glXIsDirect, is_direct, X_GLXIsDirect),
            RASTRUM_GLX(glXQueryContext, query_context, X_GLXQueryContext),
            RASTRUM_FUNCTION(glXWaitGL, [] { Guarded<wait_gl, X_GLXWaitGL>::call(current_display()); }),
            RASTRUM_FUNCTION(glXWaitX, [] { Guarded<wait_x, X_GLXWaitX>::call(current_display()); }),
            // libGLX answers these itself. But eglretrace gets them from eglGetProcAddress, which asks the vendor.
            RASTRUM_FUNCTION(glXGetCurrentDisplay, current_display),
            RASTRUM_FUNCTION(glXGetCurrentDrawable, current_drawable),
            RASTRUM_FUNCTION(glXQueryVersion, query_version),
        });
}

}  // namespace rastrum::winsys::glx
