// Making contexts and binding them to threads: EGL 1.5 §3.7 and §3.8.
#include "winsys/egl/objects.h"
#include "winsys/wishes.h"

namespace rastrum::winsys::egl {
namespace {

using Api = gl::ContextRequest::Api;

struct ContextAttributes {
    int major = 1, minor = 0;
    int flags = 0;
    int profile = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    bool notifies_of_resets = false;
};

void set_flag(int& flags, int flag, int value) {
    require(value == EGL_TRUE || value == EGL_FALSE, EGL_BAD_ATTRIBUTE);
    flags = value ? flags | flag : flags & ~flag;
}

ContextAttributes parse_context_attributes(const EGLint* list, bool is_desktop) {
    ContextAttributes wanted;
    for_each_attribute(list, EGL_NONE, [&](int name, int value) {
        switch (name) {
            case EGL_CONTEXT_MAJOR_VERSION: wanted.major = value; break;
            case EGL_CONTEXT_MINOR_VERSION: wanted.minor = value; break;
            case EGL_CONTEXT_FLAGS_KHR: wanted.flags |= value; break;
            case EGL_CONTEXT_OPENGL_DEBUG: set_flag(wanted.flags, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR, value); break;
            case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE:
                set_flag(wanted.flags, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR, value);
                break;
            case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
                set_flag(wanted.flags, EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR, value);
                break;
            case EGL_CONTEXT_OPENGL_PROFILE_MASK:
                require(is_desktop, EGL_BAD_ATTRIBUTE);
                wanted.profile = value;
                break;
            case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
                require(value == EGL_NO_RESET_NOTIFICATION || value == EGL_LOSE_CONTEXT_ON_RESET, EGL_BAD_ATTRIBUTE);
                wanted.notifies_of_resets = value == EGL_LOSE_CONTEXT_ON_RESET;
                break;
            default: throw Error{EGL_BAD_ATTRIBUTE};
        }
    });
    return wanted;
}

gl::ContextRequest request_for(const EGLint* list, bool is_desktop) {
    const ContextAttributes wanted = parse_context_attributes(list, is_desktop);
    constexpr int kDesktopFlags =
        EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR | EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
    const int known_flags = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR | (is_desktop ? kDesktopFlags : 0);
    require((wanted.flags & ~known_flags) == 0, EGL_BAD_ATTRIBUTE);
    require(!(wanted.flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR) || wanted.major >= 3, EGL_BAD_MATCH);
    require(is_desktop || !wanted.notifies_of_resets, EGL_BAD_ATTRIBUTE);
    const bool wants_core = wanted.profile == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const bool ignores_profile = desktop_api(wanted.major, wanted.minor, true) != Api::core;
    require(wants_core || wanted.profile == EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT || ignores_profile,
            EGL_BAD_MATCH);
    return {.api = is_desktop ? desktop_api(wanted.major, wanted.minor, wants_core) : Api::es,
            .major = wanted.major,
            .minor = wanted.minor,
            .flags = {.forward_compatible = (wanted.flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR) != 0,
                      .debug = (wanted.flags & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) != 0,
                      .robust_access = (wanted.flags & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR) != 0,
                      .notifies_reset = wanted.notifies_of_resets}};
}

std::shared_ptr<EglContext> find_context(const EglDisplay& display, EGLContext handle) {
    auto context = display.contexts.find(handle);
    require(context != nullptr, EGL_BAD_CONTEXT);
    return context;
}

EGLContext create_context(EGLDisplay handle, EGLConfig config, EGLContext share_handle, const EGLint* list) {
    EglDisplay& display = initialized_display(handle);
    const auto context = std::make_shared<EglContext>();
    context->display = &display;
    context->config = config == EGL_NO_CONFIG_KHR ? nullptr : &find_config(config);
    context->api = bound_api();
    const auto share = share_handle == EGL_NO_CONTEXT ? nullptr : find_context(display, share_handle);
    require(!share || share->api == context->api, EGL_BAD_CONTEXT);

    gl::ContextRequest request = request_for(list, context->api == EGL_OPENGL_API);
    context->notifies_reset = request.flags.notifies_reset;
    require(!share || share->notifies_reset == context->notifies_reset, EGL_BAD_MATCH);
    request.share = share ? share->gl.get() : nullptr;
    context->major_version = request.major;
    if (is_defined_version(request)) context->gl = gl::create_context(request);
    require(context->gl != nullptr, EGL_BAD_MATCH);
    return display.contexts.add(context);
}

EGLBoolean destroy_context(EGLDisplay handle, EGLContext context) {
    require(initialized_display(handle).contexts.remove(context) != nullptr, EGL_BAD_CONTEXT);
    return EGL_TRUE;
}

EGLBoolean release_thread() {
    if (current_context<EglContext>()) make_current({});
    return EGL_TRUE;
}

// A context takes its buffers' formats from the surface, so it suits any.
EGLBoolean bind_context(EGLDisplay handle, EGLSurface draw, EGLSurface read, EGLContext context) {
    if (context == EGL_NO_CONTEXT) {
        any_display(handle);
        require(draw == EGL_NO_SURFACE && read == EGL_NO_SURFACE, EGL_BAD_MATCH);
        return release_thread();
    }
    const EglDisplay& display = initialized_display(handle);
    Binding binding{find_context(display, context)};
    require((draw == EGL_NO_SURFACE) == (read == EGL_NO_SURFACE), EGL_BAD_MATCH);
    if (draw != EGL_NO_SURFACE) {
        binding.draw = find_surface(display, draw);
        binding.read = find_surface(display, read);
        require(!is_current_to_another_thread(*binding.draw) && !is_current_to_another_thread(*binding.read),
                EGL_BAD_ACCESS);
    }
    const auto left = std::dynamic_pointer_cast<EglSurface>(current().draw);
    require(make_current(std::move(binding)), EGL_BAD_ACCESS);
    if (left) update_bound_texture(left);  // Programs draw on a pbuffer that is bound, and other drivers show that.
    return EGL_TRUE;
}

EGLint render_buffer_of(const std::shared_ptr<EglContext>& context) {
    if (current().context != context || !current().draw) return EGL_NONE;
    return current().draw->visual().double_buffered ? EGL_BACK_BUFFER : EGL_SINGLE_BUFFER;
}

EGLBoolean query_context(EGLDisplay handle, EGLContext context_handle, EGLint attribute, EGLint* value) {
    const auto context = find_context(initialized_display(handle), context_handle);
    switch (attribute) {
        case EGL_CONFIG_ID: return answer(value, context->config ? context->config->id : 0);
        case EGL_CONTEXT_CLIENT_TYPE: return answer(value, context->api);
        case EGL_CONTEXT_CLIENT_VERSION: return answer(value, context->major_version);
        case EGL_RENDER_BUFFER: return answer(value, render_buffer_of(context));
        default: throw Error{EGL_BAD_ATTRIBUTE};
    }
}

EGLBoolean wait_client() {
    flush_current();
    return EGL_TRUE;
}

EGLBoolean wait_native(EGLint native_engine) {
    require(native_engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER);
    wait_for_native_drawing();
    return EGL_TRUE;
}

// An image is of use only to OpenGL extensions that we do not offer, so no target is supported.
EGLImage create_image(EGLDisplay handle, EGLContext /*context*/, EGLenum /*target*/, EGLClientBuffer /*buffer*/,
                      const EGLAttrib* /*list*/) {
    initialized_display(handle);
    throw Error{EGL_BAD_PARAMETER};
}

EGLBoolean destroy_image(EGLDisplay handle, EGLImage /*image*/) {
    initialized_display(handle);
    throw Error{EGL_BAD_PARAMETER};
}

}  // namespace

void* context_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_EGL(eglCreateContext, create_context),
                                   RASTRUM_EGL(eglDestroyContext, destroy_context),
                                   RASTRUM_EGL(eglMakeCurrent, bind_context),
                                   RASTRUM_EGL(eglReleaseThread, release_thread),
                                   RASTRUM_EGL(eglQueryContext, query_context),
                                   RASTRUM_EGL(eglWaitClient, wait_client),
                                   RASTRUM_EGL(eglWaitGL, wait_client),
                                   RASTRUM_EGL(eglWaitNative, wait_native),
                                   RASTRUM_EGL(eglCreateImage, create_image),
                                   RASTRUM_EGL(eglDestroyImage, destroy_image),
                               });
}

}  // namespace rastrum::winsys::egl
