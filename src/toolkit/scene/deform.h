// Morph targets and skins, as glTF 2.0 defines them.
#pragma once

#include "rastrum/geometry.h"

namespace rastrum::detail {

PackedMesh morphed(const PackedMesh& mesh, std::span<const double> weights);

// Each joint's matrix takes the mesh's space to the result's.
PackedMesh skinned(const PackedMesh& mesh, std::span<const glm::mat4> joints);

}  // namespace rastrum::detail
