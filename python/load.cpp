// A running process cannot change its search path. But dlopen searches its caller's RPATH, and the library that it
// finds answers to that name from then on, whoever asks. So the Python package loads the driver through here.
#include <dlfcn.h>

// Returns null, or why the library cannot be loaded. Its symbols stay local: MuJoCo takes any EGL that it can see.
extern "C" [[gnu::visibility("default")]] const char* rastrum_load(const char* name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL) ? nullptr : dlerror();
}
