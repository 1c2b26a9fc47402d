#include "toolkit/raster/shadow_views.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "toolkit/support/portable_math.h"

namespace rastrum::raster {
namespace {

// A floor shadows nothing if the light and the whole scene are on one side of it. Leaving it out keeps the maps tight.
bool is_behind_everything(const Box3& box, const FrameLight& light, const Box3& scene) {
    const double slack = 1e-4 * glm::length(scene.size());
    for (int axis = 0; axis < 3; ++axis) {
        if (box.size()[axis] > slack) continue;
        const double side =
            light.kind == LightKind::directional ? -light.direction[axis] : light.position[axis] - box.min[axis];
        if (side > 0 ? box.min[axis] <= scene.min[axis] + slack : box.max[axis] >= scene.max[axis] - slack) return true;
    }
    return false;
}

Mat4 view_along(Vec3 eye, Vec3 direction) {
    return glm::lookAt(eye, eye + direction, std::abs(direction.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1));
}

// x and y, divided by the distance if in perspective, and the distance.
Box3 extent_in_view(const Items& casters, const Mat4& view, bool perspective) {
    Box3 extent;
    for (const Item* item : casters) {
        const Box3& box = item->instance->bounds;
        const Box3 seen = transformed(box, view);
        if (perspective && seen.min.z >= 0) continue;
        for (const Vec3& corner : corners_of(perspective && seen.max.z >= 0 ? seen : box)) {
            const Vec3 point = perspective && seen.max.z >= 0 ? corner : Vec3(view * Vec4(corner, 1));
            extent.add({Vec2(point) / (perspective ? std::max(-point.z, 1e-9) : 1.0), -point.z});
        }
    }
    return extent;
}

Box3 within_window(Box3 extent, Vec2 low, Vec2 high) {
    return {Vec3(glm::max(Vec2(extent.min), low), extent.min.z), Vec3(glm::min(Vec2(extent.max), high), extent.max.z)};
}

void add_view(const Mat4& view, const Box3& extent, bool perspective, std::vector<ShadowView>& views) {
    if (extent.empty()) return;
    const double half = std::max({extent.size().x, extent.size().y, 1e-9}) / 2 * 0.5 / (kShadowInterior - 0.005);
    const double slack = 0.01 * (extent.size().z + (perspective ? extent.max.z : half)), far = extent.max.z + slack;
    const double near = perspective ? std::max(extent.min.z - slack, far * 1e-3) : extent.min.z - slack;
    const Vec2 low = Vec2(extent.center()) - half, high = low + 2 * half;
    if (perspective)
        views.push_back({glm::frustum(low.x * near, high.x * near, low.y * near, high.y * near, near, far) * view,
                         2 * half, Vec2(far, -far * near) / (far - near)});
    else
        views.push_back(
            {glm::ortho(low.x, high.x, low.y, high.y, near, far) * view, 2 * half, Vec2(-near, 1) / (far - near)});
}

// The box, in a light's view, around what the camera sees between two depths.
Box3 slice_in_view(const FrameCamera& camera, double from, double to, const Mat4& view) {
    Box3 box;
    for (int corner = 0; corner < 8; ++corner) {
        const Ray ray = camera.ray({corner & 1 ? camera.pixels_wide : 0, corner & 2 ? camera.pixels_high : 0});
        const double depth = (corner & 4 ? to : from) - glm::dot(ray.origin - camera.position(), camera.forward());
        box.add(view * Vec4(ray.origin + ray.direction * (depth / glm::dot(ray.direction, camera.forward())), 1));
    }
    return box;
}

// Cascades: slices of the camera's depth, each three times as far as the last, until one holds most of the casters.
std::vector<ShadowView> directional_views(const FrameLight& light, const Items& casters, const FrameCamera& camera,
                                          bool beyond_camera) {
    constexpr int kMostSlices = 4;
    const Mat4 view = view_along(Vec3(0), light.direction);
    const Box3 all = extent_in_view(casters, view, false);
    const auto side = [](const Box3& box) { return std::max(box.size().x, box.size().y); };
    const auto slice = [&](double from, double to) {
        const Box3 box = slice_in_view(camera, from, to, view);
        return within_window(all, box.min, box.max);
    };
    const Box3 seen = slice(camera.near, camera.far);
    const double nearest = std::max(-transformed(bounds_of(casters), camera.view_from_frame).max.z, camera.near);

    std::vector<ShadowView> views;
    double from = camera.near, to = std::max(2 * nearest, camera.far / 100);
    for (; views.size() + 1 < kMostSlices && to > 0 && to < camera.far; from = to, to *= 3) {
        const Box3 part = slice(from, to);
        if (side(part) > 0.7 * side(seen)) break;
        add_view(view, part, false, views);
    }
    if (!beyond_camera || side(seen) < 0.7 * side(all)) add_view(view, seen, false, views);
    if (beyond_camera) add_view(view, all, false, views);
    return views;
}

// One view if it can hold all that matters, or else the faces of a cube.
std::vector<ShadowView> local_views(const FrameLight& light, const Items& casters) {
    constexpr double kWidestTangent = 1.6;
    std::vector<ShadowView> views;
    const Vec2 cone = portable::direction(light.outer_angle);
    if (light.kind == LightKind::spot && cone.y < kWidestTangent * cone.x) {
        const Mat4 view = view_along(light.position, light.direction);
        const Vec2 reach(cone.y / cone.x);
        add_view(view, within_window(extent_in_view(casters, view, true), -reach, reach), true, views);
        return views;
    }
    const Box3 box = bounds_of(casters);
    if (!box.contains(Vec3(light.position))) {
        const Mat4 view = view_along(light.position, glm::normalize(box.center() - Vec3(light.position)));
        const Box3 extent = extent_in_view(casters, view, true);
        if (transformed(box, view).max.z < 0 && std::max(extent.size().x, extent.size().y) < 2 * kWidestTangent) {
            add_view(view, extent, true, views);
            return views;
        }
    }
    for (int face = 0; face < 6; ++face) {
        const Mat4 view = cube_face_view(light.position, face);
        add_view(view, within_window(extent_in_view(casters, view, true), Vec2(-1), Vec2(1)), true, views);
    }
    return views;
}

}  // namespace

Items shadow_casters(const std::vector<Item>& items, const FrameLight& light, const Box3& scene) {
    Items casters;
    for (const Item& item : items)
        if (item.has_triangles() && item.instance->casts_shadows &&
            !is_behind_everything(item.instance->bounds, light, scene))
            casters.push_back(&item);
    return casters;
}

std::vector<ShadowView> plan_shadow_views(const FrameLight& light, const Items& casters, const FrameCamera& camera,
                                          bool beyond_camera) {
    if (casters.empty()) return {};
    if (light.kind == LightKind::directional) return directional_views(light, casters, camera, beyond_camera);
    return local_views(light, casters);
}

}  // namespace rastrum::raster
