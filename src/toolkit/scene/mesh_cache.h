#pragma once

#include <map>
#include <mutex>

#include "rastrum/scene.h"

namespace rastrum::detail {

// A mesh, and boxes around runs of its vertices, which find its furthest point in any direction quickly.
class BoundedMesh {
public:
    explicit BoundedMesh(PackedMesh mesh);

    const MeshPtr& mesh() const { return mesh_; }
    const Box3& box() const { return box_; }
    // The greatest dot product of a vertex with `direction`, or `at_least` if that is greater.
    double reach(Vec3 direction, double at_least) const;

private:
    std::span<const Float3> run(size_t index) const;

    MeshPtr mesh_;
    Box3 box_;
    std::vector<Box3> runs_;
};
using BoundedMeshPtr = std::shared_ptr<const BoundedMesh>;

// What a material needs of a mesh.
struct MeshNeeds {
    bool normals = false;
    int tangent_set = kNone;

    static MeshNeeds of(const Material& material);
    bool operator<(const MeshNeeds& other) const {
        return std::pair(normals, tangent_set) < std::pair(other.normals, other.tangent_set);
    }
};

// The meshes of a scene's shapes, each made once. The shapes must outlive it. Threads may share it.
class MeshCache {
public:
    // A shape's mesh is within 2^-detail of its diagonal. A mesh has just the one level of detail.
    static constexpr int kLeastDetail = 5, kFramingDetail = 9, kMostDetail = 14;

    BoundedMeshPtr get(const Geometry& geometry, MeshNeeds needs, int detail = kFramingDetail);

private:
    std::mutex mutex_;
    std::map<std::tuple<const Geometry*, MeshNeeds, int>, BoundedMeshPtr> meshes_;
    // The first of each radius, whose meshes the others share: a molecule has thousands that are alike.
    std::map<double, const Geometry*> spheres_;
};

}  // namespace rastrum::detail
