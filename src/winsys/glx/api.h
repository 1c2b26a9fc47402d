// What the parts of the GLX door share: errors, and the tables of functions.
#pragma once

#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

#include <exception>
#include <string_view>

#include "winsys/functions.h"
#include "winsys/x11/libraries.h"

// After Xlib's own protocol headers.
#include <GL/glxproto.h>

namespace rastrum::winsys::glx {

// Thrown inside a call, and given to the application's X error handler at its edge.
struct Error {
    int code;
    bool is_glx = false;  // GLX's codes count from a base that the server chooses.
    XID resource = None;
};

constexpr Error glx_error(int code, XID resource = None) { return {code, true, resource}; }

inline void require(bool holds, const Error& error) {
    if (!holds) throw Error(error);
}

// Calls the handler as if the server had refused the GLX request with that minor opcode.
void report(Display* display, const Error& error, int opcode);

// Every GLX function that can raise an X error then returns zero.
template <auto function, int opcode>
struct Guarded;

template <class Result, class... Rest, Result (*function)(Display*, Rest...), int opcode>
struct Guarded<function, opcode> {
    static Result call(Display* display, Rest... rest) {
        Error failure{BadAlloc};
        try {
            return function(display, rest...);
        } catch (const Error& error) {
            failure = error;
        } catch (const std::exception&) {
        }
        report(display, failure, opcode);
        return Result();
    }
};

// Each gives the function of that name, or null.
void* config_function(std::string_view name);
void* context_function(std::string_view name);
void* drawable_function(std::string_view name);
void* font_function(std::string_view name);
void* renderer_function(std::string_view name);

}  // namespace rastrum::winsys::glx

#define RASTRUM_GLX(name, function, opcode) RASTRUM_FUNCTION(name, &Guarded<function, opcode>::call)
