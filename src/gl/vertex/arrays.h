// Vertex arrays. GL 2.1 §2.8
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/format.h"
#include "gl/buffer.h"
#include "gl/values.h"
#include "gl/vertex/attributes.h"

namespace rastrum::gl {

struct VertexArray {
    uint32_t step() const { return stride != 0 ? stride : format.bytes; }

    // For when its buffer is deleted: the offset must not be taken for a pointer.
    void detach() {
        buffer.reset();
        address = 0;
    }

    GLint size = 4;
    GLenum type = GL_FLOAT;
    GLsizei stride = 0;
    GLsizei count = 0;  // Of EXT_vertex_array, where it is only a hint.
    Format format = formats::kRgba32f;
    std::shared_ptr<Buffer> buffer;
    uintptr_t address = 0;  // An offset if there is a buffer, else a pointer.
};

struct VertexArrays {
    VertexArrays();

    std::array<VertexArray, kArrayCount> attributes;
    AttributeMask enabled = 0;
    std::shared_ptr<Buffer> elements;
    int client_active_texture = 0;
    GLint locked_first = 0, locked_count = 0;
};

// The attribute that a name such as GL_NORMAL_ARRAY stands for.
std::optional<int> find_array(const VertexArrays& arrays, GLenum name);

// Answers if `name` is the size, type, stride, count or buffer of an array.
bool get_array_state(const VertexArrays& arrays, GLenum name, Answer& answer);

// Element `index` as floats, or nothing if it is outside its buffer.
std::optional<Vec4> read_element(const VertexArray& array, uint32_t index);

}  // namespace rastrum::gl
