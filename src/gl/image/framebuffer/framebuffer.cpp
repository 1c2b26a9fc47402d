#include "gl/image/framebuffer/framebuffer.h"

#include <algorithm>
#include <limits>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/image/framebuffer/window.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {
namespace {

bool format_suits_point(const InternalFormat& format, int point) {
    if (point == kDepthAttachment) return format.has_depth();
    return point == kStencilAttachment ? format.has_stencil() : format.has_color();
}

bool is_whole_cube(const Attachment& attachment) {
    return attachment.layered && attachment.texture->target == TextureTarget::cube_map;
}

bool has_like_faces(const TextureObject& cube, int level) {
    const Storage& first = cube.image(0, level);
    for (int face = 1; face < traits(cube.target).faces; ++face)
        if (!cube.image(face, level).has_shape(*first.format, first.size, 1)) return false;
    return true;
}

GLenum attachment_status(const Profile& profile, const Attachment& attachment, int point) {
    const Storage& storage = attachment.storage();
    if (!storage.format || storage.size.empty() || attachment.layer >= storage.size.depth ||
        !format_suits_point(*storage.format, point) || !storage.format->is_renderable(profile) ||
        (is_whole_cube(attachment) && !has_like_faces(*attachment.texture, attachment.level)))
        return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    const bool has_border =
        attachment.texture && attachment.texture->image(attachment.face, attachment.level).border != 0;
    return has_border ? GL_FRAMEBUFFER_UNSUPPORTED : GL_FRAMEBUFFER_COMPLETE;
}

bool has_fixed_sample_locations(const Attachment& attachment) {
    return !attachment.texture || attachment.texture->image(attachment.face, attachment.level).fixed_sample_locations;
}

GLenum status_of_pair(const Attachment& a, const Attachment& b, bool are_colors) {
    if (a.storage().samples != b.storage().samples || has_fixed_sample_locations(a) != has_fixed_sample_locations(b))
        return GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
    if (a.layered != b.layered || (a.layered && are_colors && a.texture->target != b.texture->target))
        return GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS;
    return GL_FRAMEBUFFER_COMPLETE;
}

// GL 3.3 §4.4.4 and ES 3.0 §4.4.4. As since OpenGL 4.1, and in the drivers that programs are written on, a draw or read
// buffer may name an empty attachment.
GLenum framebuffer_status(const Profile& profile, const Attachments& attachments) {
    const Attachment* first = nullptr;
    for (int point = 0; point < int(attachments.size()); ++point) {
        const Attachment& attachment = attachments[point];
        if (!attachment) continue;
        GLenum status = attachment_status(profile, attachment, point);
        if (!first) first = &attachment;
        if (status == GL_FRAMEBUFFER_COMPLETE)
            status = status_of_pair(*first, attachment, point < kMaxColorAttachments);
        if (status != GL_FRAMEBUFFER_COMPLETE) return status;
    }
    if (!first) return GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
    const Attachment &depth = attachments[kDepthAttachment], &stencil = attachments[kStencilAttachment];
    return profile.is_es3() && depth && stencil && depth != stencil ? GL_FRAMEBUFFER_UNSUPPORTED
                                                                    : GL_FRAMEBUFFER_COMPLETE;
}

FramebufferInfo describe_attachments(const Attachments& attachments) {
    FramebufferInfo info{{0, 0, engine::kMaxImageSize, engine::kMaxImageSize}};
    for (int point = 0; point < int(attachments.size()); ++point) {
        if (!attachments[point]) continue;
        const Storage& storage = attachments[point].storage();
        info.bounds = intersect(info.bounds, {0, 0, storage.size.width, storage.size.height});
        info.samples = storage.samples;
        if (point < kMaxColorAttachments && info.color.bytes == 0) info.color = storage.format->storage;
        if (point < kMaxColorAttachments) info.has_float_color |= storage.format->storage.type == ChannelType::floating;
        if (point == kDepthAttachment) info.depth = storage.format->storage;
        if (point == kStencilAttachment) info.stencil_bits = component_bits(storage.format, Component::stencil);
    }
    return info;
}

engine::Surface attached_surface(const Attachments& attachments, int point) {
    const Attachment& attachment = attachments[point];
    if (!attachment) return {};
    const auto plane = point == kStencilAttachment ? &Storage::stencil : &Storage::values;
    engine::Surface surface{attachment.storage().*plane, attachment.layer};
    if (is_whole_cube(attachment)) {
        auto faces = std::make_shared<std::remove_cvref_t<decltype(*surface.faces)>>();
        for (size_t face = 0; face < faces->size(); ++face)
            (*faces)[face] = attachment.texture->image(int(face), attachment.level).*plane;
        surface.faces = std::move(faces);
    }
    return surface;
}

void count_layers(const Attachments& attachments, Buffers& buffers) {
    int fewest = std::numeric_limits<int>::max(), most = 0;
    for (const Attachment& attachment : attachments) {
        if (!attachment.layered) continue;
        const int layers = attachment.storage().size.depth * traits(attachment.texture->target).faces;
        fewest = std::min(fewest, layers);
        most = std::max(most, layers);
    }
    if (most != 0) buffers.surfaces.layers = fewest;
    buffers.has_uneven_layers = fewest < most;
}

Buffers object_buffers(const Profile& profile, const Attachments& attachments, const ColorSelection& selection) {
    Buffers buffers{framebuffer_status(profile, attachments)};
    if (!buffers.complete()) return buffers;
    buffers.info = describe_attachments(attachments);
    buffers.surfaces.depth = attached_surface(attachments, kDepthAttachment);
    buffers.surfaces.stencil = attached_surface(attachments, kStencilAttachment);
    count_layers(attachments, buffers);
    auto& colors = buffers.surfaces.colors;
    for (size_t i = 0; i < selection.size(); ++i)
        if (selection[i] != GL_NONE)
            colors[i] = attached_surface(attachments, int(selection[i] - GL_COLOR_ATTACHMENT0));
    if (colors[0]) buffers.info.color = colors[0].image->format();
    return buffers;
}

}  // namespace

const Storage& Attachment::storage() const {
    if (texture) return texture->image(face, level);
    return renderbuffer->storage;
}

Framebuffer::Framebuffer(GLuint framebuffer_name) : name(framebuffer_name) {
    if (name != 0) color_buffers_.fill({GL_COLOR_ATTACHMENT0});
}

void Framebuffer::attach(int point, const Attachment& attachment) {
    if (attachments_[point] == attachment) return;
    attachments_[point] = attachment;
    forget_buffers();
}

void Framebuffer::select_color_buffers(Role role, const ColorSelection& selection) {
    if (std::exchange(color_buffers_[int(role)], selection) != selection) caches_[int(role)].generation.reset();
}

const Buffers& Framebuffer::buffers(Context& context, Role role) {
    Drawable* window = name == 0 ? context.images.own->drawables[int(role)].get() : nullptr;
    const unsigned generation = window ? window->generation() : context.images.shared->generation.load();
    Cache& cache = caches_[int(role)];
    if (cache.generation == generation) return cache.buffers;

    if (name != 0)
        cache.buffers = object_buffers(context.profile, attachments_, color_buffers(role));
    else
        cache.buffers = window ? window_buffers(context, *window, role, color_buffers(role)) : Buffers{};
    cache.generation = generation;
    context.images.own->renderer_has_framebuffer = false;
    return cache.buffers;
}

std::optional<Role> find_role(GLenum target) {
    if (target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER) return Role::draw;
    return target == GL_READ_FRAMEBUFFER ? std::optional(Role::read) : std::nullopt;
}

Framebuffer& bound_framebuffer(const Context& context, Role role) {
    return role == Role::draw ? *context.images.draw_framebuffer : *context.images.read_framebuffer;
}

const Buffers& bound_buffers(Context& context, Role role) {
    return bound_framebuffer(context, role).buffers(context, role);
}

Drawable* bound_drawable(const Context& context, Role role) {
    return bound_framebuffer(context, role).name == 0 ? context.images.own->drawables[int(role)].get() : nullptr;
}

Rect drawing_area(Context& context) {
    const Rect& bounds = bound_buffers(context, Role::draw).info.bounds;
    return intersect(bounds, context.scissor().value_or(bounds));
}

const FramebufferInfo* apply_draw_framebuffer(Context& context) {
    ImageState::Private& own = *context.images.own;
    const Buffers& buffers = bound_buffers(context, Role::draw);
    if (!buffers.complete()) return nullptr;
    own.front_buffer_changed |= buffers.includes_front;
    if (!own.renderer_has_framebuffer) {
        context.renderer().set_framebuffer(buffers.surfaces);
        context.dirty.assign(own.applied_info, buffers.info, Dirty::framebuffer);
        own.renderer_has_framebuffer = true;
    }
    return &own.applied_info;
}

void detach_from_bound_framebuffers(Context& context, FunctionRef<bool(const Attachment&)> matches) {
    for (const Role role : {Role::draw, Role::read}) {
        Framebuffer& framebuffer = bound_framebuffer(context, role);
        for (int point = 0; point < int(framebuffer.attachments().size()); ++point)
            if (matches(framebuffer.attachments()[point])) framebuffer.attach(point, {});
    }
}

}  // namespace rastrum::gl
