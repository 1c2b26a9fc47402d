#pragma once

#include "gl/image/image_state.h"
#include "gl/image/pixel/transfer.h"

namespace rastrum::gl {

// The operations that the context's state asks for.
Transfer current_transfer(const Context& context);

// For glGet: the pixel store, transfer, zoom and the sizes of the maps.
bool answer_pixel_mode(ImageState& images, GLenum name, Answer& answer);

}  // namespace rastrum::gl
