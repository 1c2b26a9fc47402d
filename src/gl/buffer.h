// Buffer objects. GL 3.3 §2.9
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "base/memory.h"
#include "gl/error.h"

namespace rastrum::engine {
class Renderer;
}

namespace rastrum::gl {

class Answer;
class Context;

inline constexpr int kMaxUniformBufferBindings = 48;
inline constexpr int kUniformBufferAlignment = 16;

struct BufferMapping {
    GLbitfield access = 0;  // 0 if there is no mapping.
    size_t offset = 0, size = 0;
};

struct Buffer {
    explicit Buffer(GLuint buffer_name) : name(buffer_name) {}

    size_t size() const { return memory->size(); }
    bool holds(size_t offset, size_t count) const { return offset <= size() && count <= size() - offset; }
    // Draws only read buffers, so reading needs no waiting.
    std::span<const std::byte> bytes() const { return {memory->data(), size()}; }

    bool is_mapped() const { return mapping.access != 0; }
    // Whether a mapping keeps other commands from using it.
    bool is_busy() const { return is_mapped() && (mapping.access & GL_MAP_PERSISTENT_BIT) == 0; }

    const GLuint name;
    // Any command that writes may replace it, so look again at each draw, or set `backs_texture`.
    std::shared_ptr<Memory> memory = std::make_shared<Memory>(0);
    GLenum usage = GL_STATIC_DRAW, access = GL_READ_WRITE;
    GLbitfield storage_flags = 0;
    bool immutable = false;
    BufferMapping mapping;
    bool backs_texture = false;  // If so, replacing `memory` marks the context's textures dirty.
    // See vertex/streaming.h.
    bool is_streamed = false;
    size_t copy_allowance = 0;
};

// An indexed binding.
struct BufferRange {
    // The part of the range that the buffer has now.
    size_t available() const {
        const size_t rest = buffer && offset < buffer->size() ? buffer->size() - offset : 0;
        return size == 0 ? rest : std::min(size, rest);
    }

    std::shared_ptr<Buffer> buffer;
    size_t offset = 0, size = 0;  // A size of 0 means the whole buffer.
};

// The element array's binding is part of the vertex arrays, and transform feedback's ranges are part of its object.
struct BufferBindings {
    std::shared_ptr<Buffer> array, pixel_pack, pixel_unpack, copy_read, copy_write, texture, uniform,
        transform_feedback;
    std::array<BufferRange, kMaxUniformBufferBindings> uniform_ranges;
};

inline GLuint name_of(const std::shared_ptr<Buffer>& buffer) { return buffer ? buffer->name : 0; }

// Whether a pointer can only be null, or an offset into a buffer that the application has forgotten to bind. Linux
// keeps a process's memory above these addresses.
constexpr bool points_nowhere(uintptr_t address) { return address < 0x10000; }

// A range of the buffer, which must hold it, made safe to change without affecting recorded draws.
std::span<std::byte> writable_bytes(Context& context, Buffer& buffer, size_t offset, size_t size);
// The same from inside a draw, which must not ask the context for the renderer.
std::span<std::byte> writable_bytes(Context& context, engine::Renderer& renderer, Buffer& buffer, size_t offset,
                                    size_t size);

Error check_buffer_bound(const Context& context, GLenum target);
Buffer& bound_buffer(const Context& context, GLenum target);  // Once that check has passed.

// Answers if `name` is the binding of a target.
bool get_buffer_binding(const Context& context, GLenum name, Answer& answer);
Error get_indexed_buffer_binding(const Context& context, GLenum name, GLuint index, Answer& answer);

}  // namespace rastrum::gl
