#pragma once

#include <memory>
#include <stdexcept>

namespace features {

enum class Buffers { color, depth_stencil, accumulation };  ///< Each has those before it too.

struct SurfaceRequest {
    int width;
    int height;
    Buffers buffers;
    bool on_screen;
};

/// A compatibility context with an RGBA8 framebuffer.
class Surface {
public:
    virtual ~Surface() = default;
    virtual void make_current() = 0;
    /// Hands the picture to whoever shows it.
    virtual void present() = 0;
};

/// Each program links the one in `doors/` that it is named for. The new surface is current.
std::unique_ptr<Surface> open_surface(const SurfaceRequest& request);

template <class T>
T require(T value, const char* what) {
    if (!value) throw std::runtime_error(what);
    return value;
}

/// Answers the requests on standard input: see `server.cpp`.
int serve();

}  // namespace features
