// Whether colours are clamped to the range 0 to 1 on their way to a framebuffer. GL 3.3 compatibility profile §2.13.6
#pragma once

#include "gl/context.h"

namespace rastrum::gl {

inline bool clamps_vertex_color(const Context& context, const FramebufferInfo& framebuffer) {
    return clamps_color(context.lighting.clamp_vertex, framebuffer.has_float_color);
}

inline bool clamps_fragment_color(const Context& context, const FramebufferInfo& framebuffer) {
    return context.profile.has_fixed_function() &&
           clamps_color(context.color.clamp_fragment, framebuffer.has_float_color);
}

// A constant that fragments meet, such as the fog colour, as the last draw's framebuffer makes it.
Vec4 fragment_constant(const Context& context, const Vec4& color);

// The same for the framebuffer that is bound now, which is what queries give.
Vec4 queried_fragment_constant(Context& context, const Vec4& color);

}  // namespace rastrum::gl
