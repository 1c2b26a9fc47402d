// Contexts, and which one each thread has current, whichever door it came through.
#pragma once

#include <memory>

#include "base/function_ref.h"
#include "gl/embedding.h"
#include "winsys/surface.h"

namespace rastrum::winsys {

// Each door derives its own kind.
struct Context {
    virtual ~Context() = default;

    gl::ContextPointer gl;
    bool flushes_on_release = true;
    bool notifies_reset = false;  // Contexts that share must agree.
};

struct Binding {
    std::shared_ptr<Context> context;
    std::shared_ptr<Surface> draw, read;
};

// What this thread has current. A thread that ends releases it.
const Binding& current();

// This thread's context, if it is of that door's kind.
template <class DoorContext>
std::shared_ptr<DoorContext> current_context() {
    return std::dynamic_pointer_cast<DoorContext>(current().context);
}

// False, with nothing changed, if the context is current to another thread.
bool make_current(Binding binding);

bool is_current_to_another_thread(const Context& context);
bool is_current_to_another_thread(const Surface& surface);

// As glFlush, if a context is current.
void flush_current();

// Runs `work` with the current context's renderer, or a passing one if there is none.
void with_renderer(FunctionRef<void(engine::Renderer&)> work);

void swap_buffers(Surface& surface);

// Lets the current context see what the window system has drawn on its surface, as glXWaitX and eglWaitNative do.
void wait_for_native_drawing();

// Whether Khronos has defined the requested version of the requested API.
bool is_defined_version(const gl::ContextRequest& request);

// Profiles begin with OpenGL 3.2: below it, the one asked for is ignored.
gl::ContextRequest::Api desktop_api(int major, int minor, bool wants_core);

}  // namespace rastrum::winsys
