#pragma once

namespace rastrum::gl {

class Context;

// For glClear. It does nothing if the draw framebuffer has no accumulation buffer.
void clear_accumulation_buffer(Context& context);

}  // namespace rastrum::gl
