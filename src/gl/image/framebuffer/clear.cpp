// glClear, its values, and glClearBuffer: GL 3.3 §4.2.3.
#include <algorithm>
#include <bit>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/draw/render_mode.h"
#include "gl/image/framebuffer/accumulation.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"
#include "gl/list/record.h"

namespace rastrum::gl {
namespace {

constexpr uint8_t kAllDrawBuffers = 0xff;
constexpr Error kBadClearBuffer{GL_INVALID_ENUM, "buffer cannot be cleared with values of this type"};

// What is absent stays as it is.
struct ClearRequest {
    uint8_t draw_buffers = 0;  // A bit for each.
    Vec4 color{};              // Or the bits of integers.
    std::optional<float> depth;
    std::optional<GLint> stencil;
};

engine::Clear masked_clear(const Context& context, const Buffers& buffers, const ClearRequest& request) {
    engine::Clear clear{.scissor = context.scissor(),
                        .color = request.color,
                        .converts_srgb = context.enabled[Capability::framebuffer_srgb]};
    for (int i = 0; i < kMaxColorAttachments; ++i)
        if (request.draw_buffers >> i & 1) clear.color_masks[i] = context.color.write_masks[i];
    if (buffers.info.first_is_doubled) clear.color_masks[1] = clear.color_masks[0];
    if (context.depth.write_mask) clear.depth = request.depth;
    if (request.stencil) {
        clear.stencil = uint8_t(*request.stencil);
        clear.stencil_mask = uint8_t(context.stencil.sides[0].write_mask);
    }
    return clear;
}

// Drawing reaches only the layers that all attachments have, but a clear reaches every layer of each.
void clear_attachments_apart(Context& context, const engine::Framebuffer& all, engine::Clear clear) {
    context.images.own->renderer_has_framebuffer = false;
    clear.scissor = drawing_area(context);
    const auto clear_alone = [&](auto place) {
        const engine::Surface& surface = place(all);
        if (!surface) return;
        engine::Framebuffer alone{.layers = surface.faces ? int(surface.faces->size()) : surface.image->layers()};
        place(alone) = surface;
        context.renderer().set_framebuffer(alone);
        context.renderer().clear(clear);
    };
    for (int i = 0; i < kMaxColorAttachments; ++i) clear_alone([i](auto& each) -> auto& { return each.colors[i]; });
    clear_alone([](auto& each) -> auto& { return each.depth; });
    clear_alone([](auto& each) -> auto& { return each.stencil; });
}

Error clear_buffers(Context& context, const ClearRequest& request) {
    if (!apply_draw_framebuffer(context)) return kIncompleteFramebuffer;
    if (!changes_pixels(context)) return {};
    const Buffers& buffers = bound_buffers(context, Role::draw);
    const engine::Clear clear = masked_clear(context, buffers, request);
    if (buffers.has_uneven_layers)
        clear_attachments_apart(context, buffers.surfaces, clear);
    else
        context.renderer().clear(clear);
    return {};
}

// The values of glClearBuffer, of which only a colour has four.
template <class T>
std::array<T, 4> copy_clear_values(GLenum buffer, const T* values) {
    std::array<T, 4> copy{};
    const int count = buffer == GL_COLOR ? 4 : buffer == GL_DEPTH || buffer == GL_STENCIL ? 1 : 0;
    if (values) std::copy_n(values, count, copy.begin());
    return copy;
}

template <class T>
Error clear_color_buffer(Context& context, GLint index, const T* values) {
    if (index < 0 || index >= kMaxColorAttachments) return {GL_INVALID_VALUE, "drawbuffer is out of range"};
    return clear_buffers(context, {uint8_t(1 << index), std::bit_cast<Vec4>(copy_clear_values(GL_COLOR, values))});
}

Error clear_depth_stencil(Context& context, GLint index, std::optional<float> depth, std::optional<GLint> stencil) {
    if (index != 0) return {GL_INVALID_VALUE, "drawbuffer must be 0 for depth and stencil"};
    return clear_buffers(context, {.depth = depth, .stencil = stencil});
}

template <class T>
void record_clear_buffer(Context& context, Error (*apply)(Context&, GLenum, GLint, const T*), GLenum buffer,
                         GLint index, const T* values) {
    record(context, [=, copy = copy_clear_values(buffer, values)](Context& caller) {
        check(caller, apply(caller, buffer, index, copy.data()));
    });
}

}  // namespace

Error apply_clear(Context& context, GLbitfield mask) {
    const GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                             (context.profile.is_compatibility() ? GL_ACCUM_BUFFER_BIT : 0);
    if (mask & ~known) return {GL_INVALID_VALUE, "mask has an unknown bit"};
    const ClearValues& values = context.images.clear;
    ClearRequest request{.color = values.color};
    if (mask & GL_COLOR_BUFFER_BIT) request.draw_buffers = kAllDrawBuffers;
    if (mask & GL_DEPTH_BUFFER_BIT) request.depth = float(values.depth);
    if (mask & GL_STENCIL_BUFFER_BIT) request.stencil = values.stencil;
    if (const Error error = clear_buffers(context, request)) return error;
    if ((mask & GL_ACCUM_BUFFER_BIT) && changes_pixels(context)) clear_accumulation_buffer(context);
    return {};
}

// Each buffer clamps it to its own range.
void apply_clear_color(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) noexcept {
    context.images.clear.color = {red, green, blue, alpha};
}

void apply_clear_color_ii_ext(Context& context, GLint red, GLint green, GLint blue, GLint alpha) noexcept {
    context.images.clear.color = std::bit_cast<Vec4>(std::array{red, green, blue, alpha});
}

void apply_clear_color_iui_ext(Context& context, GLuint red, GLuint green, GLuint blue, GLuint alpha) noexcept {
    context.images.clear.color = std::bit_cast<Vec4>(std::array{red, green, blue, alpha});
}

void apply_clear_depth(Context& context, GLdouble depth) { context.images.clear.depth = saturate(depth); }

void apply_clear_stencil(Context& context, GLint stencil) noexcept { context.images.clear.stencil = stencil; }

Error apply_clear_bufferfv(Context& context, GLenum buffer, GLint index, const GLfloat* values) {
    if (buffer == GL_COLOR) return clear_color_buffer(context, index, values);
    if (buffer != GL_DEPTH) return kBadClearBuffer;
    return clear_depth_stencil(context, index, saturate(copy_clear_values(buffer, values)[0]), std::nullopt);
}

Error apply_clear_bufferiv(Context& context, GLenum buffer, GLint index, const GLint* values) {
    if (buffer == GL_COLOR) return clear_color_buffer(context, index, values);
    if (buffer != GL_STENCIL) return kBadClearBuffer;
    return clear_depth_stencil(context, index, std::nullopt, copy_clear_values(buffer, values)[0]);
}

Error apply_clear_bufferuiv(Context& context, GLenum buffer, GLint index, const GLuint* values) {
    return buffer == GL_COLOR ? clear_color_buffer(context, index, values) : kBadClearBuffer;
}

Error apply_clear_bufferfi(Context& context, GLenum buffer, GLint index, GLfloat depth, GLint stencil) {
    return buffer == GL_DEPTH_STENCIL ? clear_depth_stencil(context, index, saturate(depth), stencil) : kBadClearBuffer;
}

void compile_clear_bufferfv(Context& context, GLenum buffer, GLint index, const GLfloat* values) {
    record_clear_buffer(context, apply_clear_bufferfv, buffer, index, values);
}

void compile_clear_bufferiv(Context& context, GLenum buffer, GLint index, const GLint* values) {
    record_clear_buffer(context, apply_clear_bufferiv, buffer, index, values);
}

void compile_clear_bufferuiv(Context& context, GLenum buffer, GLint index, const GLuint* values) {
    record_clear_buffer(context, apply_clear_bufferuiv, buffer, index, values);
}

}  // namespace rastrum::gl
