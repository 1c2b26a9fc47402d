// All that a window system needs of the GL layer.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "base/format.h"
#include "engine/image.h"
#include "gl/profile.h"

namespace rastrum::engine {
class Renderer;
}

namespace rastrum::gl {

// The buffers of a default framebuffer. An absent one has no format.
struct Visual {
    Format color, depth;
    bool stencil = false;
    bool accumulation = false;
    bool double_buffered = false;
    int samples = 1;
    bool srgb = false;               // Whether GL_FRAMEBUFFER_SRGB applies to the colour buffers.
    bool srgb_needs_switch = false;  // If so they are linear to OpenGL ES, which has no such switch.
};

enum class ColorBuffer { front, back };

// A window, pixmap, pbuffer or block of memory, as a context sees it.
class Drawable {
public:
    virtual ~Drawable() = default;

    virtual const Visual& visual() const = 0;
    virtual Rect bounds() const = 0;

    // Each is made on first use, has the drawable's size, and is null if the visual lacks it. A swap or a resize may
    // replace any of them, and then changes generation().
    virtual std::shared_ptr<engine::Image> color(ColorBuffer buffer) = 0;
    virtual std::shared_ptr<engine::Image> depth() = 0;
    virtual std::shared_ptr<engine::Image> stencil() = 0;
    virtual std::shared_ptr<engine::Image> accumulation() = 0;  // Single-sampled RGBA32F.
    // Call it before the others whenever the buffers are about to be used: after a swap, it takes in a resize.
    virtual unsigned generation() = 0;

    // Follows the size of the native window. make_current calls it, and glViewport, which programs call on a resize.
    virtual void update_size(engine::Renderer& renderer) = 0;

    // Shows the front buffer. glFlush and glFinish call it if they follow drawing there.
    virtual void present_front(engine::Renderer& renderer) = 0;
};

class Context;

struct ContextDeleter {
    void operator()(Context* context) const;
};
using ContextPointer = std::unique_ptr<Context, ContextDeleter>;

struct ContextRequest {
    enum class Api { compatibility, core, es };

    Api api = Api::compatibility;
    int major = 1, minor = 0;
    ContextFlags flags{};
    Context* share = nullptr;
};

// The highest version of each API, as major and minor.
std::array<int, 2> highest_version(ContextRequest::Api api);

// Null if the version is not supported.
ContextPointer create_context(const ContextRequest& request);

// Makes `context`, or none, current on this thread. Both drawables may be null. It renders what the previous context
// had recorded, but presents nothing: call flush first for that.
void make_current(Context* context, std::shared_ptr<Drawable> draw, std::shared_ptr<Drawable> read);

// As glFlush.
void flush(Context& context);

// The context's renderer, with every finished GL call recorded in it.
engine::Renderer& renderer(Context& context);

// As glXCopyContext: copies the state groups that `mask` names, as in glPushAttrib.
void copy_state(const Context& source, Context& target, unsigned mask);

// The entry point of that name, which works on whichever context is current, or null.
using EntryPoint = void (*)();
EntryPoint find_entry_point(std::string_view name);

// As glGetString gives them.
const char* vendor_name();
const char* renderer_name();

}  // namespace rastrum::gl
