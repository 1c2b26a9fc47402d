#include "cli/driver.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/commands.h"

namespace rastrum::cli {
namespace {

constexpr const char* kEglManifest = "/rastrum_egl.json";

std::string with_first(const std::string& folder, const char* search_path) {
    const std::string rest = search_path ? search_path : "";
    if (rest.empty()) return folder;
    return (rest + ':').starts_with(folder + ':') ? rest : folder + ':' + rest;
}

}  // namespace

Driver::Driver() : folder_(std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib") {
    if (folder_.find_first_of(":;") != std::string::npos)
        throw Failure(kDriverFailed, "a search path cannot name '" + folder_ + "': move it to one without ':' or ';'");
    load("libEGL_rastrum.so.0", "__egl_Main");
    load("libGLX_rastrum.so.0", "__glx_Main");
    osmesa_ = load("libOSMesa.so.8", "OSMesaMakeCurrent");
    for (const char* file : {kEglManifest, "/libOSMesa.so.6", "/libOSMesa.so"})
        if (access((folder_ + file).c_str(), R_OK) != 0)
            throw Failure(kDriverFailed, "cannot load the driver: cannot read " + folder_ + file);
}

std::vector<Driver::Variable> Driver::environment() const {
    return {{"__EGL_VENDOR_LIBRARY_FILENAMES", folder_ + kEglManifest},
            {"__GLX_VENDOR_LIBRARY_NAME", "rastrum"},
            {"LD_LIBRARY_PATH", with_first(folder_, std::getenv("LD_LIBRARY_PATH"))}};
}

void* Driver::function(const char* name) const { return dlsym(osmesa_, name); }

void* Driver::load(const char* library, const char* entry_point) const {
    void* handle = dlopen((folder_ + '/' + library).c_str(), RTLD_LAZY);
    if (!handle || !dlsym(handle, entry_point))
        throw Failure(kDriverFailed, std::string("cannot load the driver: ") + dlerror());
    return handle;
}

}  // namespace rastrum::cli
