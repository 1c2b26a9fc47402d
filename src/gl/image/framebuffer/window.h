#pragma once

#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

struct Visual;

Format window_color_format(const Context& context, const Visual& visual);

// The buffers of a drawable, with the colours that are selected.
Buffers window_buffers(const Context& context, Drawable& drawable, Role role, const ColorSelection& selection);

}  // namespace rastrum::gl
