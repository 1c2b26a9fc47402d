// The window system's framebuffer, and the choice of colour buffers: GL 2.1 §4.2.1.
#include "gl/image/framebuffer/window.h"

#include <algorithm>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/image/private.h"
#include "gl/list/record.h"

namespace rastrum::gl {
namespace {

struct WindowSelection {
    bool front = false, back = false;
};

// Gives nothing for an enum that names no buffer of any window. There are no right or auxiliary buffers.
std::optional<WindowSelection> window_selection(GLenum buffer) {
    switch (buffer) {
        case GL_FRONT:
        case GL_FRONT_LEFT: return WindowSelection{true, false};
        case GL_BACK:
        case GL_BACK_LEFT: return WindowSelection{false, true};
        case GL_LEFT:
        case GL_FRONT_AND_BACK: return WindowSelection{true, true};
        case GL_NONE:
        case GL_RIGHT:
        case GL_FRONT_RIGHT:
        case GL_BACK_RIGHT:
        case GL_AUX0:
        case GL_AUX1:
        case GL_AUX2:
        case GL_AUX3: return WindowSelection{};
        default: return std::nullopt;
    }
}

Error check_color_buffer(const Context& context, Role role, GLenum buffer) {
    const std::optional<WindowSelection> selection = window_selection(buffer);
    const bool is_attachment = buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT31;
    if (buffer == GL_NONE) return {};
    const bool is_es = context.profile.is_es(), is_of_window = is_es ? buffer == GL_BACK : selection.has_value();
    if (!is_of_window && !is_attachment) return {GL_INVALID_ENUM, "mode is not a colour buffer"};
    const Drawable* window = bound_drawable(context, role);
    const bool has_back = is_es || !window || window->visual().double_buffered;
    const bool exists = bound_framebuffer(context, role).name == 0
                            ? selection && (selection->front || (selection->back && has_back))
                            : is_attachment && buffer < GL_COLOR_ATTACHMENT0 + kMaxColorAttachments;
    return require(exists, GL_INVALID_OPERATION, "the framebuffer has no such colour buffer");
}

// ARB_draw_buffers: each output has one buffer, and no two the same.
Error check_one_buffer_each(const ColorSelection& selection) {
    for (const GLenum buffer : selection) {
        if (buffer >= GL_FRONT && buffer <= GL_FRONT_AND_BACK)
            return {GL_INVALID_ENUM, "an entry names several buffers"};
        if (buffer != GL_NONE && std::count(selection.begin(), selection.end(), buffer) > 1)
            return {GL_INVALID_OPERATION, "a buffer is named twice"};
    }
    return {};
}

// ES 3.0 §4.2.1: an output can only go to the attachment of its own number.
Error check_buffers_in_order(const Context& context, GLsizei count, const ColorSelection& selection) {
    const bool is_window = bound_framebuffer(context, Role::draw).name == 0;
    if (is_window) return require(count == 1, GL_INVALID_OPERATION, "the window system's framebuffer takes one buffer");
    for (GLsizei i = 0; i < count; ++i) {
        if (const Error error = check_color_buffer(context, Role::draw, selection[i])) return error;
        if (selection[i] != GL_NONE && selection[i] != GLenum(GL_COLOR_ATTACHMENT0 + i))
            return {GL_INVALID_OPERATION, "entry i must be COLOR_ATTACHMENTi or NONE"};
    }
    return {};
}

bool is_draw_buffer_count(GLsizei count) { return count >= 0 && count <= engine::kMaxColorTargets; }

ColorSelection copy_selection(GLsizei count, const GLenum* buffers) {
    ColorSelection selection{};
    if (buffers && is_draw_buffer_count(count)) std::copy_n(buffers, count, selection.begin());
    return selection;
}

WindowSelection existing_buffers(const Visual& visual, Role role, GLenum buffer) {
    const WindowSelection named = window_selection(buffer).value_or(WindowSelection{});
    // A context that chose the back buffer of a window may move on to a drawable that has only the one.
    if (!visual.double_buffered) return {named.front || named.back, false};
    return {named.front, named.back && (role == Role::draw || !named.front)};
}

}  // namespace

Error choose_color_buffers(Context& context, Role role, const ColorSelection& selection) {
    for (const GLenum buffer : selection)
        if (const Error error = check_color_buffer(context, role, buffer)) return error;
    bound_framebuffer(context, role).select_color_buffers(role, selection);
    return {};
}

Error apply_read_buffer(Context& context, GLenum buffer) { return choose_color_buffers(context, Role::read, {buffer}); }
Error apply_draw_buffer(Context& context, GLenum buffer) { return choose_color_buffers(context, Role::draw, {buffer}); }

Error apply_draw_buffers(Context& context, GLsizei count, const GLenum* buffers) {
    if (!is_draw_buffer_count(count)) return {GL_INVALID_VALUE, "the count is out of range"};
    const ColorSelection selection = copy_selection(count, buffers);
    if (const Error error = context.profile.is_es() ? check_buffers_in_order(context, count, selection)
                                                    : check_one_buffer_each(selection))
        return error;
    return choose_color_buffers(context, Role::draw, selection);
}

void compile_draw_buffers(Context& context, GLsizei count, const GLenum* buffers) {
    record(context, [count, copy = copy_selection(count, buffers)](Context& caller) {
        check(caller, apply_draw_buffers(caller, count, copy.data()));
    });
}

Format window_color_format(const Context& context, const Visual& visual) {
    Format format = visual.color;
    if (visual.srgb && !(visual.srgb_needs_switch && context.profile.is_es())) format.type = ChannelType::srgb;
    return format;
}

Buffers window_buffers(const Context& context, Drawable& drawable, Role role, const ColorSelection& selection) {
    const Visual& visual = drawable.visual();
    const int stencil_bits = visual.stencil ? formats::kStencil8.channels[0].bits : 0;
    Buffers buffers{GL_FRAMEBUFFER_COMPLETE,
                    {drawable.bounds(), visual.samples, window_color_format(context, visual), visual.depth,
                     stencil_bits, visual.color.type == ChannelType::floating}};
    auto& colors = buffers.surfaces.colors;
    const auto add_color = [&](size_t output, ColorBuffer which) {
        const engine::Surface surface{.image = drawable.color(which),
                                      .holds_srgb = buffers.info.color.type == ChannelType::srgb};
        // A pbuffer may have one image for both.
        if (std::find(colors.begin(), colors.end(), surface) == colors.end()) colors[output] = surface;
    };
    for (size_t output = 0; output < selection.size(); ++output) {
        const auto [front, back] = existing_buffers(visual, role, selection[output]);
        if (front) add_color(output, ColorBuffer::front);
        if (back) add_color(front ? 1 : output, ColorBuffer::back);  // Only glDrawBuffer can select both.
        buffers.includes_front |= front;
        buffers.info.first_is_doubled |= front && back;
    }
    buffers.surfaces.depth = {drawable.depth()};
    buffers.surfaces.stencil = {drawable.stencil()};
    return buffers;
}

void attach_drawables(Context& context, std::shared_ptr<Drawable> draw, std::shared_ptr<Drawable> read) {
    ImageState::Private& own = *context.images.own;
    Framebuffer& framebuffer = *context.images.window_framebuffer;
    if (draw && !std::exchange(own.has_chosen_window_buffers, true)) {
        const GLenum buffer = draw->visual().double_buffered || context.profile.is_es() ? GL_BACK : GL_FRONT;
        for (const Role role : {Role::draw, Role::read}) framebuffer.select_color_buffers(role, {buffer});
    }
    framebuffer.forget_buffers();

    own.renderer_has_framebuffer = false;
    context.renderer().set_framebuffer({});
    own.drawables = {std::move(draw), std::move(read)};
}

void update_drawable_sizes(Context& context) {
    const auto& [draw, read] = context.images.own->drawables;
    // Asking costs a round trip to the X server, and a viewport that fits the window is no sign of a resize.
    const auto [x, y, width, height] = context.viewport.box;
    if (draw && draw->bounds() != Rect::from_size(x, y, width, height)) draw->update_size(context.renderer());
    if (read && read != draw) read->update_size(context.renderer());
}

void present_front_buffer(Context& context) {
    ImageState::Private& own = *context.images.own;
    const auto& window = own.drawables[int(Role::draw)];
    if (window && std::exchange(own.front_buffer_changed, false)) window->present_front(context.renderer());
}

}  // namespace rastrum::gl
