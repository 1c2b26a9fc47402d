// OSMesa is the quickest door to the driver: it needs no libglvnd, no display and no environment variable.
#include <dlfcn.h>

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "toolkit/raster/gl/context.h"
#include "toolkit/support/check.h"

// After glcorearb.h, whose types it repeats.
#include <GL/osmesa.h>

namespace rastrum::raster {
namespace {

constexpr GLenum kPointSprite = 0x8861;  // The core profile has it always on, and so has no name for it.

void* open_osmesa() {
    constexpr const char* kName = "libOSMesa.so.8";
    const auto beside = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / kName;
    void* library = dlopen(std::filesystem::exists(beside) ? beside.c_str() : kName, RTLD_LAZY);
    if (!library) detail::fail({"cannot load the driver, which belongs at ", beside.string(), ": ", dlerror()});
    return library;
}

#define RASTRUM_OSMESA(name) reinterpret_cast<decltype(&(name))>(dlsym(library_, #name))

class RastrumContext final : public Context {
public:
    RastrumContext() {
        const int attributes[] = {OSMESA_PROFILE,
                                  OSMESA_COMPAT_PROFILE,
                                  OSMESA_CONTEXT_MAJOR_VERSION,
                                  3,
                                  OSMESA_CONTEXT_MINOR_VERSION,
                                  3,
                                  OSMESA_DEPTH_BITS,
                                  0,
                                  0};
        find_functions();
        context_.reset(RASTRUM_OSMESA(OSMesaCreateContextAttribs)(attributes, nullptr));
        if (!context_) detail::fail({"the driver cannot make an OpenGL 3.3 context"});
        const Current current(*this);
        const std::string_view name = reinterpret_cast<const char*>(gl->GetString(GL_RENDERER));
        if (!name.starts_with("Rastrum"))
            detail::fail({"the driver found is '", name,
                          "', not Rastrum: put Rastrum's libraries in ../lib from the program, or start it with "
                          "`rastrum run`"});
        gl->Enable(kPointSprite);
    }

    bool draws_in_place() const override { return true; }

private:
    void bind() override {
        if (!make_current_(context_.get(), &pixel_, GL_UNSIGNED_BYTE, 1, 1))
            detail::fail({"the driver cannot make its context current"});
    }
    void release() override { make_current_(nullptr, nullptr, 0, 0, 0); }
    void* find(const char* name) const override { return reinterpret_cast<void*>(get_function_(name)); }

    void* library_ = open_osmesa();  // Never closed: the driver's threads outlive its contexts.
    decltype(&OSMesaMakeCurrent) make_current_ = RASTRUM_OSMESA(OSMesaMakeCurrent);
    decltype(&OSMesaGetProcAddress) get_function_ = RASTRUM_OSMESA(OSMesaGetProcAddress);
    uint32_t pixel_ = 0;
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{nullptr,
                                                                              RASTRUM_OSMESA(OSMesaDestroyContext)};
};

#undef RASTRUM_OSMESA

}  // namespace

std::unique_ptr<Context> make_rastrum_context() { return std::make_unique<RastrumContext>(); }

}  // namespace rastrum::raster
