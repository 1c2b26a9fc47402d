#include <GL/glx.h>

#include "features/door.h"
#include "features/doors/x_window.h"

namespace features {
namespace {

/// Always a window, which is how programs use GLX.
class GlxSurface final : public Surface {
public:
    explicit GlxSurface(const SurfaceRequest& request) {
        const int deep = request.buffers != Buffers::color;
        // clang-format off
        int wishes[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_ALPHA_SIZE, 8,
                        GLX_DEPTH_SIZE, 24 * deep, GLX_STENCIL_SIZE, 8 * deep,
                        GLX_ACCUM_RED_SIZE, request.buffers == Buffers::accumulation, None};
        // clang-format on
        XVisualInfo* visual = require(glXChooseVisual(display_, DefaultScreen(display_), wishes), "no GLX visual");
        window_ = open_window(visual->visualid, request);
        context_ = glXCreateContext(display_, visual, nullptr, True);
        XFree(visual);
        make_current();
    }
    ~GlxSurface() override {
        glXMakeCurrent(display_, None, nullptr);
        glXDestroyContext(display_, context_);
        XDestroyWindow(display_, window_);
    }
    void make_current() override { require(glXMakeCurrent(display_, window_, context_), "no GLX context"); }
    void present() override { glXSwapBuffers(display_, window_); }

private:
    Display* display_ = x_display();
    Window window_;
    GLXContext context_;
};

}  // namespace

std::unique_ptr<Surface> open_surface(const SurfaceRequest& request) { return std::make_unique<GlxSurface>(request); }

}  // namespace features

int main() { return features::serve(); }
