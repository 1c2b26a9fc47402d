#include "rastrum/scene.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

// The rotation by `second` after `first`.
Vec4 compose(Vec4 second, Vec4 first) {
    const Vec3 a(second), b(first);
    return {second.w * b + first.w * a + glm::cross(a, b), second.w * first.w - glm::dot(a, b)};
}

}  // namespace

Vec4 from_axis_angle(Vec3 axis, double angle) {
    const Vec2 half = portable::direction(angle / 2);
    return {detail::unit_or(axis, Vec3(0)) * half.y, half.x};
}

Vec4 from_euler_angles(Vec3 angles) {
    return compose(from_axis_angle({0, 0, 1}, angles.z),
                   compose(from_axis_angle({0, 1, 0}, angles.y), from_axis_angle({1, 0, 0}, angles.x)));
}

Mat3 detail::rotation_matrix(Vec4 quaternion) {
    const Vec4 unit = unit_or(quaternion, Vec4(0, 0, 0, 1));
    Mat3 matrix(1);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 twice = 2.0 * glm::cross(Vec3(unit), matrix[axis]);
        matrix[axis] += unit.w * twice + glm::cross(Vec3(unit), twice);
    }
    return matrix;
}

Mat3 detail::rotation_about(Vec3 axis, double angle) { return rotation_matrix(from_axis_angle(axis, angle)); }

Mat4 Placement::to_matrix() const {
    Mat3 linear = detail::rotation_matrix(rotation);
    if (target) linear = detail::basis_facing(translation - *target, up) * linear;
    for (int axis = 0; axis < 3; ++axis) linear[axis] *= scale[axis];
    return detail::affine(linear, translation) * matrix;
}

}  // namespace rastrum
