// Finding API functions by name.
#pragma once

#include <initializer_list>
#include <string_view>

#include "gl/embedding.h"

namespace rastrum::winsys {

struct NamedFunction {
    std::string_view name;
    void* address = nullptr;
};

// A function that passes a call on to the right libglvnd vendor, whose own it finds by an index that libglvnd assigns.
struct NamedStub : NamedFunction {
    int* index = nullptr;

    void set_index(int value) const {
        if (index) *index = value;
    }
};

template <class Stub>
NamedStub named_stub(std::string_view name) {
    return {{name, reinterpret_cast<void*>(&Stub::call)}, &Stub::index};
}

// An empty one if there is none.
template <class Named>
Named find_named(std::string_view name, std::initializer_list<Named> list) {
    for (const Named& entry : list)
        if (entry.name == name) return entry;
    return {};
}

inline void* find_function(std::string_view name, std::initializer_list<NamedFunction> list) {
    return find_named(name, list).address;
}

inline void* find_gl_function(std::string_view name) { return reinterpret_cast<void*>(gl::find_entry_point(name)); }

}  // namespace rastrum::winsys

// A NamedFunction whose signature is checked against the API's own header.
#define RASTRUM_FUNCTION(name, ...) \
    ::rastrum::winsys::NamedFunction { #name, reinterpret_cast < void*>(static_cast <decltype(&(name))>(__VA_ARGS__)) }

// An OpenGL command, for the few window-system calls that are defined in terms of them.
#define RASTRUM_GL(name) reinterpret_cast<decltype(&(name))>(::rastrum::gl::find_entry_point(#name))
