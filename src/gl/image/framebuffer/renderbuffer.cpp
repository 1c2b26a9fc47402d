// Renderbuffer objects: GL 3.0 §4.4.2.
#include <algorithm>

#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadRenderbufferTarget{GL_INVALID_ENUM, "target must be RENDERBUFFER"};

Error check_renderbuffer_bound(const Context& context, GLenum target) {
    if (target != GL_RENDERBUFFER) return kBadRenderbufferTarget;
    return require(context.images.renderbuffer != nullptr, GL_INVALID_OPERATION, "no renderbuffer is bound");
}

bool answer_renderbuffer_parameter(const Storage& storage, GLenum name, Answer& answer) {
    const auto bits = [&](Component component) { return answer.set(component_bits(storage.format, component)); };
    switch (name) {
        case GL_RENDERBUFFER_WIDTH: return answer.set(storage.size.width);
        case GL_RENDERBUFFER_HEIGHT: return answer.set(storage.size.height);
        case GL_RENDERBUFFER_SAMPLES: return answer.set(reported_samples(storage.samples));
        case GL_RENDERBUFFER_INTERNAL_FORMAT: return answer.set(storage.format ? storage.format->name : GL_RGBA);
        case GL_RENDERBUFFER_RED_SIZE: return bits(Component::red);
        case GL_RENDERBUFFER_GREEN_SIZE: return bits(Component::green);
        case GL_RENDERBUFFER_BLUE_SIZE: return bits(Component::blue);
        case GL_RENDERBUFFER_ALPHA_SIZE: return bits(Component::alpha);
        case GL_RENDERBUFFER_DEPTH_SIZE: return bits(Component::depth);
        case GL_RENDERBUFFER_STENCIL_SIZE: return bits(Component::stencil);
        default: return false;
    }
}

}  // namespace

Error apply_gen_renderbuffers(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.images.shared->renderbuffers.generate({names, size_t(count)});
    return {};
}

Error apply_delete_renderbuffers(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        const auto renderbuffer = context.images.shared->renderbuffers.remove(names[i]);
        if (!renderbuffer) continue;
        if (context.images.renderbuffer == renderbuffer) context.images.renderbuffer.reset();
        detach_from_bound_framebuffers(context,
                                       [&](const Attachment& each) { return each.renderbuffer == renderbuffer; });
    }
    return {};
}

GLboolean apply_is_renderbuffer(Context& context, GLuint name) {
    return context.images.shared->renderbuffers.find(name) != nullptr;
}

Error apply_bind_renderbuffer(Context& context, GLenum target, GLuint name) {
    if (target != GL_RENDERBUFFER) return kBadRenderbufferTarget;
    if (name != 0 && context.profile.is_core() && !context.images.shared->renderbuffers.contains(name))
        return {GL_INVALID_OPERATION, "the name did not come from glGenRenderbuffers"};
    context.images.renderbuffer = name == 0 ? nullptr : context.images.shared->renderbuffers.find_or_create(name, name);
    return {};
}

Error apply_renderbuffer_storage_multisample(Context& context, GLenum target, GLsizei samples, GLenum internal_format,
                                             GLsizei width, GLsizei height) {
    if (const Error error = check_renderbuffer_bound(context, target)) return error;
    const InternalFormat* format = find_renderbuffer_format(context.profile, internal_format);
    if (!format) return {GL_INVALID_ENUM, "internalformat cannot be rendered to"};
    const Extent size{width, height};
    if (size.negative() || std::max(width, height) > engine::kMaxImageSize)
        return {GL_INVALID_VALUE, "the size is out of range"};
    if (samples < 0) return {GL_INVALID_VALUE, "samples is negative"};
    const bool is_single_sampled = context.profile.is_es() && format->has_color() && format->storage.is_integer();
    if (samples > (is_single_sampled ? 0 : engine::kMaxSamples))
        return {GL_INVALID_OPERATION, "the format cannot have that many samples"};

    Storage& storage = context.images.renderbuffer->storage;
    if (storage.has_shape(*format, size, supported_samples(samples))) return {};
    storage = Storage::allocate(*format, size, supported_samples(samples));
    ++context.images.shared->generation;
    return {};
}

Error apply_renderbuffer_storage(Context& context, GLenum target, GLenum internal_format, GLsizei width,
                                 GLsizei height) {
    return apply_renderbuffer_storage_multisample(context, target, 0, internal_format, width, height);
}

Error query_renderbuffer_parameter(const Context& context, GLenum target, GLenum name, Answer& answer) {
    if (const Error error = check_renderbuffer_bound(context, target)) return error;
    return answer_renderbuffer_parameter(context.images.renderbuffer->storage, name, answer) ? Error{} : kBadNameError;
}

}  // namespace rastrum::gl
