#pragma once

#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

inline constexpr const char* kShadingWords = "pbr phong gouraud flat unlit";

Material read_material(const Value& value, Source& source, const Animator& animator);

// Only the scene's own environment has an animator.
Environment read_environment(const Value& value, Source& source, const Animator* animator);

}  // namespace rastrum::scene_file
