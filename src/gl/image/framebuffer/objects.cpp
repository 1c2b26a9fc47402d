// The commands of framebuffer objects: GL 3.0 §4.4.1, §4.4.2 and §6.1.17.
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {
namespace {

void bind_framebuffer(Context& context, Role role, const std::shared_ptr<Framebuffer>& framebuffer) {
    ImageState& images = context.images;
    (role == Role::draw ? images.draw_framebuffer : images.read_framebuffer) = framebuffer;
    images.own->renderer_has_framebuffer = false;
}

// The attachments that an enum names: one, or both depth and stencil.
struct AttachmentPoints {
    Framebuffer* framebuffer = nullptr;
    int first = 0, last = 0;

    void attach(const Attachment& attachment) const {
        for (int point = first; point <= last; ++point) framebuffer->attach(point, attachment);
    }
};

Error find_points(const Context& context, GLenum target, GLenum name, AttachmentPoints& points) {
    const std::optional<Role> role = find_role(target);
    if (!role) return kBadFramebufferTarget;
    Framebuffer* framebuffer = &bound_framebuffer(context, *role);
    if (framebuffer->name == 0) return {GL_INVALID_OPERATION, "no framebuffer object is bound"};
    switch (name) {
        case GL_DEPTH_ATTACHMENT: points = {framebuffer, kDepthAttachment, kDepthAttachment}; return {};
        case GL_STENCIL_ATTACHMENT: points = {framebuffer, kStencilAttachment, kStencilAttachment}; return {};
        case GL_DEPTH_STENCIL_ATTACHMENT: points = {framebuffer, kDepthAttachment, kStencilAttachment}; return {};
        default: break;
    }
    if (name < GL_COLOR_ATTACHMENT0 || name > GL_COLOR_ATTACHMENT31)
        return {GL_INVALID_ENUM, "there is no such attachment"};
    const int index = int(name - GL_COLOR_ATTACHMENT0);
    points = {framebuffer, index, index};
    return require(index < kMaxColorAttachments, GL_INVALID_OPERATION, "there are not that many colour attachments");
}

struct TextureSelection {
    int dimensions;
    GLenum target;
    GLuint name;
    GLint level, layer;
};

Error find_texture_attachment(const Context& context, const TextureSelection& selection, Attachment& attachment) {
    if (selection.name == 0) return {};
    const auto texture = context.images.shared->textures.find(selection.name);
    if (!texture) return {GL_INVALID_OPERATION, "texture is not the name of a texture"};
    const std::optional<ImageTarget> target = find_image_target(selection.target);
    if (!target && !find_texture_target(selection.target)) return kBadTextureTarget;
    if (!target || target->proxy || target->target != texture->target ||
        traits(target->target).dimensions != selection.dimensions)
        return {GL_INVALID_OPERATION, "textarget does not fit the texture and the command"};
    if (const Error error = check_level(texture->target, selection.level)) return error;
    attachment = {nullptr, texture, target->face, selection.level, selection.layer};
    return require(selection.layer >= 0 && selection.layer < traits(texture->target).max_size, GL_INVALID_VALUE,
                   "the layer is out of range");
}

Error attach_texture(Context& context, GLenum target, GLenum name, const TextureSelection& selection) {
    AttachmentPoints points;
    if (const Error error = find_points(context, target, name, points)) return error;
    Attachment attachment;
    if (const Error error = find_texture_attachment(context, selection, attachment)) return error;
    points.attach(attachment);
    return {};
}

// ---- Queries

bool answer_attached_format(const InternalFormat* format, bool as_stencil, GLenum name, Answer& answer) {
    const bool has_color = format && format->has_color();
    const auto color_bits = [&](int channel) {
        return answer.set(has_color ? without_aliases(format->storage).channels[channel].bits : 0);
    };
    switch (name) {
        case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE: return color_bits(0);
        case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE: return color_bits(1);
        case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE: return color_bits(2);
        case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE: return color_bits(3);
        case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE: return answer.set(component_bits(format, Component::depth));
        case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE: return answer.set(component_bits(format, Component::stencil));
        case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING: return answer.set(GL_LINEAR);
        case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
            if (!format || as_stencil) return answer.set(format ? GL_INDEX : GL_NONE);
            return answer.set(format->storage.type == ChannelType::floating ? GL_FLOAT : GL_UNSIGNED_NORMALIZED);
        default: return false;
    }
}

bool answer_attached_object(const Attachment& attachment, GLenum name, Answer& answer) {
    const TextureObject* texture = attachment.texture.get();
    switch (name) {
        case GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE: return answer.set(texture ? GL_TEXTURE : GL_RENDERBUFFER);
        case GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME:
            return answer.set(texture ? texture->name : attachment.renderbuffer->name);
        case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL: return texture && answer.set(attachment.level);
        case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER: return texture && answer.set(attachment.layer);
        case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE:
            return texture && answer.set(texture->target == TextureTarget::cube_map
                                             ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment.face
                                             : 0);
        default: return false;
    }
}

Error answer_empty_attachment(GLenum name, Answer& answer) {
    if (name != GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE && name != GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
        return {GL_INVALID_OPERATION, "nothing is attached there"};
    answer.set(GL_NONE);
    return {};
}

// A format whose storage is absent stands for a buffer that the window lacks.
std::optional<InternalFormat> window_attachment_format(const Visual& visual, GLenum attachment) {
    switch (attachment) {
        case GL_FRONT_LEFT: return InternalFormat{GL_NONE, BaseFormat::rgba, visual.color};
        case GL_BACK_LEFT:
            return InternalFormat{GL_NONE, BaseFormat::rgba, visual.double_buffered ? visual.color : Format{}};
        case GL_FRONT_RIGHT:
        case GL_BACK_RIGHT: return InternalFormat{};
        case GL_DEPTH: return InternalFormat{GL_NONE, BaseFormat::depth, visual.depth};
        case GL_STENCIL:
            return InternalFormat{GL_NONE, BaseFormat::stencil, visual.stencil ? formats::kStencil8 : Format{}};
        default: return std::nullopt;
    }
}

Error answer_window_attachment(const Drawable* window, GLenum attachment, GLenum name, Answer& answer) {
    const std::optional<InternalFormat> format =
        window_attachment_format(window ? window->visual() : Visual{}, attachment);
    if (!format) return {GL_INVALID_ENUM, "the window system's framebuffer has no such attachment"};
    if (format->storage.bytes == 0) return answer_empty_attachment(name, answer);
    const bool found = name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE
                           ? answer.set(GL_FRAMEBUFFER_DEFAULT)
                           : answer_attached_format(&*format, attachment == GL_STENCIL, name, answer);
    return found ? Error{} : kBadNameError;
}

}  // namespace

Error apply_gen_framebuffers(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.images.own->framebuffers.generate({names, size_t(count)});
    return {};
}

Error apply_delete_framebuffers(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        const auto framebuffer = context.images.own->framebuffers.remove(names[i]);
        for (const Role role : {Role::draw, Role::read})
            if (&bound_framebuffer(context, role) == framebuffer.get())
                bind_framebuffer(context, role, context.images.window_framebuffer);
    }
    return {};
}

GLboolean apply_is_framebuffer(Context& context, GLuint name) {
    return context.images.own->framebuffers.find(name) != nullptr;
}

Error apply_bind_framebuffer(Context& context, GLenum target, GLuint name) {
    if (!find_role(target)) return kBadFramebufferTarget;
    ImageState& images = context.images;
    const auto framebuffer =
        name == 0 ? images.window_framebuffer : images.own->framebuffers.find_or_create(name, name);
    if (target != GL_READ_FRAMEBUFFER) bind_framebuffer(context, Role::draw, framebuffer);
    if (target != GL_DRAW_FRAMEBUFFER) bind_framebuffer(context, Role::read, framebuffer);
    return {};
}

GLenum apply_check_framebuffer_status(Context& context, GLenum target) {
    const std::optional<Role> role = find_role(target);
    if (role) return bound_buffers(context, *role).status;
    report(context, kBadFramebufferTarget);
    return 0;
}

Error apply_framebuffer_renderbuffer(Context& context, GLenum target, GLenum attachment, GLenum renderbuffer_target,
                                     GLuint name) {
    AttachmentPoints points;
    if (const Error error = find_points(context, target, attachment, points)) return error;
    if (renderbuffer_target != GL_RENDERBUFFER) return {GL_INVALID_ENUM, "renderbuffertarget must be RENDERBUFFER"};
    const auto renderbuffer = context.images.shared->renderbuffers.find(name);
    if (name != 0 && !renderbuffer) return {GL_INVALID_OPERATION, "renderbuffer is not the name of a renderbuffer"};
    points.attach({renderbuffer});
    return {};
}

Error apply_framebuffer_texture_1d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level) {
    return attach_texture(context, target, attachment, {1, texture_target, name, level, 0});
}

Error apply_framebuffer_texture_2d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level) {
    return attach_texture(context, target, attachment, {2, texture_target, name, level, 0});
}

Error apply_framebuffer_texture_3d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level, GLint layer) {
    return attach_texture(context, target, attachment, {3, texture_target, name, level, layer});
}

Error apply_framebuffer_texture_layer(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level,
                                      GLint layer) {
    return attach_texture(context, target, attachment, {3, GL_TEXTURE_3D, name, level, layer});
}

Error query_framebuffer_attachment_parameter(const Context& context, GLenum target, GLenum attachment_name, GLenum name,
                                             Answer& answer) {
    if (const std::optional<Role> role = find_role(target); role && bound_framebuffer(context, *role).name == 0)
        return answer_window_attachment(bound_drawable(context, *role), attachment_name, name, answer);
    AttachmentPoints points;
    if (const Error error = find_points(context, target, attachment_name, points)) return error;
    const Attachment& attachment = points.framebuffer->attachments()[points.first];
    if (attachment != points.framebuffer->attachments()[points.last])
        return {GL_INVALID_OPERATION, "depth and stencil have different attachments"};
    if (!attachment) return answer_empty_attachment(name, answer);
    const bool found =
        answer_attached_object(attachment, name, answer) ||
        answer_attached_format(attachment.storage().format, points.first == kStencilAttachment, name, answer);
    return found ? Error{} : kBadNameError;
}

}  // namespace rastrum::gl
