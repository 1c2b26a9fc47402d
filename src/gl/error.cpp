#include "gl/error.h"

#include <array>
#include <atomic>
#include <cstdio>
#include <utility>

#include "base/log.h"
#include "base/settings.h"
#include "gl/context.h"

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

void log_error(const char* command, Error error) {
    std::array<char, 256> line{};
    std::snprintf(line.data(), line.size(), "%s in %s: %s", error_name(error.code), command, error.message);
    log_line(line.data());
}

}  // namespace

void report(Context& context, Error error) noexcept {
    if (context.error == GL_NO_ERROR) context.error = error.code;
    if (debug_enabled("errors")) log_error(context.command, error);
}

void report_out_of_memory(Context& context, const char* command) noexcept {
    context.command = command;
    report(context, {GL_OUT_OF_MEMORY, "there is not enough memory"});
}

void report_unsupported(const char* command, bool& said) noexcept {
    Context* const context = current_context;
    if (!context) return;
    const Error error{GL_INVALID_OPERATION, "this driver does not offer that command"};
    if (context->error == GL_NO_ERROR) context->error = error.code;
    if (!std::atomic_ref(said).exchange(true)) log_error(command, error);
}

GLenum apply_get_error(Context& context) noexcept { return std::exchange(context.error, GL_NO_ERROR); }

}  // namespace rastrum::gl
