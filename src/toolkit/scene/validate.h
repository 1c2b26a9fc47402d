// Checks that throw, after which a scene can be evaluated without further care.
#pragma once

#include "rastrum/scene.h"

namespace rastrum::detail {

// Checking a mesh reads all of it.
enum class Meshes { unchecked, known_sound };

void validate(const Scene& scene, Meshes meshes = Meshes::unchecked);
void validate(const RenderSettings& settings);
void validate(const Camera& camera);
void validate(const Light& light);
void validate(const Fog& fog);

// The nodes' indices, each after its parent's. Throws if a parent is missing or a node is its own ancestor.
std::vector<int> parents_first(const Scene& scene);

}  // namespace rastrum::detail
