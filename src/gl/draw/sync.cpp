// Sync objects. GL 3.3 §5.3
//
// Nothing renders between calls, and another context may wait, so a fence renders all before it and is born signalled.
#include "gl/draw/sync.h"

#include <limits>

#include "engine/renderer.h"
#include "gl/context.h"

namespace rastrum::gl {
namespace {

// A handle is a name and never an address, so a stale one is harmless.
GLuint sync_name(const void* handle) {
    return uintptr_t(handle) <= std::numeric_limits<GLuint>::max() ? GLuint(uintptr_t(handle)) : 0;
}

Error check_sync(const Context& context, GLsync handle) {
    return require(find_sync(context, handle) != nullptr, GL_INVALID_VALUE, "sync is not a sync object");
}

std::optional<GLint> sync_parameter(GLenum name) {
    switch (name) {
        case GL_OBJECT_TYPE: return GL_SYNC_FENCE;
        case GL_SYNC_STATUS: return GL_SIGNALED;
        case GL_SYNC_CONDITION: return GL_SYNC_GPU_COMMANDS_COMPLETE;
        case GL_SYNC_FLAGS: return 0;
        default: return std::nullopt;
    }
}

}  // namespace

std::shared_ptr<Sync> find_sync(const Context& context, const void* handle) {
    return context.shared->syncs.find(sync_name(handle));
}

Error validate_fence_sync(const Context&, GLenum condition, GLbitfield flags) {
    if (condition != GL_SYNC_GPU_COMMANDS_COMPLETE)
        return {GL_INVALID_ENUM, "condition must be SYNC_GPU_COMMANDS_COMPLETE"};
    return require(flags == 0, GL_INVALID_VALUE, "flags must be 0");
}

GLsync apply_fence_sync(Context& context, GLenum, GLbitfield) {
    context.renderer().flush();
    const GLuint name = context.shared->syncs.generate_range(1);
    context.shared->syncs.find_or_create(name);
    return reinterpret_cast<GLsync>(uintptr_t{name});
}

GLboolean apply_is_sync(Context& context, GLsync handle) { return find_sync(context, handle) != nullptr; }

Error apply_delete_sync(Context& context, GLsync handle) {
    if (!handle) return {};
    if (const Error error = check_sync(context, handle)) return error;
    context.shared->syncs.remove(sync_name(handle));
    return {};
}

GLenum apply_client_wait_sync(Context& context, GLsync handle, GLbitfield flags, GLuint64) {
    const Error bad_flags =
        require((flags & ~GL_SYNC_FLUSH_COMMANDS_BIT) == 0, GL_INVALID_VALUE, "flags has an unknown bit");
    return check(context, bad_flags ? bad_flags : check_sync(context, handle)) ? GL_ALREADY_SIGNALED : GL_WAIT_FAILED;
}

Error apply_wait_sync(Context& context, GLsync handle, GLbitfield flags, GLuint64 timeout) {
    if (flags != 0 || timeout != GL_TIMEOUT_IGNORED)
        return {GL_INVALID_VALUE, "flags must be 0, and timeout TIMEOUT_IGNORED"};
    return check_sync(context, handle);
}

Error apply_get_synciv(Context& context, GLsync handle, GLenum name, GLsizei room, GLsizei* length, GLint* values) {
    if (const Error error = check_sync(context, handle)) return error;
    if (room < 0) return kNegativeCountError;
    const std::optional<GLint> value = sync_parameter(name);
    if (!value) return kBadNameError;
    if (values && room > 0) *values = *value;
    if (length) *length = 1;
    return {};
}

}  // namespace rastrum::gl
