// Embree, loaded on first use: linking it would add to the start of every program that never traces a ray.
#pragma once

#include <embree3/rtcore.h>

#include <memory>

#define RASTRUM_EMBREE_FUNCTIONS(X)     \
    X(rtcAttachGeometryByID)            \
    X(rtcCommitGeometry)                \
    X(rtcCommitScene)                   \
    X(rtcGetDeviceError)                \
    X(rtcIntersect1)                    \
    X(rtcNewDevice)                     \
    X(rtcNewGeometry)                   \
    X(rtcNewScene)                      \
    X(rtcOccluded1)                     \
    X(rtcReleaseDevice)                 \
    X(rtcReleaseGeometry)               \
    X(rtcReleaseScene)                  \
    X(rtcSetGeometryBoundsFunction)     \
    X(rtcSetGeometryInstancedScene)     \
    X(rtcSetGeometryIntersectFunction)  \
    X(rtcSetGeometryOccludedFunction)   \
    X(rtcSetGeometryTimeStepCount)      \
    X(rtcSetGeometryTransform)          \
    X(rtcSetGeometryUserData)           \
    X(rtcSetGeometryUserPrimitiveCount) \
    X(rtcSetSceneBuildQuality)          \
    X(rtcSetSceneFlags)                 \
    X(rtcSetSharedGeometryBuffer)

namespace rastrum::ray {

struct Embree {
#define RASTRUM_DECLARE(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    RASTRUM_EMBREE_FUNCTIONS(RASTRUM_DECLARE)
#undef RASTRUM_DECLARE
};

// Throws if the library is not installed.
const Embree& embree();

struct EmbreeRelease {
    void operator()(RTCDevice device) const { embree().rtcReleaseDevice(device); }
    void operator()(RTCScene scene) const { embree().rtcReleaseScene(scene); }
    void operator()(RTCGeometry geometry) const { embree().rtcReleaseGeometry(geometry); }
};
using EmbreeScene = std::unique_ptr<RTCSceneTy, EmbreeRelease>;
using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, EmbreeRelease>;

// Builds hierarchies on as many threads as the process may use. Its methods throw if Embree runs out of memory.
class Device {
public:
    Device();

    EmbreeScene new_scene() const;
    EmbreeGeometry new_geometry(RTCGeometryType type) const;
    void attach(const EmbreeScene& scene, const EmbreeGeometry& geometry, unsigned id) const;
    void build(const EmbreeScene& scene) const;

private:
    void check() const;

    std::unique_ptr<RTCDeviceTy, EmbreeRelease> device_;
};

}  // namespace rastrum::ray
