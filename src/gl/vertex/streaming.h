// Many programs refill one buffer before each small draw. If the draws referred to it, every refill would need new
// memory or end the pass. So once that has happened, draws copy the few bytes that they use, as they do from client
// arrays. Each write allows about as many bytes to be copied as new memory would have cost.
#pragma once

#include "engine/draw_call.h"
#include "gl/context.h"

namespace rastrum::gl {

// Call before the application changes bytes of a buffer. Says whether it is certain that no recorded draw reads them.
bool note_buffer_write(Context& context, Buffer& buffer, size_t offset, size_t size);

// Which of the arrays in `used` the draw should copy, and so take as if they were in the application's memory. It may
// make `call` take its indices that way too.
AttributeMask choose_streamed_arrays(Context& context, AttributeMask used, engine::DrawCall& call);

// The engine copies a client array from its least index to its greatest. If few of those elements are used, this copies
// just them, in order, gives them to the renderer and makes `call` need no indices. The other inputs must be set.
void gather_sparse_arrays(Context& context, engine::Renderer& renderer, engine::DrawCall& call);

}  // namespace rastrum::gl
