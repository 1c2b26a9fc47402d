// The contents of buffers. GL 3.3 §2.9.2 to §2.9.5, ARB_buffer_storage and ARB_invalidate_subdata
#include "gl/buffer.h"

#include <cstring>

#include "base/pages.h"
#include "base/settings.h"
#include "base/workers.h"
#include "engine/convert.h"
#include "engine/fill.h"
#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/format/client_format.h"
#include "gl/image/format/internal_format.h"
#include "gl/vertex/streaming.h"

namespace rastrum::gl {
namespace {

constexpr Error kBufferIsMapped{GL_INVALID_OPERATION, "the buffer is mapped"};
constexpr Error kBufferIsNotMapped{GL_INVALID_OPERATION, "the buffer is not mapped"};
constexpr Error kOutsideBuffer{GL_INVALID_VALUE, "the range is not inside the buffer"};

constexpr GLbitfield kMapReadWrite = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
constexpr GLbitfield kMapDiscards = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
constexpr GLbitfield kMapAbilities = kMapReadWrite | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

bool holds_range(const Buffer& buffer, GLintptr offset, GLsizeiptr size) {
    return offset >= 0 && size >= 0 && buffer.holds(offset, size);
}

bool is_busy_within(const Buffer& buffer, size_t offset, size_t size) {
    return buffer.is_busy() && offset < buffer.mapping.offset + buffer.mapping.size &&
           buffer.mapping.offset < offset + size;
}

Error check_buffer_range(const Context& context, GLenum target, GLintptr offset, GLsizeiptr size) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    if (!holds_range(buffer, offset, size)) return kOutsideBuffer;
    return buffer.is_busy() ? kBufferIsMapped : Error{};
}

Error check_buffer_mutable(const Context& context, GLenum target) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    return require(!bound_buffer(context, target).immutable, GL_INVALID_OPERATION, "the buffer's storage is immutable");
}

bool is_buffer_usage(GLenum usage) { return usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && usage % 4 != 3; }

// Getting fresh pages takes longer than filling them, so for a large buffer the threads share both.
std::shared_ptr<Memory> memory_holding(const std::byte* data, size_t size) {
    constexpr size_t kPiece = size_t{4} << 20;
    const bool is_large = size > kMostSpareBytes / 2;
    auto memory = is_large ? std::make_shared<Memory>(size) : std::make_shared<Memory>(size, Memory::Unfilled{});
    if (is_large) memory->prefer_huge_pages();
    parallel_for(divide_up(size, kPiece), kMaxThreads, [&](size_t piece, int) {
        std::memcpy(memory->data() + piece * kPiece, data + piece * kPiece, std::min(kPiece, size - piece * kPiece));
    });
    return memory;
}

// Gives the buffer memory that no recorded draw reads, so nothing waits: its own if it can, which keeps the old bytes.
void replace_memory(Context& context, Buffer& buffer, size_t size, const void* data = nullptr) {
    const std::shared_ptr<Memory> old = buffer.memory;  // `data` may point into it.
    const bool is_free = note_buffer_write(context, buffer, 0, buffer.size());
    if (size == buffer.size() && is_free) {
        writable_bytes(context, buffer, 0, 0);  // The renderer drops any copy that it has.
        if (data && size > 0) std::memmove(buffer.memory->data(), data, size);
        return;
    }
    buffer.memory = data ? memory_holding(static_cast<const std::byte*>(data), size) : std::make_shared<Memory>(size);
    if (buffer.backs_texture) context.dirty.set(Dirty::textures);
}

void give_storage(Context& context, Buffer& buffer, size_t size, const void* data, GLenum usage, GLbitfield flags) {
    replace_memory(context, buffer, size, data);
    buffer.usage = usage;
    buffer.storage_flags = flags;
    buffer.access = GL_READ_WRITE;
    buffer.mapping = {};
}

Error check_mappable(const Buffer& buffer, GLbitfield access) {
    if (buffer.is_mapped()) return kBufferIsMapped;
    return require((access & kMapAbilities & ~buffer.storage_flags) == 0, GL_INVALID_OPERATION,
                   "the buffer's storage flags do not allow that access");
}

GLbitfield access_bits(GLenum access) {
    switch (access) {
        case GL_READ_ONLY: return GL_MAP_READ_BIT;
        case GL_WRITE_ONLY: return GL_MAP_WRITE_BIT;
        case GL_READ_WRITE: return kMapReadWrite;
        default: return 0;
    }
}

void* mapped_pointer(const Buffer& buffer) {
    return buffer.is_mapped() ? buffer.memory->data() + buffer.mapping.offset : nullptr;
}

}  // namespace

std::span<std::byte> writable_bytes(Context& context, engine::Renderer& renderer, Buffer& buffer, size_t offset,
                                    size_t size) {
    if (buffer.is_mapped()) renderer.flush();  // The application has the address, so the memory must stay.
    const Memory* const before = buffer.memory.get();
    renderer.prepare_write(buffer.memory, offset, size);
    if (buffer.backs_texture && buffer.memory.get() != before) context.dirty.set(Dirty::textures);
    return {buffer.memory->data() + offset, size};
}

std::span<std::byte> writable_bytes(Context& context, Buffer& buffer, size_t offset, size_t size) {
    return writable_bytes(context, context.renderer(), buffer, offset, size);
}

Error apply_buffer_data(Context& context, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    if (size < 0) return {GL_INVALID_VALUE, "size is negative"};
    if (!is_buffer_usage(usage)) return {GL_INVALID_ENUM, "usage is not one of the nine kinds"};
    if (const Error error = check_buffer_mutable(context, target)) return error;
    give_storage(context, bound_buffer(context, target), size, data, usage, kMapReadWrite | GL_DYNAMIC_STORAGE_BIT);
    return {};
}

Error apply_buffer_storage(Context& context, GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) {
    if (const Error error = check_buffer_mutable(context, target)) return error;
    if (size <= 0) return {GL_INVALID_VALUE, "size is not positive"};
    if (flags & ~(kMapAbilities | GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT)) {
        return {GL_INVALID_VALUE, "flags has an unknown bit"};
    }
    if (flags & GL_MAP_PERSISTENT_BIT ? (flags & kMapReadWrite) == 0 : (flags & GL_MAP_COHERENT_BIT) != 0) {
        return {GL_INVALID_VALUE, "coherent storage must be persistent, and persistent storage readable or writable"};
    }
    Buffer& buffer = bound_buffer(context, target);
    give_storage(context, buffer, size, data, GL_DYNAMIC_DRAW, flags);
    buffer.immutable = true;
    return {};
}

Error apply_buffer_sub_data(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    Buffer& buffer = bound_buffer(context, target);
    if (!holds_range(buffer, offset, size)) return kOutsideBuffer;
    if (is_busy_within(buffer, offset, size)) return kBufferIsMapped;
    if (buffer.immutable && !(buffer.storage_flags & GL_DYNAMIC_STORAGE_BIT)) {
        return {GL_INVALID_OPERATION, "the buffer's storage lacks DYNAMIC_STORAGE_BIT"};
    }
    if (!data || size == 0) return {};
    note_buffer_write(context, buffer, offset, size);
    std::memmove(writable_bytes(context, buffer, offset, size).data(), data, size);
    return {};
}

// These two commands have an error of their own for a target with no buffer.
static Error check_buffer_to_clear(const Context& context, GLenum target) {
    const Error error = check_buffer_bound(context, target);
    return error.code == GL_INVALID_OPERATION ? Error{GL_INVALID_VALUE, error.message} : error;
}

// GL 4.6 core §6.2.1.
Error apply_clear_buffer_sub_data(Context& context, GLenum target, GLenum format_name, GLintptr offset, GLsizeiptr size,
                                  GLenum format, GLenum type, const void* data) {
    if (const Error error = check_buffer_to_clear(context, target)) return error;
    Buffer& buffer = bound_buffer(context, target);
    if (!holds_range(buffer, offset, size)) return kOutsideBuffer;
    if (is_busy_within(buffer, offset, size)) return kBufferIsMapped;
    const InternalFormat* internal = find_texture_format(context.profile, format_name);
    const std::optional<Format> element = internal ? buffer_texel_format(*internal) : std::nullopt;
    if (!element) return {GL_INVALID_ENUM, "internalformat is not a format of buffer textures"};
    if (check_client_format(format, type) || client_format(format, type).kind != PixelKind::color)
        return {GL_INVALID_VALUE, "format and type do not describe a colour"};
    const Format given = client_format(format, type).values;
    if (given.is_integer() != element->is_integer()) return kIntegerMismatch;
    if (offset % element->bytes != 0 || size % element->bytes != 0)
        return {GL_INVALID_VALUE, "offset and size must be multiples of the element's size"};

    engine::Texel value{};
    if (data) {
        engine::convert_pixels({static_cast<std::byte*>(const_cast<void*>(data)), 0, given},
                               {reinterpret_cast<std::byte*>(value.data()), 0, *element}, 1, 1);
    }
    const std::span<std::byte> bytes = writable_bytes(context, buffer, offset, size);
    engine::fill_rows({bytes.data(), 0, *element}, {0, 0, int(size / element->bytes), 1}, value);
    return {};
}

Error apply_clear_buffer_data(Context& context, GLenum target, GLenum format_name, GLenum format, GLenum type,
                              const void* data) {
    if (const Error error = check_buffer_to_clear(context, target)) return error;
    return apply_clear_buffer_sub_data(context, target, format_name, 0,
                                       GLsizeiptr(bound_buffer(context, target).size()), format, type, data);
}

Error apply_get_buffer_sub_data(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
    if (const Error error = check_buffer_range(context, target, offset, size)) return error;
    if (data && size > 0) std::memmove(data, bound_buffer(context, target).bytes().data() + offset, size);
    return {};
}

Error apply_copy_buffer_sub_data(Context& context, GLenum read_target, GLenum write_target, GLintptr read_offset,
                                 GLintptr write_offset, GLsizeiptr size) {
    if (const Error error = check_buffer_range(context, read_target, read_offset, size)) return error;
    if (const Error error = check_buffer_range(context, write_target, write_offset, size)) return error;
    const Buffer& source = bound_buffer(context, read_target);
    Buffer& target = bound_buffer(context, write_target);
    if (&source == &target && std::abs(read_offset - write_offset) < size)
        return {GL_INVALID_VALUE, "the ranges overlap"};
    const std::span<std::byte> space = writable_bytes(context, target, write_offset, size);
    std::copy_n(source.bytes().begin() + read_offset, size, space.begin());
    return {};
}

Error validate_map_buffer_range(const Context& context, GLenum target, GLintptr offset, GLsizeiptr size,
                                GLbitfield access) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    if (!holds_range(buffer, offset, size)) return kOutsideBuffer;
    if (size == 0) return {GL_INVALID_OPERATION, "length is 0"};
    if (access & ~(kMapAbilities | kMapDiscards | GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_UNSYNCHRONIZED_BIT)) {
        return {GL_INVALID_VALUE, "access has an unknown bit"};
    }
    if ((access & kMapReadWrite) == 0) return {GL_INVALID_OPERATION, "access allows neither reading nor writing"};
    if ((access & GL_MAP_READ_BIT) && (access & (kMapDiscards | GL_MAP_UNSYNCHRONIZED_BIT))) {
        return {GL_INVALID_OPERATION, "a mapping for reading cannot invalidate or be unsynchronized"};
    }
    if ((access & GL_MAP_FLUSH_EXPLICIT_BIT) && !(access & GL_MAP_WRITE_BIT)) {
        return {GL_INVALID_OPERATION, "explicit flushing needs MAP_WRITE_BIT"};
    }
    return check_mappable(buffer, access);
}

void* apply_map_buffer_range(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    Buffer& buffer = bound_buffer(context, target);
    if (access & GL_MAP_INVALIDATE_BUFFER_BIT) {
        replace_memory(context, buffer, buffer.size());
    } else if (access & GL_MAP_UNSYNCHRONIZED_BIT) {
        writable_bytes(context, buffer, 0, 0);  // No byte is waited for, but the renderer drops any copy that it has.
    } else if (access & GL_MAP_WRITE_BIT) {
        note_buffer_write(context, buffer, offset, size);
        writable_bytes(context, buffer, offset, size);
    }
    buffer.mapping = {access, size_t(offset), size_t(size)};
    buffer.access = !(access & GL_MAP_WRITE_BIT) ? GL_READ_ONLY
                    : access & GL_MAP_READ_BIT   ? GL_READ_WRITE
                                                 : GL_WRITE_ONLY;
    return mapped_pointer(buffer);
}

Error validate_map_buffer(const Context& context, GLenum target, GLenum access) {
    if (access_bits(access) == 0 || (context.profile.is_es() && access != GL_WRITE_ONLY)) {
        return {GL_INVALID_ENUM, "access is not a way to map a buffer"};
    }
    if (const Error error = check_buffer_bound(context, target)) return error;
    return check_mappable(bound_buffer(context, target), access_bits(access));
}

void* apply_map_buffer(Context& context, GLenum target, GLenum access) {
    return apply_map_buffer_range(context, target, 0, GLsizeiptr(bound_buffer(context, target).size()),
                                  access_bits(access));
}

// A mapping is the storage itself, so there is nothing to copy.
Error apply_flush_mapped_buffer_range(Context& context, GLenum target, GLintptr offset, GLsizeiptr size) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    if (offset < 0 || size < 0) return {GL_INVALID_VALUE, "offset or length is negative"};
    const BufferMapping& mapping = bound_buffer(context, target).mapping;
    if (!(mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT)) {
        return {GL_INVALID_OPERATION, "the buffer is not mapped with MAP_FLUSH_EXPLICIT_BIT"};
    }
    return require(size_t(offset) + size_t(size) <= mapping.size, GL_INVALID_VALUE,
                   "the range is not inside the mapping");
}

Error validate_unmap_buffer(const Context& context, GLenum target) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    return bound_buffer(context, target).is_mapped() ? Error{} : kBufferIsNotMapped;
}

GLboolean apply_unmap_buffer(Context& context, GLenum target) {
    bound_buffer(context, target).mapping = {};
    return GL_TRUE;
}

// Programs follow this with unsynchronised writes, which must not reach the draws that came before.
Error apply_invalidate_buffer_sub_data(Context& context, GLuint name, GLintptr offset, GLsizeiptr size) {
    const std::shared_ptr<Buffer> buffer = context.shared->buffers.find(name);
    if (!buffer) return {GL_INVALID_VALUE, "buffer is not a buffer object"};
    if (!holds_range(*buffer, offset, size)) return kOutsideBuffer;
    if (is_busy_within(*buffer, offset, size)) return kBufferIsMapped;
    if (size_t(size) == buffer->size() && !buffer->is_mapped()) {
        replace_memory(context, *buffer, size);
    } else {
        writable_bytes(context, *buffer, offset, size);
    }
    return {};
}

Error apply_invalidate_buffer_data(Context& context, GLuint name) {
    const std::shared_ptr<Buffer> buffer = context.shared->buffers.find(name);
    return apply_invalidate_buffer_sub_data(context, name, 0, buffer ? GLsizeiptr(buffer->size()) : 0);
}

Error query_buffer_parameter(const Context& context, GLenum target, GLenum name, Answer& answer) {
    if (const Error error = check_buffer_bound(context, target)) return error;
    const Buffer& buffer = bound_buffer(context, target);
    switch (name) {
        case GL_BUFFER_SIZE: answer.set(buffer.size()); return {};
        case GL_BUFFER_USAGE: answer.set(buffer.usage); return {};
        case GL_BUFFER_ACCESS: answer.set(context.profile.is_es() ? GL_WRITE_ONLY : buffer.access); return {};
        case GL_BUFFER_ACCESS_FLAGS: answer.set(buffer.mapping.access); return {};
        case GL_BUFFER_MAPPED: answer.set(buffer.is_mapped()); return {};
        case GL_BUFFER_MAP_OFFSET: answer.set(buffer.mapping.offset); return {};
        case GL_BUFFER_MAP_LENGTH: answer.set(buffer.mapping.size); return {};
        case GL_BUFFER_IMMUTABLE_STORAGE: answer.set(buffer.immutable); return {};
        case GL_BUFFER_STORAGE_FLAGS: answer.set(buffer.storage_flags); return {};
        default: return kBadNameError;
    }
}

Error apply_get_buffer_pointerv(Context& context, GLenum target, GLenum name, void** pointer) {
    if (name != GL_BUFFER_MAP_POINTER) return kBadNameError;
    if (const Error error = check_buffer_bound(context, target)) return error;
    if (pointer) *pointer = mapped_pointer(bound_buffer(context, target));
    return {};
}

}  // namespace rastrum::gl
