#include "rastrum/transform.h"

#include <algorithm>

#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {

Transform Transform::rotation(double angle) {
    detail::check_finite(angle, "the angle");
    const Vec2 x_axis = portable::direction(angle);
    return {x_axis, perpendicular(x_axis)};
}

Transform Transform::fitting(const Box2& content, const Box2& frame) {
    if (content.empty() || frame.empty()) detail::fail({"cannot fit an empty box, or into one"});
    const Vec2 share = content.size() / frame.size();
    const double largest = std::max(share.x, share.y);
    return translation(frame.center()) * scaling(Vec2(largest > 0 ? 1 / largest : 1)) * translation(-content.center());
}

Box2 Transform::operator()(const Box2& box) const {
    if (box.empty()) return {};
    return Box2::around(std::array{(*this)(box.min), (*this)(box.max), (*this)(Vec2(box.min.x, box.max.y)),
                                   (*this)(Vec2(box.max.x, box.min.y))});
}

// A 2 by 2 matrix is the sum of a scaled rotation and a scaled reflection, and stretches most where they line up.
double Transform::greatest_scale() const {
    return (glm::length(x_axis + perpendicular(y_axis)) + glm::length(x_axis - perpendicular(y_axis))) / 2;
}

Transform Transform::inverse() const {
    const double area = determinant();
    if (area == 0) detail::fail({"the transform flattens the plane, and has no inverse"});
    Transform result{Vec2(y_axis.y, -x_axis.y) / area, Vec2(-y_axis.x, x_axis.x) / area};
    result.origin = -result.linear(origin);
    return result;
}

}  // namespace rastrum
