#include "gl/error.h"

#include <array>
#include <atomic>
#include <cstdio>
#include <new>
#include <utility>

#include "base/log.h"
#include "base/settings.h"
#include "gl/context.h"
#include "gl/debug/output.h"

namespace rastrum::gl {
namespace {

const char* error_name(GLenum code) {
    switch (code) {
        case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
        case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
        case GL_STACK_OVERFLOW: return "GL_STACK_OVERFLOW";
        case GL_STACK_UNDERFLOW: return "GL_STACK_UNDERFLOW";
        case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
        case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
        default: return "GL_INVALID_OPERATION";
    }
}

std::array<char, 256> describe(const char* command, Error error) {
    std::array<char, 256> line{};
    std::snprintf(line.data(), line.size(), "%s in %s: %s", error_name(error.code), command, error.message);
    return line;
}

void send_error(Context& context, Error error) noexcept {
    try {
        send_debug_message(context, {GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, error.code, GL_DEBUG_SEVERITY_HIGH,
                                     describe(context.command, error).data()});
    } catch (const std::bad_alloc&) {
        log_line("there is not enough memory for a debug message");
    }
}

}  // namespace

void report(Context& context, Error error) noexcept {
    if (context.error == GL_NO_ERROR) context.error = error.code;
    if (debug_enabled("errors")) log_line(describe(context.command, error).data());
    if (context.enabled[Capability::debug_output]) send_error(context, error);
}

void report_out_of_memory(Context& context, const char* command) noexcept {
    context.command = command;
    report(context, {GL_OUT_OF_MEMORY, "there is not enough memory"});
}

void report_outside_api(Context& context, const char* command) noexcept {
    context.command = command;
    const char* const reason = context.profile.is_es()     ? "this version of OpenGL ES does not have that command"
                               : context.profile.is_core() ? "the core profile does not have that command"
                                                           : "only OpenGL ES has that command";
    report(context, {GL_INVALID_OPERATION, reason});
}

void report_unsupported(const char* command, bool& said) noexcept {
    Context* const context = current_context;
    if (!context) return;
    const Error error{GL_INVALID_OPERATION, "this driver does not offer that command"};
    context->command = command;
    report(*context, error);
    if (!std::atomic_ref(said).exchange(true) && !debug_enabled("errors")) log_line(describe(command, error).data());
}

GLenum apply_get_error(Context& context) noexcept { return std::exchange(context.error, GL_NO_ERROR); }

}  // namespace rastrum::gl
