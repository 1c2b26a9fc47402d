// libOSMesa is a whole OpenGL library: it exports every command. Each finds its target in the core on its first call,
// so loading the library binds nothing.
#include "winsys/exports.h"

#pragma GCC visibility push(default)
#include <GL/osmesa.h>
#pragma GCC visibility pop

namespace {

[[gnu::cold, gnu::noinline]] void* resolve(void*& slot, const char* name) {
    void* target = rastrum_osmesa_function(name);
    __atomic_store_n(&slot, target, __ATOMIC_RELAXED);  // Threads that race here store the same address of code.
    return target;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming): the arguments are declarators from gl.xml.
#define RASTRUM_GL_ENTRY(Result, name, parameters, arguments)                                               \
    RASTRUM_EXPORT Result name parameters {                                                                 \
        static void* known_callee;                                                                          \
        void* callee = __atomic_load_n(&known_callee, __ATOMIC_RELAXED);                                    \
        return reinterpret_cast<decltype(&name)>(callee ? callee : resolve(known_callee, #name)) arguments; \
    }

#include "gl/entry_point_list.inc"
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

// clang-format off
RASTRUM_GL_ENTRY(OSMesaContext, OSMesaCreateContext, (GLenum format, OSMesaContext share), (format, share))
RASTRUM_GL_ENTRY(OSMesaContext, OSMesaCreateContextExt,
                 (GLenum format, GLint depth, GLint stencil, GLint accumulation, OSMesaContext share),
                 (format, depth, stencil, accumulation, share))
RASTRUM_GL_ENTRY(OSMesaContext, OSMesaCreateContextAttribs, (const int* list, OSMesaContext share), (list, share))
RASTRUM_GL_ENTRY(void, OSMesaDestroyContext, (OSMesaContext context), (context))
RASTRUM_GL_ENTRY(GLboolean, OSMesaMakeCurrent,
                 (OSMesaContext context, void* buffer, GLenum type, GLsizei width, GLsizei height),
                 (context, buffer, type, width, height))
RASTRUM_GL_ENTRY(OSMesaContext, OSMesaGetCurrentContext, (), ())
RASTRUM_GL_ENTRY(void, OSMesaPixelStore, (GLint name, GLint value), (name, value))
RASTRUM_GL_ENTRY(void, OSMesaGetIntegerv, (GLint name, GLint* value), (name, value))
RASTRUM_GL_ENTRY(GLboolean, OSMesaGetDepthBuffer,
                 (OSMesaContext context, GLint* width, GLint* height, GLint* bytes, void** buffer),
                 (context, width, height, bytes, buffer))
RASTRUM_GL_ENTRY(GLboolean, OSMesaGetColorBuffer,
                 (OSMesaContext context, GLint* width, GLint* height, GLint* format, void** buffer),
                 (context, width, height, format, buffer))
RASTRUM_GL_ENTRY(OSMESAproc, OSMesaGetProcAddress, (const char* name), (name))
RASTRUM_GL_ENTRY(void, OSMesaColorClamp, (GLboolean enable), (enable))
RASTRUM_GL_ENTRY(void, OSMesaPostprocess, (OSMesaContext context, const char* filter, unsigned level),
                 (context, filter, level))
// clang-format on
