// `rastrum info`: what the driver says of itself, asked as any program would ask.
#include <GL/osmesa.h>

#include <cstdint>
#include <cstdio>
#include <string_view>

#include "base/settings.h"
#include "cli/commands.h"
#include "cli/driver.h"

namespace rastrum::cli {
namespace {

const char* how_shaders_run() {
    if (active_isa() == Isa::portable) return "interpreted";
    return allows_executable_memory() ? "compiled"
                                      : "interpreted, which is slower: this system refuses executable memory";
}

}  // namespace

#define RASTRUM_CALL(name) reinterpret_cast<decltype(&(name))>(driver.function(#name))

int print_information(Arguments arguments) {
    const bool wants_extensions = arguments.size() == 1 && std::string_view(arguments[0]) == "--extensions";
    if (!arguments.empty() && !wants_extensions) throw Failure(kBadUsage, "info takes only --extensions");

    const Driver driver;
    uint32_t pixel = 0;
    OSMesaContext context = RASTRUM_CALL(OSMesaCreateContext)(OSMESA_RGBA, nullptr);
    if (!RASTRUM_CALL(OSMesaMakeCurrent)(context, &pixel, GL_UNSIGNED_BYTE, 1, 1))
        throw Failure(kDriverFailed, "the driver cannot make a context");
    const auto gl_string = [&](GLenum name) { return reinterpret_cast<const char*>(RASTRUM_CALL(glGetString)(name)); };

    if (wants_extensions) {
        for (const char letter : std::string_view(gl_string(GL_EXTENSIONS)))
            std::putchar(letter == ' ' ? '\n' : letter);
        std::putchar('\n');
    } else {
        std::printf("Rastrum:         %s\n", RASTRUM_VERSION);
        std::printf("Renderer:        %s\n", gl_string(GL_RENDERER));
        std::printf("OpenGL:          %s\n", gl_string(GL_VERSION));
        std::printf("Window systems:  EGL 1.5, GLX 1.4, OSMesa\n");
        std::printf("Instruction set: %s\n", std::string(isa_name(active_isa())).c_str());
        std::printf("Shaders:         %s\n", how_shaders_run());
        std::printf("Threads:         %d\n", thread_count());
        std::printf("Libraries:       %s\n", driver.folder().c_str());
    }
    RASTRUM_CALL(OSMesaDestroyContext)(context);
    return 0;
}

}  // namespace rastrum::cli
