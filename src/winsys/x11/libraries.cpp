#include "winsys/x11/libraries.h"

#include <dlfcn.h>

#include <string>

#include "base/log.h"

namespace rastrum::winsys::x11 {
namespace {

Libraries loaded_libraries;

bool load_all() {
    void* library = nullptr;
    const auto open = [&](const char* name) { return (library = dlopen(name, RTLD_LAZY)) != nullptr; };
    const auto find = [&]<class Pointer>(Pointer& slot, const char* name) {
        return (slot = reinterpret_cast<Pointer>(dlsym(library, name))) != nullptr;
    };
#define RASTRUM_FIND(name) &&find(loaded_libraries.name, #name)
    // clang-format off
    if (open("libX11.so.6") RASTRUM_XLIB_FUNCTIONS(RASTRUM_FIND) &&
        open("libX11-xcb.so.1") RASTRUM_XLIB_XCB_FUNCTIONS(RASTRUM_FIND) &&
        open("libxcb.so.1") RASTRUM_XCB_FUNCTIONS(RASTRUM_FIND) &&
        open("libxcb-shm.so.0") RASTRUM_XCB_SHM_FUNCTIONS(RASTRUM_FIND))
        return true;
        // clang-format on
#undef RASTRUM_FIND
    log_line(std::string("cannot draw on X11: ") + dlerror());
    return false;
}

}  // namespace

bool load_libraries() {
    static const bool is_loaded = load_all();
    return is_loaded;
}

const Libraries& lib() { return loaded_libraries; }

}  // namespace rastrum::winsys::x11
