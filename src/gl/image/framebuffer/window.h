#pragma once

#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

// The buffers of a drawable, with the colours that `color_buffer` selects.
Buffers window_buffers(Context& context, Drawable& drawable, Role role, GLenum color_buffer);

}  // namespace rastrum::gl
