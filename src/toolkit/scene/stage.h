#pragma once

#include "rastrum/frame.h"
#include "toolkit/scene/pose.h"

namespace rastrum::detail {

// Turns poses into frames. It holds what all frames of a shot share. Threads may share it.
class Stage {
public:
    // Frame space is fitted to `box`.
    Stage(const Scene& scene, const Box3& box, MeshCache& meshes);

    Frame frame(const Pose& pose, const PosedCamera& camera, const RenderSettings& settings, FrameUse use) const;

private:
    FrameCamera place_camera(const PosedCamera& posed, const RenderSettings& settings) const;
    FrameLight place_light(const PosedLight& posed) const;
    FrameEnvironment place_environment(const Environment& environment, const Mat3& frame_from_upright) const;
    void add_instances(Frame& frame, const Pose& pose, const RenderSettings& settings, FrameUse use) const;
    void add_lighting(Frame& frame, const Pose& pose, const RenderSettings& settings) const;

    const Scene& scene_;
    MeshCache& meshes_;
    Vec3 origin_{0};
    double scale_ = 1;

    mutable std::mutex mutex_;
    mutable std::map<std::pair<EnvironmentMapping, std::vector<TexturePtr>>, std::shared_ptr<const FilteredEnvironment>>
        filtered_;
};

// For each object, the id that its node gives or else the next that no node gives.
std::vector<uint32_t> object_ids(const Pose& pose);

}  // namespace rastrum::detail
