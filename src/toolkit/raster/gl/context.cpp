#include "toolkit/raster/gl/context.h"

#include <cstring>

#include "toolkit/support/check.h"

namespace rastrum::raster {

Context::Current::Current(Context& context) : context_(context) {
    context.bind();
    gl = &context.functions_;
}

Context::Current::~Current() {
    gl = nullptr;
    context_.release();
}

void Context::find_functions() {
    const auto require = [this](const char* name) {
        void* function = find(name);
        if (!function) detail::fail({"the OpenGL driver lacks ", name});
        return function;
    };
#define RASTRUM_GL_FIND(name, NAME) functions_.name = reinterpret_cast<PFNGL##NAME##PROC>(require("gl" #name));
    RASTRUM_GL_FUNCTIONS(RASTRUM_GL_FIND)
#undef RASTRUM_GL_FIND
}

void check_gl_errors() {
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY) detail::fail({"the OpenGL driver is out of memory"});
    if (error != GL_NO_ERROR) detail::fail({"the OpenGL driver reported error ", error});
}

int gl_integer(GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

bool has_gl_extension(const char* name) {
    for (int index = gl_integer(GL_NUM_EXTENSIONS); index-- > 0;)
        if (std::strcmp(reinterpret_cast<const char*>(gl->GetStringi(GL_EXTENSIONS, index)), name) == 0) return true;
    return false;
}

}  // namespace rastrum::raster
