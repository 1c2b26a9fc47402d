#pragma once

#include "gl/api.h"

namespace rastrum::gl {

class Context;

// What is wrong with a call. `return {};` means that nothing is.
struct [[nodiscard]] Error {
    GLenum code = GL_NO_ERROR;
    const char* message = "";

    explicit operator bool() const { return code != GL_NO_ERROR; }
};

inline constexpr Error kInsideBeginError{GL_INVALID_OPERATION, "it is not allowed between glBegin and glEnd"};
inline constexpr Error kNegativeCountError{GL_INVALID_VALUE, "the count is negative"};
inline constexpr Error kNoCoordinateSetError{GL_INVALID_OPERATION, "the active texture unit has no coordinate set"};
inline constexpr Error kBadNameError{GL_INVALID_ENUM, "pname is not a parameter of this command"};

inline Error require(bool condition, GLenum code, const char* message) {
    return condition ? Error{} : Error{code, message};
}

// Keeps the error for glGetError, unless an earlier one waits there. It is also a debug message, and
// RASTRUM_DEBUG=errors prints it.
void report(Context& context, Error error) noexcept;

// Reports the error if there is one, and says whether the command may go on.
inline bool check(Context& context, Error error) noexcept {
    if (error) report(context, error);
    return !error;
}

void report_out_of_memory(Context& context, const char* command) noexcept;

// For a command that the context's API or profile lacks.
void report_outside_api(Context& context, const char* command) noexcept;

// For an entry point that is not offered. `said` remembers whether stderr has been told.
void report_unsupported(const char* command, bool& said) noexcept;

}  // namespace rastrum::gl
