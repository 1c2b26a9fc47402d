// What the parts of the EGL door share: errors, and the tables of functions.
#pragma once

#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <exception>
#include <string_view>

#include "winsys/functions.h"

namespace rastrum::winsys::egl {

// Thrown inside a call, and turned into the thread's error at its edge.
struct Error {
    EGLint code;
};

inline void require(bool holds, EGLint code) {
    if (!holds) throw Error{code};
}

inline thread_local EGLint last_error = EGL_SUCCESS;

// Every EGL function reports failure as zero: EGL_FALSE, or a null handle.
template <auto function>
struct Guarded;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Guarded<function> {
    static Result call(Arguments... arguments) {
        last_error = EGL_SUCCESS;
        try {
            return function(arguments...);
        } catch (const Error& error) {
            last_error = error.code;
        } catch (const std::exception&) {
            last_error = EGL_BAD_ALLOC;
        }
        return Result{};
    }
};

template <class T, class Value>
EGLBoolean answer(T* place, Value value) {
    require(place != nullptr, EGL_BAD_PARAMETER);
    *place = T(value);
    return EGL_TRUE;
}

// Each gives the function of that name, or null.
void* display_function(std::string_view name);
void* config_function(std::string_view name);
void* surface_function(std::string_view name);
void* context_function(std::string_view name);
void* sync_function(std::string_view name);

}  // namespace rastrum::winsys::egl

#define RASTRUM_EGL(name, ...) RASTRUM_FUNCTION(name, &Guarded<__VA_ARGS__>::call)
