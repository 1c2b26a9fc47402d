#include "toolkit/raster/items.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "toolkit/raster/viewpoint.h"
#include "toolkit/scene/space.h"

namespace rastrum::raster {
namespace {

// Each costs views of its own, so only the largest objects get one.
constexpr size_t kMostCaptures = 12;

// Simplifying a triangle costs as much as drawing it some dozens of times. The choice rests on the frame alone, so a
// picture does not depend on those rendered before it.
constexpr int kInstancesWorthSimplifying = 64;
constexpr size_t kTrianglesWorthSimplifying = 256;

std::array<Vec3, 3> triangle_at(const PackedMesh& mesh, size_t first) {
    return {mesh.positions[mesh.indices[first]], mesh.positions[mesh.indices[first + 1]],
            mesh.positions[mesh.indices[first + 2]]};
}

// A sheet, a ring or a vessel fills little of the cube around it.
bool is_chunky(const PackedMesh& mesh) {
    double volume = 0;
    Box3 box;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto [a, b, c] = triangle_at(mesh, first);
        volume += glm::dot(a, glm::cross(b, c)) / 6;
        for (const Vec3& corner : {a, b, c}) box.add(corner);
    }
    const double side = std::max({box.size().x, box.size().y, box.size().z});
    return volume > 0.12 * side * side * side;
}

// A refracting object shows only what is around it, so one that holds another must be seen through instead.
bool holds_another(const Item& item, const Frame& frame) {
    return std::ranges::any_of(frame.instances, [&](const Instance& other) {
        return &other != item.instance && item.instance->bounds.contains(other.bounds);
    });
}

bool may_refract(const Item& item) {
    const Material& material = *item.material;
    const Vec3 size = item.instance->bounds.size();
    return item.transmits() && !material.thin && material.ior > 1 && !item.blends() &&
           4 * std::min({size.x, size.y, size.z}) > std::max({size.x, size.y, size.z});
}

void choose_captures(std::vector<Item>& items, const Frame& frame) {
    std::vector<Item*> wanting;
    for (Item& item : items)
        if (item.has_triangles() && (item.material->reflection != Reflection::environment || may_refract(item)))
            wanting.push_back(&item);
    std::ranges::stable_sort(wanting, {}, [](const Item* item) { return -glm::length(item->instance->bounds.size()); });
    wanting.resize(std::min(wanting.size(), kMostCaptures));
    for (Item* item : wanting) {
        const Reflection reflection = item->material->reflection;
        item->is_solid_glass = reflection != Reflection::planar && may_refract(*item) && is_chunky(item->mesh()) &&
                               !holds_another(*item, frame);
        if (reflection == Reflection::planar) item->capture = Capture::mirror;
        if (reflection == Reflection::scene_cube || item->is_solid_glass) item->capture = Capture::cube;
    }
}

// In the mesh's own lengths, at the item's nearest point.
double pixel_length(const Item& item, const FrameCamera& camera) {
    const Box3& box = item.instance->bounds;
    const double depth = glm::dot(box.center() - camera.position(), camera.forward()) - glm::length(box.size()) / 2;
    return camera.pixel_size(std::max(depth, 0.0)) / detail::greatest_scale(item.instance->transform);
}

// The simplifier sees only positions, so it would smear the colours of vertices.
void choose_levels(std::vector<Item>& items, const Frame& frame, double tolerance) {
    std::map<const MeshBuffers*, int> uses;
    for (const Item& item : items) ++uses[item.buffers];
    for (Item& item : items)
        if (item.has_triangles() && uses[item.buffers] >= kInstancesWorthSimplifying && item.mesh().colors.empty() &&
            item.mesh().element_count() >= kTrianglesWorthSimplifying)
            item.level = item.buffers->level_within(item.mesh(), tolerance * pixel_length(item, frame.camera));
}

void sort_into_groups(std::vector<Item>& items) {
    std::map<std::tuple<const MeshBuffers*, int, int, bool, int>, int> groups;
    for (Item& item : items) {
        const int apart = item.capture == Capture::none ? -1 : item.number;
        const std::tuple key(item.buffers, item.level, item.instance->material, item.is_mirrored(), apart);
        item.group = groups.try_emplace(key, int(groups.size())).first->second;
    }
    std::ranges::stable_sort(items, {}, &Item::group);
}

}  // namespace

std::vector<Item> choose_items(const Frame& frame, const RenderSettings& settings, Resources& resources) {
    std::vector<Item> items;
    items.reserve(frame.instances.size());
    for (const Instance& instance : frame.instances) {
        const bool is_volume = instance.geometry && std::holds_alternative<Volume>(*instance.geometry);
        if (!is_volume && instance.mesh->element_count() == 0) continue;
        items.push_back({&instance, &frame.materials[instance.material],
                         is_volume ? nullptr : &resources.mesh(instance.mesh),
                         int(&instance - frame.instances.data())});
    }
    if (settings.style == DrawStyle::shaded || settings.style == DrawStyle::edges) choose_captures(items, frame);
    if (settings.style == DrawStyle::shaded && settings.level_of_detail)
        choose_levels(items, frame, settings.tolerance);
    sort_into_groups(items);
    return items;
}

Box3 bounds_of(const Items& items) {
    Box3 box;
    for (const Item* item : items) detail::include(box, item->instance->bounds);
    return box;
}

Vec4 facing_plane(const Item& item, Vec4 eye) {
    const Mat4 mesh_from_frame = glm::inverse(item.instance->transform);
    const Vec4 local_eye = mesh_from_frame * eye;
    Vec4 best(0, 1, 0, 0);
    double best_score = 0;
    for (size_t first = 0; first < item.mesh().indices.size(); first += 3) {
        const auto [a, b, c] = triangle_at(item.mesh(), first);
        const Vec3 normal = glm::cross(b - a, c - a);
        const Vec4 plane(normal, -glm::dot(normal, a));
        const double area = glm::length(Vec3(plane * mesh_from_frame));
        const double score = glm::dot(plane, local_eye) > 0 ? area : area / 2;  // A sheet may be seen from behind.
        if (score > best_score) std::tie(best, best_score) = std::pair(plane * mesh_from_frame / area, score);
    }
    return glm::dot(best, eye) < 0 ? -best : best;
}

}  // namespace rastrum::raster
