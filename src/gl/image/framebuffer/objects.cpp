// The commands of framebuffer objects: GL 3.3 §4.4.1 and §4.4.2, and ARB_invalidate_subdata.
#include "gl/context.h"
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

void attach_at(const AttachmentPoints& points, const Attachment& attachment) {
    for (int point = points.first; point <= points.last; ++point) points.framebuffer->attach(point, attachment);
}

bool has_layers(TextureTarget target) { return target == TextureTarget::texture_3d || traits(target).is_array(); }

// Each select_ function completes the attachment of a texture, in the way of one command.
Error select_layer(GLint layer, Attachment& attachment) {
    const TextureTarget target = attachment.texture->target;
    if (!has_layers(target)) return {GL_INVALID_OPERATION, "the texture is neither 3D nor an array"};
    attachment.layer = layer;
    const int limit = traits(target).is_array() ? kMaxArrayLayers : traits(target).max_size;
    return require(layer >= 0 && layer < limit, GL_INVALID_VALUE, "the layer is out of range");
}

Error select_image(const Profile& profile, int dimensions, GLenum target_name, GLint layer, Attachment& attachment) {
    const std::optional<ImageTarget> target = find_image_target(profile, target_name);
    if (!target && (profile.is_es() || !find_texture_target(target_name))) return kBadTextureTarget;
    if (!target || target->proxy || target->target != attachment.texture->target ||
        target->target == TextureTarget::buffer || traits(target->target).is_array() ||
        traits(target->target).dimensions != dimensions)
        return {GL_INVALID_OPERATION, "textarget does not fit the texture and the command"};
    attachment.face = target->face;
    return dimensions == 3 ? select_layer(layer, attachment) : Error{};
}

Error select_all_layers(Attachment& attachment) {
    const TextureTarget target = attachment.texture->target;
    attachment.layered = has_layers(target) || target == TextureTarget::cube_map;
    return require(target != TextureTarget::buffer, GL_INVALID_OPERATION, "a buffer texture cannot be rendered to");
}

Error attach_texture(Context& context, GLenum target, GLenum point, GLuint name, GLint level,
                     FunctionRef<Error(Attachment&)> select, GLenum code_for_bad_name = GL_INVALID_OPERATION) {
    AttachmentPoints points;
    if (const Error error = find_points(context, target, point, points)) return error;
    Attachment attachment;
    if (name != 0) {
        attachment = {.texture = context.images.shared->textures.find(name), .level = level};
        if (!attachment.texture) return {code_for_bad_name, "texture is not the name of a texture"};
        if (const Error error = select(attachment)) return error;
        if (const Error error = check_level(attachment.texture->target, level)) return error;
    }
    attach_at(points, attachment);
    return {};
}

Error check_invalidated_window_buffer(const Profile& profile, GLenum buffer) {
    const bool is_common = buffer == GL_COLOR || buffer == GL_DEPTH || buffer == GL_STENCIL;
    const bool is_stereo = buffer >= GL_FRONT_LEFT && buffer <= GL_BACK_RIGHT;
    const bool is_legacy = buffer == GL_ACCUM || (buffer >= GL_AUX0 && buffer <= GL_AUX3);
    return is_common || (is_stereo && profile.is_desktop()) || (is_legacy && profile.is_compatibility())
               ? Error{}
               : kBadWindowAttachment;
}

}  // namespace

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
    if (name != 0 && context.profile.is_core() && !images.own->framebuffers.contains(name))
        return {GL_INVALID_OPERATION, "the name did not come from glGenFramebuffers"};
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
    attach_at(points, {renderbuffer});
    return {};
}

Error apply_framebuffer_texture_1d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level) {
    return attach_texture(context, target, attachment, name, level,
                          [&](Attachment& each) { return select_image(context.profile, 1, texture_target, 0, each); });
}

Error apply_framebuffer_texture_2d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level) {
    return attach_texture(context, target, attachment, name, level,
                          [&](Attachment& each) { return select_image(context.profile, 2, texture_target, 0, each); });
}

Error apply_framebuffer_texture_3d(Context& context, GLenum target, GLenum attachment, GLenum texture_target,
                                   GLuint name, GLint level, GLint layer) {
    return attach_texture(context, target, attachment, name, level, [&](Attachment& each) {
        return select_image(context.profile, 3, texture_target, layer, each);
    });
}

Error apply_framebuffer_texture_layer(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level,
                                      GLint layer) {
    return attach_texture(context, target, attachment, name, level,
                          [&](Attachment& each) { return select_layer(layer, each); });
}

Error apply_framebuffer_texture(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level) {
    return attach_texture(
        context, target, attachment, name, level, [](Attachment& each) { return select_all_layers(each); },
        GL_INVALID_VALUE);
}

// Keeping the pixels is one of the outcomes allowed, and the only one that gives the same bytes every time.
Error apply_invalidate_sub_framebuffer(Context& context, GLenum target, GLsizei count, const GLenum* attachments,
                                       GLint /*x*/, GLint /*y*/, GLsizei width, GLsizei height) {
    const std::optional<Role> role = find_role(target);
    if (!role) return kBadFramebufferTarget;
    if (count < 0) return kNegativeCountError;
    if (width < 0 || height < 0) return {GL_INVALID_VALUE, "the size is negative"};
    const bool is_window = bound_framebuffer(context, *role).name == 0;
    for (GLsizei i = 0; attachments && i < count; ++i) {
        AttachmentPoints points;
        if (const Error error = is_window ? check_invalidated_window_buffer(context.profile, attachments[i])
                                          : find_points(context, target, attachments[i], points))
            return error;
    }
    return {};
}

Error apply_invalidate_framebuffer(Context& context, GLenum target, GLsizei count, const GLenum* attachments) {
    return apply_invalidate_sub_framebuffer(context, target, count, attachments, 0, 0, 0, 0);
}

Error apply_discard_framebuffer_ext(Context& context, GLenum target, GLsizei count, const GLenum* attachments) {
    if (target != GL_FRAMEBUFFER) return kBadFramebufferTarget;
    return apply_invalidate_framebuffer(context, target, count, attachments);
}

}  // namespace rastrum::gl
