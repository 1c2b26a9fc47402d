#include "gl/buffer.h"

#include <cstring>

#include "engine/renderer.h"
#include "gl/context.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadBufferTarget{GL_INVALID_ENUM, "target is not a buffer binding point"};
constexpr Error kBufferIsMapped{GL_INVALID_OPERATION, "the buffer is mapped"};

// `State` is Context, const or not.
template <class State>
auto* buffer_binding(State& context, GLenum target) {
    switch (target) {
        case GL_ARRAY_BUFFER: return &context.buffers.array;
        case GL_ELEMENT_ARRAY_BUFFER: return &context.arrays.elements;
        case GL_PIXEL_PACK_BUFFER: return &context.buffers.pixel_pack;
        case GL_PIXEL_UNPACK_BUFFER: return &context.buffers.pixel_unpack;
        default: return decltype(&context.buffers.array){};
    }
}

Buffer& bound_buffer(const Context& context, GLenum target) { return **buffer_binding(context, target); }

Error check_buffer_bound(const Context& context, GLenum target) {
    const auto* binding = buffer_binding(context, target);
    if (!binding) return kBadBufferTarget;
    return require(*binding != nullptr, GL_INVALID_OPERATION, "no buffer is bound to target");
}

Error check_buffer_range(const Context& context, GLenum target, GLintptr offset, GLsizeiptr size) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    if (offset < 0 || size < 0 || !buffer.holds(offset, size)) {
        return {GL_INVALID_VALUE, "the range is not inside the buffer"};
    }
    return buffer.is_busy() ? kBufferIsMapped : Error{};
}

bool is_buffer_usage(GLenum usage) { return usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && usage % 4 != 3; }

void unbind_buffer(Context& context, const std::shared_ptr<Buffer>& buffer) {
    const auto unbind = [&](std::shared_ptr<Buffer>& binding) {
        if (binding == buffer) binding.reset();
    };
    unbind(context.buffers.array);
    unbind(context.buffers.pixel_pack);
    unbind(context.buffers.pixel_unpack);
    unbind(context.arrays.elements);
    for (VertexArray& array : context.arrays.attributes) {
        if (array.buffer == buffer) array.detach();
    }
}

}  // namespace

std::span<std::byte> writable_bytes(Context& context, Buffer& buffer, size_t offset, size_t size) {
    context.renderer().prepare_write(buffer.memory, offset, size);
    return {buffer.memory->data() + offset, size};
}

Error apply_gen_buffers(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.shared->buffers.generate({names, size_t(count)});
    return {};
}

Error apply_delete_buffers(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        if (const std::shared_ptr<Buffer> buffer = context.shared->buffers.remove(names[i])) {
            buffer->mapping = {};
            unbind_buffer(context, buffer);
        }
    }
    return {};
}

GLboolean apply_is_buffer(Context& context, GLuint name) { return context.shared->buffers.find(name) != nullptr; }

Error apply_bind_buffer(Context& context, GLenum target, GLuint name) {
    auto* binding = buffer_binding(context, target);
    if (!binding) return kBadBufferTarget;
    *binding = name == 0 ? nullptr : context.shared->buffers.find_or_create(name, name);
    return {};
}

Error validate_buffer_data(const Context& context, GLenum target, GLsizeiptr size, const void*, GLenum usage) {
    if (size < 0) return {GL_INVALID_VALUE, "size is negative"};
    if (!is_buffer_usage(usage)) return {GL_INVALID_ENUM, "usage is not one of the nine kinds"};
    return check_buffer_bound(context, target);
}

void apply_buffer_data(Context& context, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    auto memory = std::make_shared<Memory>(size);
    if (data && size > 0) std::memcpy(memory->data(), data, size);
    Buffer& buffer = bound_buffer(context, target);
    buffer.memory = std::move(memory);
    buffer.usage = usage;
    buffer.access = GL_READ_WRITE;
    buffer.mapping = {};
}

Error apply_buffer_sub_data(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
    if (const Error error = check_buffer_range(context, target, offset, size)) return error;
    if (!data || size == 0) return {};
    std::memcpy(writable_bytes(context, bound_buffer(context, target), offset, size).data(), data, size);
    return {};
}

Error apply_get_buffer_sub_data(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
    if (const Error error = check_buffer_range(context, target, offset, size)) return error;
    if (data && size > 0) std::memcpy(data, bound_buffer(context, target).bytes().data() + offset, size);
    return {};
}

Error validate_map_buffer(const Context& context, GLenum target, GLenum access) {
    if (access != GL_READ_ONLY && access != GL_WRITE_ONLY && access != GL_READ_WRITE) {
        return {GL_INVALID_ENUM, "access must be READ_ONLY, WRITE_ONLY or READ_WRITE"};
    }
    return check_buffer_range(context, target, 0, 0);
}

void* apply_map_buffer(Context& context, GLenum target, GLenum access) {
    Buffer& buffer = bound_buffer(context, target);
    if (access != GL_READ_ONLY) writable_bytes(context, buffer, 0, buffer.size());
    buffer.access = access;
    buffer.mapping = {GL_MAP_READ_BIT | GL_MAP_WRITE_BIT, 0, buffer.size()};
    return buffer.memory->data();
}

Error validate_unmap_buffer(const Context& context, GLenum target) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    return require(bound_buffer(context, target).is_mapped(), GL_INVALID_OPERATION, "the buffer is not mapped");
}

GLboolean apply_unmap_buffer(Context& context, GLenum target) {
    bound_buffer(context, target).mapping = {};
    return GL_TRUE;
}

Error query_buffer_parameter(const Context& context, GLenum target, GLenum name, Answer& answer) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    switch (name) {
        case GL_BUFFER_SIZE: answer.set(buffer.size()); return {};
        case GL_BUFFER_USAGE: answer.set(buffer.usage); return {};
        case GL_BUFFER_ACCESS: answer.set(buffer.access); return {};
        case GL_BUFFER_MAPPED: answer.set(buffer.is_mapped()); return {};
        default: return kBadNameError;
    }
}

Error apply_get_buffer_pointerv(Context& context, GLenum target, GLenum name, void** pointer) {
    if (name != GL_BUFFER_MAP_POINTER) return kBadNameError;
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    if (pointer) *pointer = buffer.is_mapped() ? buffer.memory->data() : nullptr;
    return {};
}

}  // namespace rastrum::gl
