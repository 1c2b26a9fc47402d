// Sync objects: EGL 1.5 §3.8.1, EGL_KHR_fence_sync and EGL_KHR_wait_sync.
#include "winsys/egl/objects.h"

namespace rastrum::winsys::egl {
namespace {

void require_current_context(const EglDisplay& display) {
    const auto context = current_context<EglContext>();
    require(context && context->display == &display, EGL_BAD_MATCH);
}

EglDisplay& display_of_fence(EGLDisplay handle, EGLSync fence) {
    EglDisplay& display = initialized_display(handle);
    require(display.fences.find(fence) != nullptr, EGL_BAD_PARAMETER);
    return display;
}

// EGL 1.5 and the extension differ in their words and in the error for an unknown type.
template <class Word, EGLint bad_type>
EGLSync create_sync(EGLDisplay handle, EGLenum type, const Word* list) {
    EglDisplay& display = initialized_display(handle);
    require(type == EGL_SYNC_FENCE, bad_type);
    require(!list || list[0] == EGL_NONE, EGL_BAD_ATTRIBUTE);
    require_current_context(display);
    flush_current();
    return display.fences.add(std::make_shared<EglFence>());
}

EGLBoolean destroy_sync(EGLDisplay handle, EGLSync fence) {
    display_of_fence(handle, fence).fences.remove(fence);
    return EGL_TRUE;
}

EGLint client_wait_sync(EGLDisplay handle, EGLSync fence, EGLint /*flags*/, EGLTime /*timeout*/) {
    display_of_fence(handle, fence);
    return EGL_CONDITION_SATISFIED;
}

template <class Result>
Result wait_sync(EGLDisplay handle, EGLSync fence, EGLint flags) {
    require_current_context(display_of_fence(handle, fence));
    require(flags == 0, EGL_BAD_PARAMETER);
    return EGL_TRUE;
}

template <class Word>
EGLBoolean get_sync_attribute(EGLDisplay handle, EGLSync fence, EGLint attribute, Word* value) {
    display_of_fence(handle, fence);
    switch (attribute) {
        case EGL_SYNC_TYPE: return answer(value, EGL_SYNC_FENCE);
        case EGL_SYNC_STATUS: return answer(value, EGL_SIGNALED);
        case EGL_SYNC_CONDITION: return answer(value, EGL_SYNC_PRIOR_COMMANDS_COMPLETE);
        default: throw Error{EGL_BAD_ATTRIBUTE};
    }
}

}  // namespace

void* sync_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_EGL(eglCreateSync, create_sync<EGLAttrib, EGL_BAD_PARAMETER>),
                                   RASTRUM_EGL(eglCreateSyncKHR, create_sync<EGLint, EGL_BAD_ATTRIBUTE>),
                                   RASTRUM_EGL(eglDestroySync, destroy_sync),
                                   RASTRUM_EGL(eglDestroySyncKHR, destroy_sync),
                                   RASTRUM_EGL(eglClientWaitSync, client_wait_sync),
                                   RASTRUM_EGL(eglClientWaitSyncKHR, client_wait_sync),
                                   RASTRUM_EGL(eglWaitSync, wait_sync<EGLBoolean>),
                                   RASTRUM_EGL(eglWaitSyncKHR, wait_sync<EGLint>),
                                   RASTRUM_EGL(eglGetSyncAttrib, get_sync_attribute<EGLAttrib>),
                                   RASTRUM_EGL(eglGetSyncAttribKHR, get_sync_attribute<EGLint>),
                               });
}

}  // namespace rastrum::winsys::egl
