#pragma once

#include <cstdint>

namespace rastrum::gl {

// The parts of the state that the next draw must look at again.
enum class Dirty : uint32_t {
    none = 0,
    framebuffer = 1 << 0,  // The size, samples or formats of the draw framebuffer.
    textures = 1 << 1,     // What complete_texture would give for any unit.
    viewport = 1 << 2,
    raster = 1 << 3,
    tests = 1 << 4,
    blend = 1 << 5,
    vertex_program = 1 << 6,
    fragment_program = 1 << 7,
    vertex_uniforms = 1 << 8,
    fragment_uniforms = 1 << 9,
    transform = 1 << 10,  // The modelview and projection matrices, which change more often than any other uniform.
    programs = vertex_program | fragment_program,
    all = (1 << 11) - 1,
};

constexpr Dirty operator|(Dirty a, Dirty b) { return Dirty(uint32_t(a) | uint32_t(b)); }

class DirtySet {
public:
    void set(Dirty parts) { bits_ |= uint32_t(parts); }
    void clear(Dirty parts) { bits_ &= ~uint32_t(parts); }
    bool has(Dirty parts) const { return (bits_ & uint32_t(parts)) != 0; }

    // Assigns, and marks `parts` only if that is a change.
    template <class T>
    void assign(T& state, const T& value, Dirty parts) {
        if (state == value) return;
        state = value;
        set(parts);
    }

private:
    uint32_t bits_ = uint32_t(Dirty::all);
};

}  // namespace rastrum::gl
