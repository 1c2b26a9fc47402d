// Buffer objects. GL 2.1 §2.9
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/memory.h"
#include "gl/api.h"

namespace rastrum::gl {

class Context;

struct Buffer {
    explicit Buffer(GLuint buffer_name) : name(buffer_name) {}

    size_t size() const { return memory->size(); }
    bool holds(size_t offset, size_t count) const { return offset <= size() && count <= size() - offset; }
    // Draws only read buffers, so reading needs no waiting.
    std::span<const std::byte> bytes() const { return {memory->data(), size()}; }

    const GLuint name;
    std::shared_ptr<Memory> memory = std::make_shared<Memory>(0);
    GLenum usage = GL_STATIC_DRAW, access = GL_READ_WRITE;
    bool mapped = false;
};

// The element array's binding is part of the vertex arrays.
struct BufferBindings {
    std::shared_ptr<Buffer> array, pixel_pack, pixel_unpack;
};

inline GLuint name_of(const std::shared_ptr<Buffer>& buffer) { return buffer ? buffer->name : 0; }

// A range of the buffer, which must hold it, made safe to change without affecting recorded draws.
std::span<std::byte> writable_bytes(Context& context, Buffer& buffer, size_t offset, size_t size);

}  // namespace rastrum::gl
