// The keys of a node's placement, and of lights and cameras.
#pragma once

#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// Degrees about x, y and z, {axis, angle} or {quaternion}, as a quaternion.
Vec4 read_rotation(const Value& value);

Fields placement_fields(Placement& placement, Source& source, const Animator& animator);
Fields light_fields(Light& light, Source& source, const Animator& animator);
Fields camera_fields(Camera& camera, const Animator& animator);

}  // namespace rastrum::scene_file
