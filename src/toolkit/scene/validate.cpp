#include "toolkit/scene/validate.h"

#include <algorithm>
#include <set>

#include "rastrum/error.h"
#include "toolkit/scene/animated.h"
#include "toolkit/scene/space.h"
#include "toolkit/support/check.h"
#include "toolkit/support/scan_values.h"

namespace rastrum {
namespace detail {
namespace {

void check_index(int index, size_t count, const char* what) {
    if (index < 0 || size_t(index) >= count) fail({"there is no ", what, " ", index, "; the scene has ", count});
}

void check_optional_index(int index, size_t count, const char* what) {
    if (index != kNone) check_index(index, count, what);
}

void check_matrix(const Mat4& matrix, const char* what) {
    for (int column = 0; column < 4; ++column) check_finite(matrix[column], what);
}

void check_shape(const PackedMesh& mesh) { rastrum::validate(mesh); }
void check_shape(const SphereShape& sphere) { check_positive(sphere.radius, "a sphere's radius"); }
void check_shape(const SurfaceShape& /*shape*/) {}
void check_shape(const CurveShape& shape) { check_not_negative(shape.radius, "a tube's radius"); }

void check_shape(const Volume& volume) {
    const Vec3 cells(volume.cells);
    for (int axis = 0; axis < 3; ++axis) check_positive(cells[axis], "a volume's count of cells");
    if (cells.x * cells.y * cells.z != double(volume.values.size()))
        fail({"a volume of ", cells.x, " by ", cells.y, " by ", cells.z, " cells has ", volume.values.size(),
              " values"});
    for (size_t i = 0; i < volume.transfer.size(); ++i) {
        check_not_negative(volume.transfer[i].density, "a volume's density");
        if (i > 0 && !(volume.transfer[i].value >= volume.transfer[i - 1].value))
            fail({"a volume's stops are out of order"});
    }
}

void check_material(const Material& material) {
    for (const auto map : kMaterialMaps) check_range((material.*map).uv_set, 0, 1, "a texture's set of coordinates");
}

void check_track(const Track& track, const Scene& scene) {
    check_all_finite(track.times, "a key's time");
    check_all_finite(track.values, "a key's value");
    if (!std::is_sorted(track.times.begin(), track.times.end())) fail({"a track's keys are not in order of time"});
    const size_t width = track.at(0).size(), needed = property_width(track.property);
    if (needed != 0 && width != needed) fail({"a track has ", width, " numbers for each key, and needs ", needed});
    const PropertyOwner owner = property_owner(track.property);
    if (owner <= PropertyOwner::camera) check_index(track.index, scene.nodes.size(), "node");
    if (owner == PropertyOwner::material) check_index(track.index, scene.materials.size(), "material");
    if ((owner == PropertyOwner::light && !scene.nodes[track.index].light) ||
        (owner == PropertyOwner::camera && !scene.nodes[track.index].camera) ||
        (owner == PropertyOwner::environment && !scene.environment) || (owner == PropertyOwner::fog && !scene.fog))
        fail({"a track changes a light, a camera, an environment or fog that is not there"});
}

void check_skin(const Skin& skin, const Scene& scene) {
    for (const int joint : skin.joints) check_index(joint, scene.nodes.size(), "node");
    for (const Mat4& matrix : skin.inverse_bind_matrices) check_matrix(matrix, "a skin's matrix");
    if (!skin.inverse_bind_matrices.empty() && skin.inverse_bind_matrices.size() != skin.joints.size())
        fail({"a skin has ", skin.joints.size(), " joints and ", skin.inverse_bind_matrices.size(), " matrices"});
}

// Looks at each scene and each shape once, however often it is used.
class SceneChecker {
public:
    explicit SceneChecker(Meshes meshes) : meshes_(meshes) {}

    // Gives how many nodes the scene unfolds into. A node counts once for each of its parts.
    size_t check(const Scene& scene, int depth) {
        if (const auto found = sizes_.find({&scene, depth}); found != sizes_.end()) return found->second;
        if (depth > kMaxInstanceDepth) fail({"instances are nested more than ", kMaxInstanceDepth, " deep"});
        parents_first(scene);
        size_t size = 0;
        for (const Node& node : scene.nodes) {
            check_node(node, scene);
            size += std::max<size_t>(node.parts.size(), 1) + (node.instance ? check(*node.instance, depth + 1) : 0);
            if (size > kMaxNodes) fail({"the scene unfolds into more than ", kMaxNodes, " nodes"});
        }
        for (const Material& material : scene.materials) check_material(material);
        for (const Skin& skin : scene.skins) check_skin(skin, scene);
        for (const Animation& animation : scene.animations)
            for (const Track& track : animation.tracks) check_track(track, scene);
        if (scene.fog) validate(*scene.fog);
        return sizes_[{&scene, depth}] = size;
    }

private:
    void check_node(const Node& node, const Scene& scene) {
        check_matrix(node.placement.to_matrix(), "a node's transform");
        check_optional_index(node.skin, scene.skins.size(), "skin");
        check_optional_index(node.instance_material, scene.materials.size(), "material");
        check_finite(node.instance_delay, "an instance's delay");
        check_all_finite(node.morph_weights, "a morph weight");
        if (node.light) validate(*node.light);
        if (node.camera) validate(*node.camera);
        for (const Part& part : node.parts) {
            check_optional_index(part.material, scene.materials.size(), "material");
            if (!part.geometry) fail({"a part has no geometry"});
            if (meshes_ == Meshes::known_sound && std::holds_alternative<PackedMesh>(*part.geometry)) continue;
            if (shapes_.insert(part.geometry.get()).second)
                std::visit([](const auto& shape) { check_shape(shape); }, *part.geometry);
        }
    }

    Meshes meshes_;
    std::map<std::pair<const Scene*, int>, size_t> sizes_;
    std::set<const Geometry*> shapes_;
};

}  // namespace

void validate(const Scene& scene, Meshes meshes) { SceneChecker(meshes).check(scene, 0); }

void validate(const Camera& camera) {
    if (camera.projection == Projection::perspective) {
        check_range(camera.fov / radians(1), 1e-6, 179.9, "the field of view in degrees");
        check_not_negative(camera.near, "the near distance");
    } else {
        check_positive(camera.height, "the camera's height");
    }
    check_finite(Vec3(camera.near, camera.oblique_angle, camera.oblique_scale), "a camera's number");
    check_not_negative(camera.far, "the far distance");
    if (camera.far != 0 && camera.far <= camera.near) fail({"the far distance must be greater than the near one"});
    check_not_negative(camera.aperture, "the aperture");
    check_not_negative(camera.focus, "the focus distance");
    check_not_negative(camera.shutter, "the shutter time");
}

void validate(const Light& light) {
    check_finite(Vec3(light.color), "a light's colour");
    check_finite(light.intensity, "a light's intensity");
    for (int term = 0; term < 3; ++term) check_not_negative(light.attenuation[term], "a light's attenuation");
    if (light.attenuation == Vec3(0)) fail({"a light's attenuation is all zeros; for none, use 1, 0, 0"});
    check_not_negative(light.range, "a light's range");
    check_not_negative(light.radius, "a light's radius");
    check_finite(Vec2(light.inner_angle, light.outer_angle), "a spot's angle");
}

void validate(const Fog& fog) {
    check_finite(Vec2(fog.start, fog.end), "the fog's distance");
    check_not_negative(fog.density, "the fog's density");
    if (fog.kind == FogKind::linear && fog.end <= fog.start) fail({"the fog's end must be beyond its start"});
}

void validate(const RenderSettings& settings) {
    checked_pixel_count(settings.width, settings.height);
    const View& view = settings.view;
    validate(view.lens);
    check_positive(glm::length(view.up), "the up direction's length");
    check_finite(Vec4(view.azimuth.value_or(0), view.elevation.value_or(0), view.pan), "the view's angle or pan");
    check_finite(Vec2(view.turntable, view.fit_time.value_or(0)), "the view's time");
    check_range(view.margin, 0, 0.95, "the margin");
    check_range(view.zoom, 1e-6, 1e6, "the zoom");
    check_range(view.magnification, 1e-6, 1e6, "the magnification");
    if (!is_invertible(view.camera_move)) fail({"the camera's move must be rigid"});
    check_positive(settings.fps, "the frame rate");
    check_positive(settings.tolerance, "the tolerance");
    check_positive(settings.line_width, "the line width");
    check_range(settings.samples, 0, 1 << 20, "the number of samples");
    check_range(settings.max_depth, 0, 256, "the depth of rays");
    check_not_negative(settings.adaptive_threshold, "the adaptive threshold");
}

std::vector<int> parents_first(const Scene& scene) {
    std::vector<int> order;
    std::vector<int> reached_from(scene.nodes.size(), kNone);
    for (int start = 0; start < int(scene.nodes.size()); ++start) {
        const auto first = std::ptrdiff_t(order.size());
        int index = start;
        for (; index != kNone && reached_from[index] == kNone; index = scene.nodes[index].parent) {
            check_optional_index(scene.nodes[index].parent, scene.nodes.size(), "node");
            reached_from[index] = start;
            order.push_back(index);
        }
        if (index != kNone && reached_from[index] == start) fail({"node ", index, " is its own ancestor"});
        std::reverse(order.begin() + first, order.end());
    }
    return order;
}

}  // namespace detail

void validate(const PackedMesh& mesh) {
    const size_t count = mesh.positions.size();
    std::vector<size_t> sizes{mesh.normals.size(), mesh.tangents.size(), mesh.uvs[0].size(),
                              mesh.uvs[1].size(),  mesh.colors.size(),   mesh.joints.size()};
    for (const MorphTarget& target : mesh.morph_targets)
        sizes.insert(sizes.end(), {target.positions.size(), target.normals.size()});
    for (const size_t size : sizes)
        if (size != 0 && size != count)
            detail::fail({"a mesh has ", count, " positions, and an attribute with ", size});
    if (mesh.joints.size() != mesh.joint_weights.size())
        detail::fail({"a mesh's joints and their weights differ in number"});
    if (mesh.topology != Topology::points && mesh.indices.size() % (mesh.topology == Topology::lines ? 2 : 3) != 0)
        detail::fail({"a mesh's ", mesh.indices.size(), " indices leave its last element unfinished"});
    const auto limit = uint32_t(std::min<size_t>(count, UINT32_MAX));
    if (detail::holds_for_any(std::span(mesh.indices), [limit](uint32_t index) { return index >= limit; }))
        detail::fail(
            {"a mesh uses vertex ", *std::max_element(mesh.indices.begin(), mesh.indices.end()), ", and has ", count});
    const std::span coordinates(reinterpret_cast<const float*>(mesh.positions.data()), 3 * count);
    if (detail::holds_for_any(coordinates, [](float value) { return value * 0 != 0; }))
        detail::fail({"a mesh has a position that is not finite"});
    detail::check_range(mesh.crease_angle / radians(1), 0, 180, "the crease angle in degrees");
}

}  // namespace rastrum
