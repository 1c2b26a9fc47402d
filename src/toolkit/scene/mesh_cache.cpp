#include "toolkit/scene/mesh_cache.h"

#include "toolkit/scene/space.h"
#include "toolkit/support/array.h"

namespace rastrum::detail {
namespace {

constexpr size_t kRunLength = 256;

PackedMesh prepared_mesh(const Geometry& geometry, MeshNeeds needs, int detail) {
    const PackedMesh* const given = std::get_if<PackedMesh>(&geometry);
    const double diagonal = given ? 0 : glm::length(bounds(geometry).size());
    if (!given && !(diagonal > 0 && std::isfinite(diagonal))) return {};
    PackedMesh mesh = given ? *given : tessellate(geometry, std::ldexp(diagonal, -detail));
    const bool needs_tangents = needs.tangent_set != kNone && mesh.tangents.empty();
    if (mesh.normals.empty() && ((needs.normals && mesh.crease_angle > 0) || needs.tangent_set != kNone))
        mesh = with_normals(mesh);
    return needs_tangents ? with_tangents(mesh, needs.tangent_set) : mesh;
}

}  // namespace

BoundedMesh::BoundedMesh(PackedMesh mesh) : mesh_(std::make_shared<const PackedMesh>(std::move(mesh))) {
    runs_.resize(divide_up(mesh_->positions.size(), kRunLength));
    for_each_range(runs_.size(), kValuesPerTask / kRunLength, [&](size_t begin, size_t end) {
        for (size_t index = begin; index < end; ++index) runs_[index] = box_around(run(index));
    });
    for (const Box3& box : runs_) include(box_, box);
}

std::span<const Float3> BoundedMesh::run(size_t index) const {
    const size_t first = index * kRunLength;
    return {mesh_->positions.data() + first, std::min(kRunLength, mesh_->positions.size() - first)};
}

double BoundedMesh::reach(Vec3 direction, double at_least) const {
    if (runs_.empty() || detail::reach(box_, direction) <= at_least) return at_least;
    // One vertex of each run gives a bound that most of the boxes fall short of.
    for (size_t index = 0; index < runs_.size(); ++index)
        at_least = std::max(at_least, glm::dot(Vec3(run(index)[0]), direction));
    for (size_t index = 0; index < runs_.size(); ++index) {
        if (detail::reach(runs_[index], direction) <= at_least) continue;
        for (const Float3& point : run(index)) at_least = std::max(at_least, glm::dot(Vec3(point), direction));
    }
    return at_least;
}

MeshNeeds MeshNeeds::of(const Material& material) {
    if (material.shading == Shading::flat || material.shading == Shading::unlit) return {};
    const TextureMap& relief = relief_map(material);
    return {true, relief ? relief.uv_set : kNone};
}

BoundedMeshPtr MeshCache::get(const Geometry& geometry, MeshNeeds needs, int detail) {
    const std::lock_guard lock(mutex_);
    const auto* const sphere = std::get_if<SphereShape>(&geometry);
    const Geometry* const like = sphere ? spheres_.try_emplace(sphere->radius, &geometry).first->second : &geometry;
    BoundedMeshPtr& mesh = meshes_[{like, needs, std::holds_alternative<PackedMesh>(geometry) ? 0 : detail}];
    if (!mesh) mesh = std::make_shared<const BoundedMesh>(prepared_mesh(geometry, needs, detail));
    return mesh;
}

}  // namespace rastrum::detail
