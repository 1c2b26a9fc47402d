#include "gl/draw/color_clamp.h"

#include "gl/draw/pipeline.h"
#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

Vec4 fragment_constant(const Context& context, const Vec4& color) {
    return clamps_fragment_color(context, context.pipeline->framebuffer()) ? saturate(color) : color;
}

Vec4 queried_fragment_constant(Context& context, const Vec4& color) {
    return clamps_fragment_color(context, bound_buffers(context, Role::draw).info) ? saturate(color) : color;
}

}  // namespace rastrum::gl
