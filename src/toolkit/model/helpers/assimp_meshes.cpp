#include "toolkit/model/helpers/assimp_scene.h"
#include "toolkit/model/vertices.h"

namespace rastrum::model {
namespace {

// `convert(value, index)` for each vertex, or nothing if there are no values.
template <class Value, class Convert>
auto per_vertex(const aiMesh& mesh, const Value* values, const Convert& convert) {
    return generate(values ? mesh.mNumVertices : 0, [&](size_t i) { return convert(values[i], i); });
}

// Assimp's morph targets are whole shapes.
Array<Float3> differences(const aiMesh& mesh, const aiVector3D* shape, const aiVector3D* base) {
    return per_vertex(mesh, base ? shape : nullptr,
                      [&](aiVector3D value, size_t i) { return to_vector(value - base[i]); });
}

void convert_faces(const aiMesh& mesh, PackedMesh& result) {
    const unsigned corners = mesh.mNumFaces > 0 ? mesh.mFaces[0].mNumIndices : 1;
    result.topology = corners == 1 ? Topology::points : corners == 2 ? Topology::lines : Topology::triangles;
    if (corners == 1) return;
    std::vector<uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    result.indices = std::move(indices);
}

}  // namespace

PackedMesh convert_mesh(const aiMesh& mesh) {
    check_mesh_size(mesh.mNumVertices, mesh.mNumFaces);
    const auto vector = [](const aiVector3D& value, size_t /*index*/) { return to_vector(value); };
    const auto uv = [](const aiVector3D& value, size_t /*index*/) { return Float2(value.x, 1 - value.y); };
    const auto color = [](const aiColor4D& value, size_t /*index*/) {
        return Rgba8{to_byte(value.r * 255), to_byte(value.g * 255), to_byte(value.b * 255), 255};
    };
    PackedMesh result{
        .positions = per_vertex(mesh, mesh.mVertices, vector),
        .normals = per_vertex(mesh, mesh.mNormals, vector),
        .uvs = {per_vertex(mesh, mesh.mTextureCoords[0], uv), per_vertex(mesh, mesh.mTextureCoords[1], uv)},
        .colors = per_vertex(mesh, mesh.mColors[0], color)};
    convert_faces(mesh, result);
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        if (shape->mNumVertices == mesh.mNumVertices)
            result.morph_targets.push_back({differences(mesh, shape->mVertices, mesh.mVertices),
                                            differences(mesh, shape->mNormals, mesh.mNormals)});
    if (!mesh.HasBones()) return result;
    Influences influences(mesh.mNumVertices);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone)
        for (const aiVertexWeight& weight : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights))
            influences.add(weight.mVertexId, float(bone), weight.mWeight);
    influences.give_to(result);
    return result;
}

}  // namespace rastrum::model
