#pragma once

#include <memory>

#include "toolkit/raster/gl/functions.h"

namespace rastrum::raster {

// An OpenGL 3.3 context with no window.
class Context {
public:
    virtual ~Context() = default;

    // Whether it has the compatibility profile's client arrays, and draws large ones without copying them.
    virtual bool draws_in_place() const { return false; }

    // While this lives, the context is current on this thread and `gl` holds its functions.
    class Current {
    public:
        explicit Current(Context& context);
        ~Current();
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;

    private:
        Context& context_;
    };

protected:
    virtual void bind() = 0;
    virtual void release() = 0;
    virtual void* find(const char* name) const = 0;
    void find_functions();

private:
    GlFunctions functions_;
};

// Through OSMesa, from ../lib beside the program or else from the library path. Throws unless the driver is Rastrum.
std::unique_ptr<Context> make_rastrum_context();

// Through EGL, on the machine's first device that can.
std::unique_ptr<Context> make_system_context();

// Throws if the driver has reported an error since the last check.
void check_gl_errors();

int gl_integer(GLenum name);
bool has_gl_extension(const char* name);

}  // namespace rastrum::raster
