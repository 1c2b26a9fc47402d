// When pixels can be copied into the draw framebuffer, with the same result as drawing them. It must have been applied.
#pragma once

#include "engine/image.h"

namespace rastrum::gl {

class Context;

// The colour buffer, if there is just one, of plain bytes with one sample, and all its channels are written.
engine::Surface plain_color_target(Context& context);

// The same, if also nothing tests, counts or changes the fragments of a pixel rectangle.
engine::Surface target_of_untouched_fragments(Context& context);

}  // namespace rastrum::gl
