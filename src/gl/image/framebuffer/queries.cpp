// What can be asked about framebuffers: GL 3.3 §6.1.13 and §3.3.1, and their share of glGet.
#include <algorithm>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/embedding.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/framebuffer/window.h"
#include "gl/image/texture/object.h"
#include "stages/sample_positions.h"

namespace rastrum::gl {
namespace {

bool answer_attached_format(const Profile& profile, const InternalFormat* format, bool as_stencil, GLenum name,
                            Answer& answer) {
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
        case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING:
            return answer.set(has_color && format->storage.type == ChannelType::srgb ? GL_SRGB : GL_LINEAR);
        case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
            if (!format) return answer.set(GL_NONE);
            if (as_stencil) return answer.set(profile.is_compatibility() ? GL_INDEX : GL_UNSIGNED_INT);
            return answer.set(component_type(format->storage));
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
        case GL_FRAMEBUFFER_ATTACHMENT_LAYERED: return texture && answer.set(attachment.layered);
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
std::optional<InternalFormat> window_attachment_format(const Context& context, const Visual& visual,
                                                       GLenum attachment) {
    switch (attachment) {
        case GL_FRONT_LEFT: return InternalFormat{GL_NONE, BaseFormat::rgba, window_color_format(context, visual)};
        case GL_BACK_LEFT:
            return InternalFormat{GL_NONE, BaseFormat::rgba,
                                  visual.double_buffered ? window_color_format(context, visual) : Format{}};
        case GL_FRONT_RIGHT:
        case GL_BACK_RIGHT: return InternalFormat{};
        case GL_DEPTH: return InternalFormat{GL_NONE, BaseFormat::depth, visual.depth};
        case GL_STENCIL:
            return InternalFormat{GL_NONE, BaseFormat::stencil, visual.stencil ? formats::kStencil8 : Format{}};
        default: return std::nullopt;
    }
}

// OpenGL ES calls its one colour buffer the back, whichever it is.
GLenum desktop_attachment(const Visual& visual, GLenum es_attachment) {
    if (es_attachment == GL_BACK) return visual.double_buffered ? GL_BACK_LEFT : GL_FRONT_LEFT;
    return es_attachment == GL_DEPTH || es_attachment == GL_STENCIL ? es_attachment : GL_NONE;
}

Error answer_window_attachment(const Context& context, Role role, GLenum attachment, GLenum name, Answer& answer) {
    const Drawable* window = bound_drawable(context, role);
    const Visual visual = window ? window->visual() : Visual{};
    const std::optional<InternalFormat> format = window_attachment_format(
        context, visual, context.profile.is_es() ? desktop_attachment(visual, attachment) : attachment);
    if (!format) return kBadWindowAttachment;
    if (format->storage.bytes == 0) return answer_empty_attachment(name, answer);
    const bool found = name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE
                           ? answer.set(GL_FRAMEBUFFER_DEFAULT)
                           : answer_attached_format(context.profile, &*format, attachment == GL_STENCIL, name, answer);
    return found ? Error{} : kBadNameError;
}

bool answer_clear_value(Context& context, GLenum name, Answer& answer) {
    const ClearValues& clear = context.images.clear;
    switch (name) {
        case GL_COLOR_CLEAR_VALUE:
            return answer.set_normalized(queried_fragment_constant(context, context.images.clear.color));
        case GL_ACCUM_CLEAR_VALUE: return answer.set_normalized(clear.accumulation);
        case GL_DEPTH_CLEAR_VALUE: return answer.set_normalized(clear.depth);
        case GL_STENCIL_CLEAR_VALUE: return answer.set(clear.stencil);
        default: return false;
    }
}

bool answer_framebuffer_property(Context& context, GLenum name, Answer& answer) {
    const auto info = [&] { return bound_buffers(context, Role::draw).info; };
    const Drawable* window = bound_drawable(context, Role::draw);
    switch (name) {
        case GL_RED_BITS:
        case GL_GREEN_BITS:
        case GL_BLUE_BITS:
        case GL_ALPHA_BITS: return answer.set(without_aliases(info().color).channels[name - GL_RED_BITS].bits);
        case GL_DEPTH_BITS: return answer.set(info().depth.channels[0].bits);
        case GL_STENCIL_BITS: return answer.set(info().stencil_bits);
        case GL_SAMPLE_BUFFERS: return answer.set(info().samples > 1);
        case GL_SAMPLES: return answer.set(reported_samples(info().samples));
        case GL_ACCUM_RED_BITS:
        case GL_ACCUM_GREEN_BITS:
        case GL_ACCUM_BLUE_BITS:
        case GL_ACCUM_ALPHA_BITS: return answer.set(window && window->visual().accumulation ? kAccumulationBits : 0);
        case GL_DOUBLEBUFFER: return answer.set(window && window->visual().double_buffered);
        case GL_RGBA_MODE: return answer.set(true);
        case GL_INDEX_MODE:
        case GL_INDEX_BITS:
        case GL_STEREO:
        case GL_AUX_BUFFERS: return answer.set(0);
        default: return false;
    }
}

std::array<bool, 4> signed_components(const Format& format) {
    constexpr int kSmallestSignedFloat = 16;
    std::array<bool, 4> result{};
    std::transform(format.channels.begin(), format.channels.end(), result.begin(), [&](Channel channel) {
        if (format.type == ChannelType::floating) return channel.bits >= kSmallestSignedFloat;
        return channel.bits != 0 && (format.type == ChannelType::snorm || format.type == ChannelType::sint);
    });
    return result;
}

bool has_integer_color(const Attachments& attachments) {
    return std::any_of(attachments.begin(), attachments.begin() + kMaxColorAttachments, [](const Attachment& each) {
        return each && each.storage().format && each.storage().format->is_integer();
    });
}

bool answer_color_buffer_kind(Context& context, GLenum name, Answer& answer) {
    const auto info = [&] { return bound_buffers(context, Role::draw).info; };
    switch (name) {
        case GL_RGBA_FLOAT_MODE_ARB: return answer.set(info().has_float_color);
        case GL_RGBA_INTEGER_MODE_EXT:
            return answer.set(has_integer_color(bound_framebuffer(context, Role::draw).attachments()));
        case GL_FRAMEBUFFER_SRGB_CAPABLE_EXT: return answer.set(info().color.type == ChannelType::srgb);
        case GL_RGBA_SIGNED_COMPONENTS_EXT:
            return answer.set(
                signed_components(bound_buffers(context, Role::draw).surfaces.colors[0] ? info().color : Format{}));
        default: return false;
    }
}

bool answer_sample_limit(GLenum name, Answer& answer) {
    switch (name) {
        case GL_MAX_SAMPLES:
        case GL_MAX_COLOR_TEXTURE_SAMPLES:
        case GL_MAX_DEPTH_TEXTURE_SAMPLES:
        case GL_MAX_INTEGER_SAMPLES: return answer.set(engine::kMaxSamples);
        default: return false;
    }
}

}  // namespace

bool answer_framebuffer_state(Context& context, GLenum name, Answer& answer) {
    return answer_clear_value(context, name, answer) || answer_framebuffer_property(context, name, answer) ||
           answer_color_buffer_kind(context, name, answer) || answer_sample_limit(name, answer);
}

Error query_multisample(Context& context, GLenum name, GLuint index, Answer& answer) {
    if (name != GL_SAMPLE_POSITION) return kBadNameError;
    const int samples = bound_buffers(context, Role::draw).info.samples;
    if (index >= GLuint(reported_samples(samples))) return {GL_INVALID_VALUE, "the framebuffer has no such sample"};
    const auto [x, y] = stages::sample_position(samples, int(index));
    answer.set(double(x) / stages::kSubpixels, double(y) / stages::kSubpixels);
    return {};
}

Error query_framebuffer_attachment_parameter(const Context& context, GLenum target, GLenum attachment_name, GLenum name,
                                             Answer& answer) {
    if (const std::optional<Role> role = find_role(target); role && bound_framebuffer(context, *role).name == 0)
        return answer_window_attachment(context, *role, attachment_name, name, answer);
    AttachmentPoints points;
    if (const Error error = find_points(context, target, attachment_name, points)) return error;
    const Attachment& attachment = points.framebuffer->attachments()[points.first];
    if (attachment != points.framebuffer->attachments()[points.last])
        return {GL_INVALID_OPERATION, "depth and stencil have different attachments"};
    if (points.first != points.last && name == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
        return {GL_INVALID_OPERATION, "depth and stencil have different component types"};
    if (!attachment) return answer_empty_attachment(name, answer);
    const bool found = answer_attached_object(attachment, name, answer) ||
                       answer_attached_format(context.profile, attachment.storage().format,
                                              points.first == kStencilAttachment, name, answer);
    return found ? Error{} : kBadNameError;
}

}  // namespace rastrum::gl
