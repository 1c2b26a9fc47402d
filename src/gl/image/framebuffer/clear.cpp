// glClear and its values: GL 2.1 §4.2.3.
#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/draw/render_mode.h"
#include "gl/image/framebuffer/accumulation.h"
#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

Error apply_clear(Context& context, GLbitfield mask) {
    constexpr GLbitfield kRenderedBuffers = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    if (mask & ~(kRenderedBuffers | GL_ACCUM_BUFFER_BIT)) return {GL_INVALID_VALUE, "mask has an unknown bit"};
    if (!apply_draw_framebuffer(context)) return kIncompleteFramebuffer;
    if (context.render_mode->mode != GL_RENDER) return {};

    const ClearValues& values = context.images.clear;
    engine::Clear clear{.scissor = context.scissor(), .color = values.color, .stencil = uint8_t(values.stencil)};
    if (mask & GL_COLOR_BUFFER_BIT) clear.color_masks = context.color.write_masks;
    if ((mask & GL_DEPTH_BUFFER_BIT) && context.depth.write_mask) clear.depth = float(values.depth);
    if (mask & GL_STENCIL_BUFFER_BIT) clear.stencil_mask = uint8_t(context.stencil.sides[0].write_mask);
    if (mask & kRenderedBuffers) context.renderer().clear(clear);
    if (mask & GL_ACCUM_BUFFER_BIT) clear_accumulation_buffer(context);
    return {};
}

void apply_clear_color(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    context.images.clear.color = saturate(Vec4{red, green, blue, alpha});
}

void apply_clear_depth(Context& context, GLdouble depth) { context.images.clear.depth = saturate(depth); }

void apply_clear_stencil(Context& context, GLint stencil) noexcept { context.images.clear.stencil = stencil; }

}  // namespace rastrum::gl
