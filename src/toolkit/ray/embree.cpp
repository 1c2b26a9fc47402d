#include "toolkit/ray/embree.h"

#include <dlfcn.h>

#include <string>

#include "base/settings.h"
#include "toolkit/support/check.h"

namespace rastrum::ray {
namespace {

Embree load_embree() {
    void* library = dlopen("libembree3.so.3", RTLD_LAZY | RTLD_LOCAL);
    if (!library) detail::fail({"the ray renderer needs Embree 3: ", dlerror()});
    Embree functions;
#define RASTRUM_LOAD(name)                                                       \
    functions.name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name)); \
    if (!functions.name) detail::fail({"this Embree lacks " #name});
    RASTRUM_EMBREE_FUNCTIONS(RASTRUM_LOAD)
#undef RASTRUM_LOAD
    return functions;
}

}  // namespace

const Embree& embree() {
    static const Embree functions = load_embree();
    return functions;
}

Device::Device() : device_(embree().rtcNewDevice(("threads=" + std::to_string(thread_count())).c_str())) { check(); }

EmbreeScene Device::new_scene() const {
    EmbreeScene scene(embree().rtcNewScene(device_.get()));
    check();
    embree().rtcSetSceneFlags(scene.get(),
                              RTCSceneFlags(RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION));
    return scene;
}

EmbreeGeometry Device::new_geometry(RTCGeometryType type) const {
    EmbreeGeometry geometry(embree().rtcNewGeometry(device_.get(), type));
    check();
    return geometry;
}

void Device::attach(const EmbreeScene& scene, const EmbreeGeometry& geometry, unsigned id) const {
    embree().rtcCommitGeometry(geometry.get());
    embree().rtcAttachGeometryByID(scene.get(), geometry.get(), id);
    check();
}

void Device::build(const EmbreeScene& scene) const {
    embree().rtcCommitScene(scene.get());
    check();
}

void Device::check() const {
    const RTCError error = embree().rtcGetDeviceError(device_.get());
    if (error == RTC_ERROR_OUT_OF_MEMORY) detail::fail({"there is not enough memory to trace this scene"});
    if (error != RTC_ERROR_NONE) detail::fail({"Embree failed with error ", int(error)});
}

}  // namespace rastrum::ray
