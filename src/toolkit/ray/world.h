// A shot over the time that its shutter is open, ready to be searched by rays.
#pragma once

#include <deque>

#include "toolkit/ray/hierarchy.h"
#include "toolkit/ray/query.h"
#include "toolkit/scene/camera_rays.h"

namespace rastrum::ray {

class World {
public:
    World(const Shot& shot, double time, const Device& device, HierarchyCache& hierarchies);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // As the shutter opens.
    const Frame& frame() const { return frames_[0]; }
    bool is_blurred() const { return frames_.size() > 1; }
    const SearchSpace& space() const { return space_; }
    const std::vector<const Object*>& volumes() const { return volumes_; }

    Ray camera_ray(Vec2 pixel, Vec2 lens, double time) const;
    FrameLight light(size_t index, double time) const;
    // How long a pixel is, as far from the camera as this point.
    double pixel_size_at(Vec3 point) const;

private:
    // What Embree hands back when it asks for the boxes of an object's lines or points.
    struct Marks {
        const SearchSpace& space;
        const Object& object;
    };
    static void bound_mark(const RTCBoundsFunctionArguments* arguments);

    void add(const Device& device, uint32_t index);
    EmbreeGeometry instance_of(const Device& device, const Object& object) const;

    std::vector<Frame> frames_;
    std::vector<detail::CameraRays> cameras_;
    SearchSpace space_;
    std::deque<Marks> marks_;
    std::vector<Vertices> copies_;
    std::vector<const Object*> volumes_;
    EmbreeScene scene_;
};

}  // namespace rastrum::ray
