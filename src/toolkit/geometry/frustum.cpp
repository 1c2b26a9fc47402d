// Planes from a matrix: Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection
// matrix", 2001. Boxes under a transform: Arvo, "Transforming axis-aligned bounding boxes", Graphics Gems, 1990.
#include "rastrum/bounds.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// `reach(normal)` is how far a shape extends from its centre along a normal.
template <class Reach>
Containment classify_against(std::span<const HalfSpace<3>> planes, Vec3 center, Reach reach) {
    detail::check_finite(center, "a bounding shape's center");
    Containment result = Containment::inside;
    for (const HalfSpace<3>& plane : planes) {
        const double distance = plane.distance(center), extent = reach(plane.normal);
        if (distance < -extent) return Containment::outside;
        if (distance < extent) result = Containment::partial;
    }
    return result;
}

}  // namespace

Frustum::Frustum(const Mat4& clip_from_world) {
    const Mat4 rows = glm::transpose(clip_from_world);
    for (int side = 0; side < 6; ++side) {
        const Vec4 plane = side % 2 == 0 ? rows[3] + rows[side / 2] : rows[3] - rows[side / 2];
        detail::check_finite(plane, "an entry of the frustum's matrix");
        // A far plane at infinity has no normal, and a positive offset that lets everything in.
        const double length = glm::length(Vec3(plane)), scale = length > 0 ? 1 / length : 1;
        planes_[side] = {Vec3(plane) * scale, plane.w * scale};
    }
}

bool Frustum::contains(Vec3 point) const { return classify(Sphere{point, 0}) == Containment::inside; }

Containment Frustum::classify(const Sphere& sphere) const {
    detail::check_not_negative(sphere.radius, "a sphere's radius");
    return classify_against(planes_, sphere.center, [&](Vec3 normal) { return normal == Vec3(0) ? 0 : sphere.radius; });
}

Containment Frustum::classify(const Box3& box) const {
    if (box.empty()) return Containment::outside;
    const Vec3 half = box.size() / 2.0;
    return classify_against(planes_, box.center(), [&](Vec3 normal) { return glm::dot(glm::abs(normal), half); });
}

Box3 transformed(const Box3& box, const Mat4& transform) {
    if (box.empty()) return {};
    const Vec3 center(transform * Vec4(box.center(), 1));
    detail::check_finite(center, "a transformed box's center");
    Vec3 half(0);
    for (int axis = 0; axis < 3; ++axis) half += glm::abs(Vec3(transform[axis])) * (box.size()[axis] / 2);
    return {center - half, center + half};
}

}  // namespace rastrum
