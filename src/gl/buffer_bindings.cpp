// The names of buffers, and where they are bound. GL 3.3 §2.9.1
#include "gl/buffer.h"
#include "gl/context.h"
#include "gl/draw/transform_feedback.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadBufferTarget{GL_INVALID_ENUM, "target is not a buffer binding point"};
constexpr Error kBadBindingIndex{GL_INVALID_VALUE, "target has no binding of that index"};
constexpr Error kUngeneratedBuffer{GL_INVALID_OPERATION, "buffer is not from glGenBuffers"};

struct BufferTarget {
    GLenum target, binding_name;
    std::shared_ptr<Buffer> BufferBindings::*binding;
};

constexpr BufferTarget kBufferTargets[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, &BufferBindings::array},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, &BufferBindings::uniform},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, &BufferBindings::pixel_pack},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, &BufferBindings::pixel_unpack},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, &BufferBindings::copy_read},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, &BufferBindings::copy_write},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING, &BufferBindings::texture},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, &BufferBindings::transform_feedback},
};

// `State` is Context, const or not.
template <class State>
auto buffer_binding(State& context, GLenum target) -> decltype(&context.buffers.array) {
    if (target == GL_ELEMENT_ARRAY_BUFFER) return &context.arrays.bound->elements;
    for (const BufferTarget& row : kBufferTargets) {
        if (row.target != target) continue;
        const bool in_api = target == GL_ARRAY_BUFFER || context.profile.defines(target);
        return in_api ? &(context.buffers.*row.binding) : nullptr;
    }
    return nullptr;
}

bool may_bind_buffer(const Context& context, GLuint name) {
    return name == 0 || !context.profile.is_core() || context.shared->buffers.contains(name);
}

std::shared_ptr<Buffer> buffer_to_bind(Context& context, GLuint name) {
    return name == 0 ? nullptr : context.shared->buffers.find_or_create(name, name);
}

void unbind_buffer(Context& context, const std::shared_ptr<Buffer>& buffer) {
    for (const BufferTarget& row : kBufferTargets) {
        if (context.buffers.*row.binding == buffer) context.buffers.*row.binding = nullptr;
    }
    const auto unbind = [&](std::span<BufferRange> ranges) {
        for (BufferRange& range : ranges) {
            if (range.buffer == buffer) range = {};
        }
    };
    unbind(context.buffers.uniform_ranges);
    unbind(context.feedbacks->bound->ranges);
    VertexArrayObject& arrays = *context.arrays.bound;
    if (arrays.elements == buffer) arrays.elements = nullptr;
    for (VertexArray& array : arrays.attributes) {
        if (array.buffer == buffer) array.detach();
    }
}

Error bind_range(Context& context, GLenum target, GLuint index, GLuint name, size_t offset, size_t size) {
    const bool is_uniform = target == GL_UNIFORM_BUFFER;
    if (!is_uniform && target != GL_TRANSFORM_FEEDBACK_BUFFER)
        return {GL_INVALID_ENUM, "target has no indexed bindings"};
    if (!may_bind_buffer(context, name)) return kUngeneratedBuffer;
    TransformFeedback& feedback = *context.feedbacks->bound;
    if (!is_uniform && feedback.is_active()) return {GL_INVALID_OPERATION, "transform feedback is active"};
    const std::span<BufferRange> ranges =
        is_uniform ? std::span<BufferRange>(context.buffers.uniform_ranges) : feedback.ranges;
    if (index >= ranges.size()) return kBadBindingIndex;
    if (is_uniform ? offset % kUniformBufferAlignment != 0 : (offset | size) % sizeof(uint32_t) != 0) {
        return {GL_INVALID_VALUE, "the range is not aligned as target needs"};
    }
    ranges[index] = {buffer_to_bind(context, name), offset, size};
    *buffer_binding(context, target) = ranges[index].buffer;
    return {};
}

Error get_range_state(std::span<const BufferRange> ranges, GLuint index, GLenum name, GLenum start_name,
                      Answer& answer) {
    if (index >= ranges.size()) return kBadBindingIndex;
    const BufferRange& range = ranges[index];
    answer.set(name == start_name ? range.offset : name == start_name + 1 ? range.size : name_of(range.buffer));
    return {};
}

}  // namespace

Error check_buffer_bound(const Context& context, GLenum target) {
    const auto* binding = buffer_binding(context, target);
    if (!binding) return kBadBufferTarget;
    return require(*binding != nullptr, GL_INVALID_OPERATION, "no buffer is bound to target");
}

Buffer& bound_buffer(const Context& context, GLenum target) { return **buffer_binding(context, target); }

bool get_buffer_binding(const Context& context, GLenum name, Answer& answer) {
    if (name == GL_ELEMENT_ARRAY_BUFFER_BINDING) return answer.set(name_of(context.arrays.bound->elements));
    for (const BufferTarget& row : kBufferTargets) {
        if (row.binding_name == name) return answer.set(name_of(context.buffers.*row.binding));
    }
    return false;
}

Error get_indexed_buffer_binding(const Context& context, GLenum name, GLuint index, Answer& answer) {
    switch (name) {
        case GL_UNIFORM_BUFFER_BINDING:
        case GL_UNIFORM_BUFFER_START:
        case GL_UNIFORM_BUFFER_SIZE:
            return get_range_state(context.buffers.uniform_ranges, index, name, GL_UNIFORM_BUFFER_START, answer);
        case GL_TRANSFORM_FEEDBACK_BUFFER_BINDING:
        case GL_TRANSFORM_FEEDBACK_BUFFER_START:
        case GL_TRANSFORM_FEEDBACK_BUFFER_SIZE:
            return get_range_state(context.feedbacks->bound->ranges, index, name, GL_TRANSFORM_FEEDBACK_BUFFER_START,
                                   answer);
        default: return kBadNameError;
    }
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
    if (!may_bind_buffer(context, name)) return kUngeneratedBuffer;
    *binding = buffer_to_bind(context, name);
    return {};
}

Error apply_bind_buffer_base(Context& context, GLenum target, GLuint index, GLuint name) {
    return bind_range(context, target, index, name, 0, 0);
}

Error apply_bind_buffer_range(Context& context, GLenum target, GLuint index, GLuint name, GLintptr offset,
                              GLsizeiptr size) {
    if (name == 0) return bind_range(context, target, index, 0, 0, 0);
    if (offset < 0 || size <= 0) return {GL_INVALID_VALUE, "offset is negative or size is not positive"};
    return bind_range(context, target, index, name, offset, size);
}

Error apply_bind_buffer_offset_ext(Context& context, GLenum target, GLuint index, GLuint name, GLintptr offset) {
    if (target != GL_TRANSFORM_FEEDBACK_BUFFER) return {GL_INVALID_ENUM, "target must be TRANSFORM_FEEDBACK_BUFFER"};
    if (offset < 0) return {GL_INVALID_VALUE, "offset is negative"};
    return bind_range(context, target, index, name, offset, 0);
}

}  // namespace rastrum::gl
