// From Assimp's scene to ours.
#pragma once

#include <assimp/scene.h>

#include "toolkit/model/helpers/limits.h"

namespace rastrum::model {

Model read_with_assimp(const std::string& file, Limits& limits);

// The model's materials get Assimp's indices.
void convert_materials(const aiScene& scene, const std::string& file, Model& model);

PackedMesh convert_mesh(const aiMesh& mesh);

// Also the meshes, skins, cameras, lights and animations.
void convert_nodes(const aiScene& scene, Model& model);

inline Float3 to_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline Float3 to_vector(const aiColor3D& color) { return {color.r, color.g, color.b}; }
inline Float4 to_vector(const aiQuaternion& rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }

}  // namespace rastrum::model
