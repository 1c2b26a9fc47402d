#include "toolkit/scene/deform.h"

#include "toolkit/scene/space.h"
#include "toolkit/support/check.h"

namespace rastrum::detail {
namespace {

void add_weighted(std::vector<Float3>& values, const SharedArray<Float3>& offsets, float weight) {
    for (size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) values[i] += offsets[i] * weight;
}

glm::mat4 blended_joints(std::span<const glm::mat4> joints, glm::u16vec4 indices, Float4 weights) {
    glm::mat4 sum(0);
    float total = 0;
    for (int k = 0; k < 4; ++k) {
        if (!(weights[k] > 0)) continue;
        if (indices[k] >= joints.size())
            fail({"a vertex follows joint ", indices[k], " of a skin with ", joints.size()});
        sum += joints[indices[k]] * weights[k];
        total += weights[k];
    }
    return total > 0 ? sum * (1 / total) : glm::mat4(1);
}

// By the cofactors, which are the inverse transpose but for its scale.
Float3 turned_normal(const glm::mat3& m, Float3 normal) {
    return unit_or(glm::mat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) * normal, normal);
}

}  // namespace

PackedMesh morphed(const PackedMesh& mesh, std::span<const double> weights) {
    std::vector<Float3> positions(mesh.positions.begin(), mesh.positions.end());
    std::vector<Float3> normals(mesh.normals.begin(), mesh.normals.end());
    for (size_t i = 0; i < std::min(weights.size(), mesh.morph_targets.size()); ++i) {
        if (weights[i] == 0) continue;
        add_weighted(positions, mesh.morph_targets[i].positions, float(weights[i]));
        add_weighted(normals, mesh.morph_targets[i].normals, float(weights[i]));
    }
    for (Float3& normal : normals) normal = unit_or(normal, Float3(0, 0, 1));
    PackedMesh result = mesh;
    result.positions = std::move(positions);
    result.normals = std::move(normals);
    result.morph_targets.clear();
    return result;
}

PackedMesh skinned(const PackedMesh& mesh, std::span<const glm::mat4> joints) {
    std::vector<Float3> positions(mesh.positions.size()), normals(mesh.normals.size());
    std::vector<Float4> tangents(mesh.tangents.size());
    for (size_t i = 0; i < positions.size(); ++i) {
        const glm::mat4 matrix = blended_joints(joints, mesh.joints[i], mesh.joint_weights[i]);
        positions[i] = matrix * Float4(mesh.positions[i], 1);
        if (!normals.empty()) normals[i] = turned_normal(matrix, mesh.normals[i]);
        if (tangents.empty()) continue;
        const Float3 tangent(mesh.tangents[i]);
        tangents[i] = Float4(unit_or(glm::mat3(matrix) * tangent, tangent), mesh.tangents[i].w);
    }
    PackedMesh result = mesh;
    result.positions = std::move(positions);
    result.normals = std::move(normals);
    result.tangents = std::move(tangents);
    result.joints = {};
    result.joint_weights = {};
    return result;
}

}  // namespace rastrum::detail
