#pragma once

#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

// The buffers of a drawable, with the colours that are selected.
Buffers window_buffers(Context& context, Drawable& drawable, Role role, const ColorSelection& selection);

}  // namespace rastrum::gl
