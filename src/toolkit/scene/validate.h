// Checks that throw, after which a scene can be evaluated without further care.
#pragma once

#include "rastrum/scene.h"

namespace rastrum::detail {

void validate(const Scene& scene);
void validate(const RenderSettings& settings);
void validate(const Camera& camera);
void validate(const Light& light);
void validate(const Fog& fog);

// The nodes' indices, each after its parent's. Throws if a parent is missing or a node is its own ancestor.
std::vector<int> parents_first(const Scene& scene);

}  // namespace rastrum::detail
