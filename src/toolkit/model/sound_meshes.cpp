// Whatever read them, meshes leave here with finite numbers, indices in range and normals of unit length.
#include "toolkit/model/cloud_normals.h"
#include "toolkit/model/model.h"
#include "toolkit/model/positions.h"
#include "toolkit/model/vertices.h"
#include "toolkit/support/check.h"
#include "toolkit/support/scan_values.h"

namespace rastrum::model {
namespace {

template <class Vector>
bool is_finite(const Vector& vector) {
    return vector * 0.0f == Vector(0);
}

bool is_unit(Float3 vector) { return std::abs(glm::dot(vector, vector) - 1) < 1e-3f; }

template <class Value, class Test>
bool holds_for_all(const SharedArray<Value>& values, const Test& test) {
    return !detail::holds_for_any(std::span(values), [&](const Value& value) { return !test(value); });
}

template <class Vector>
bool all_finite(const SharedArray<Vector>& values) {
    return holds_for_all(values, [](const Vector& value) { return is_finite(value); });
}

template <class Vector>
void zero_where_not_finite(SharedArray<Vector>& values) {
    if (!all_finite(values))
        values = generate(values.size(), [&](size_t i) { return is_finite(values[i]) ? values[i] : Vector(0); });
}

// Scanners write NaN where they saw nothing.
void drop_unplaced_points(PackedMesh& mesh, Model& model) {
    if (all_finite(mesh.positions)) return;
    std::vector<uint32_t> kept;
    for (uint32_t i = 0; i < mesh.positions.size(); ++i)
        if (is_finite(mesh.positions[i])) kept.push_back(i);
    model.warnings.push_back(std::to_string(mesh.positions.size() - kept.size()) +
                             " points have no finite position, and are left out");
    mesh = pick_vertices(mesh, kept);
}

// Where a normal has no direction, it gets that of the triangles around it.
void mend_normals(PackedMesh& mesh) {
    if (holds_for_all(mesh.normals, [](Float3 normal) { return is_unit(normal); })) return;
    const auto is_lost = [](Float3 normal) { return !is_finite(normal) || normal == Float3(0); };
    if (holds_for_all(mesh.normals, is_lost)) return void(mesh.normals = {});
    std::vector<Vec3> sums(mesh.normals.size(), Vec3(0));
    for (size_t i = 0; mesh.topology == Topology::triangles && i < mesh.indices.size(); i += 3) {
        const uint32_t* const corners = &mesh.indices[i];
        const Vec3 a = mesh.positions[corners[0]], b = mesh.positions[corners[1]], c = mesh.positions[corners[2]];
        for (int k = 0; k < 3; ++k) sums[corners[k]] += glm::cross(b - a, c - a);
    }
    mesh.normals = generate(sums.size(), [&](size_t i) {
        const Vec3 normal = is_lost(mesh.normals[i]) ? sums[i] : Vec3(mesh.normals[i]);
        return normal == Vec3(0) ? Float3(0, 1, 0) : Float3(glm::normalize(normal));
    });
}

void mend_attributes(PackedMesh& mesh) {
    mend_normals(mesh);
    const auto is_tangent = [](Float4 tangent) { return is_unit(tangent) && std::abs(tangent.w) == 1; };
    if (mesh.normals.empty() || !holds_for_all(mesh.tangents, is_tangent)) mesh.tangents = {};
    for (SharedArray<Float2>& uvs : mesh.uvs) zero_where_not_finite(uvs);
    for (MorphTarget& target : mesh.morph_targets) {
        if (!all_finite(target.positions)) detail::fail({"a morph target's position is not finite"});
        zero_where_not_finite(target.normals);
    }
}

struct SoundMesh {
    GeometryPtr geometry;  // null if nothing is left
    Packing packing;
};

// With no colours and no normals, a scan would be a flat silhouette. A few points are markers, and lie on no surface.
bool is_bare_cloud(const PackedMesh& mesh) {
    constexpr size_t kFewestPoints = 1000;
    return mesh.topology == Topology::points && mesh.positions.size() >= kFewestPoints && mesh.normals.empty() &&
           mesh.colors.empty() && mesh.uvs[0].empty();
}

SoundMesh make_sound(PackedMesh mesh, bool has_material, Model& model) {
    check_mesh_size(mesh.positions.size(), mesh.indices.size() / 3);
    if (mesh.topology == Topology::points) drop_unplaced_points(mesh, model);
    if (mesh.element_count() == 0) return {};
    validate(mesh);
    mend_attributes(mesh);
    Packing packing;
    const std::span<const Float3> positions = mesh.positions;
    if (mesh.joints.empty() && mesh.morph_targets.empty()) packing = Packing::suiting(finite_bounds(positions));
    if (packing != Packing()) mesh.positions = packing.pack(positions);
    if (!has_material && is_bare_cloud(mesh)) mesh.normals = estimate_normals(mesh.positions);
    return {share(std::move(mesh)), packing};
}

class MeshFinisher {
public:
    explicit MeshFinisher(Model& model) : model_(model), scene_(model.scene) {}

    // A mesh that had to be moved gets a node of its own, under this one. False if the node has nothing to draw.
    bool finish_node(int index) {
        bool draws = false;
        for (Part& part : std::exchange(scene_.nodes[index].parts, {})) {
            const SoundMesh& sound = sound_mesh(part);
            if (!sound.geometry) continue;
            draws = true;
            part.geometry = sound.geometry;
            if (part.material == kNone && !std::get<PackedMesh>(*part.geometry).colors.empty()) part.material = white();
            check_joints(std::get<PackedMesh>(*part.geometry), scene_.nodes[index].skin);
            int owner = index;
            if (sound.packing != Packing())
                owner = scene_.add(Node{scene_.nodes[index].name, index, sound.packing.placement()});
            scene_.nodes[owner].parts.push_back(std::move(part));
        }
        return draws;
    }

private:
    const SoundMesh& sound_mesh(const Part& part) {
        const auto [known, is_new] = meshes_.try_emplace(part.geometry);
        if (is_new) known->second = make_sound(std::get<PackedMesh>(*part.geometry), part.material != kNone, model_);
        return known->second;
    }

    void check_joints(const PackedMesh& mesh, int skin) const {
        if (skin == kNone) return;
        const size_t count = scene_.skins.at(skin).joints.size();
        if (!holds_for_all(mesh.joints, [&](glm::u16vec4 j) { return std::max({j.x, j.y, j.z, j.w}) < count; }))
            detail::fail({"a vertex follows a joint that is out of range: its skin has ", count});
    }

    // The plain material would dim vertex colours.
    int white() {
        if (white_ == kNone) white_ = scene_.add(Material{.name = "vertex colours", .color = Float4(1)});
        return white_;
    }

    Model& model_;
    Scene& scene_;
    std::map<GeometryPtr, SoundMesh> meshes_;
    int white_ = kNone;
};

}  // namespace

void make_meshes_sound(Model& model) {
    MeshFinisher finisher(model);
    bool draws = false;
    for (int node = 0, count = int(model.scene.nodes.size()); node < count; ++node) draws |= finisher.finish_node(node);
    if (!draws) detail::fail({"it holds nothing to draw"});
}

}  // namespace rastrum::model
