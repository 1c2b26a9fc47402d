// glObjectLabel and its kin.
#include "gl/context.h"
#include "gl/debug/output.h"
#include "gl/draw/queries.h"
#include "gl/draw/sync.h"
#include "gl/draw/transform_feedback.h"
#include "gl/image/private.h"
#include "gl/program/objects.h"

namespace rastrum::gl {
namespace {

using AnyObject = std::shared_ptr<const void>;

constexpr Error kBadIdentifier{GL_INVALID_ENUM, "identifier is not a kind of object"};
constexpr Error kNoSuchObject{GL_INVALID_VALUE, "there is no such object"};

AnyObject find_shader_or_program(const Context& context, GLuint name, bool is_program) {
    const std::shared_ptr<NamedObject> object = context.programs.names->find(name);
    return object && object->is_program == is_program ? object : nullptr;
}

// Nothing for an unknown kind, and null for an unknown name.
std::optional<AnyObject> find_any_object(const Context& context, GLenum kind, GLuint name) {
    if (!context.profile.defines(kind)) return std::nullopt;
    switch (kind) {
        case GL_BUFFER: return context.shared->buffers.find(name);
        case GL_DISPLAY_LIST: return context.shared->lists.find(name);
        case GL_SHADER:
        case GL_PROGRAM: return find_shader_or_program(context, name, kind == GL_PROGRAM);
        case GL_VERTEX_ARRAY: return context.arrays.objects.find(name);
        case GL_QUERY: return context.queries->objects.find(name);
        case GL_TRANSFORM_FEEDBACK: return context.feedbacks->objects.find(name);
        case GL_SAMPLER: return context.images.shared->samplers.find(name);
        case GL_TEXTURE: return context.images.shared->textures.find(name);
        case GL_RENDERBUFFER: return context.images.shared->renderbuffers.find(name);
        case GL_FRAMEBUFFER: return context.images.own->framebuffers.find(name);
        default: return std::nullopt;
    }
}

Error set_label(const Context& context, const AnyObject& object, GLsizei length, const GLchar* text) {
    if (!object) return kNoSuchObject;
    std::optional<std::string> label = copy_text(text, length, kMaxLabelLength);
    if (!label) return {GL_INVALID_VALUE, "the label is not shorter than MAX_LABEL_LENGTH"};
    context.debug->labels->set(object, std::move(*label));
    return {};
}

// With nowhere to put the label, its whole length is given.
Error get_label(const Context& context, const AnyObject& object, GLsizei capacity, GLsizei* length, GLchar* text) {
    if (!object) return kNoSuchObject;
    const std::string label = context.debug->labels->find(object);
    if (const Error error = return_text(label, capacity, length, text)) return error;
    if (length && (!text || capacity == 0)) *length = GLsizei(label.size());
    return {};
}

}  // namespace

Error apply_object_label(Context& context, GLenum kind, GLuint name, GLsizei length, const GLchar* text) {
    const std::optional<AnyObject> object = find_any_object(context, kind, name);
    return object ? set_label(context, *object, length, text) : kBadIdentifier;
}

Error apply_get_object_label(Context& context, GLenum kind, GLuint name, GLsizei capacity, GLsizei* length,
                             GLchar* text) {
    const std::optional<AnyObject> object = find_any_object(context, kind, name);
    return object ? get_label(context, *object, capacity, length, text) : kBadIdentifier;
}

Error apply_object_ptr_label(Context& context, const void* sync, GLsizei length, const GLchar* text) {
    return set_label(context, find_sync(context, sync), length, text);
}

Error apply_get_object_ptr_label(Context& context, const void* sync, GLsizei capacity, GLsizei* length, GLchar* text) {
    return get_label(context, find_sync(context, sync), capacity, length, text);
}

}  // namespace rastrum::gl
