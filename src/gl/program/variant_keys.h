// The state that shapes the application's shaders.
#pragma once

#include "gl/fixed/pixel_rectangle.h"
#include "gl/program/stage.h"

namespace rastrum::gl {

// For vertex and geometry shaders.
VariantKey vertex_variant_key(const Context& context, const FramebufferInfo& framebuffer);
// `after_shader` says that the application's own code makes the vertices. `rectangle` is null for primitives.
VariantKey fragment_variant_key(const Context& context, const FramebufferInfo& framebuffer, bool after_shader,
                                const PixelRectangle* rectangle);

}  // namespace rastrum::gl
