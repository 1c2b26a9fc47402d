#pragma once

#include "gl/values.h"

namespace rastrum::gl {

class Context;

// Whether a glGet name belongs to buffers, vertex array objects, transform feedback or queries.
bool answer_draw_state(const Context& context, GLenum name, Answer& answer);

bool answer_color_mask(uint8_t mask, Answer& answer);

}  // namespace rastrum::gl
