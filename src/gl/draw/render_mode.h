// Selection and feedback. GL 2.1 §5.2 and §5.3
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "gl/api.h"

namespace rastrum::engine {
struct TracedPrimitive;
}

namespace rastrum::gl {

class Context;

inline constexpr size_t kMaxNameStackDepth = 64;

// The application's array. What does not fit is counted and dropped.
template <class T>
class ClientOutput {
public:
    void attach(T* data, size_t capacity) { *this = {}, data_ = data, capacity_ = capacity, attached_ = true; }
    void rewind() { written_ = 0; }
    void write(T value) {
        if (written_ < capacity_) data_[written_] = value;
        ++written_;
    }

    bool attached() const { return attached_; }
    T* data() const { return data_; }
    size_t capacity() const { return capacity_; }
    size_t written() const { return written_; }
    bool overflowed() const { return written_ > capacity_; }

private:
    T* data_ = nullptr;
    size_t capacity_ = 0, written_ = 0;
    bool attached_ = false;
};

struct Selection {
    struct Hit {
        float nearest, farthest;
    };

    ClientOutput<GLuint> output;
    std::vector<GLuint> names;
    std::optional<Hit> hit;  // Since the name stack last changed.
    GLint records = 0;
};

struct Feedback {
    ClientOutput<GLfloat> output;
    GLenum type = GL_2D;
};

struct RenderMode {
    GLenum mode = GL_RENDER;
    Selection selection;
    Feedback feedback;
};

// Whether clears, pixel rectangles and accumulation take effect.
bool changes_pixels(const Context& context);

// Notes a hit or feeds the primitive back. With `two_sided`, a back face has its own colours.
void report_primitive(Context& context, const engine::TracedPrimitive& primitive, bool two_sided);

// In selection mode, notes a hit at that window depth.
void note_hit(Context& context, float depth);

}  // namespace rastrum::gl
