#pragma once

#include <optional>

#include "rastrum/bounds.h"
#include "rastrum/camera.h"

namespace rastrum::ray {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The part of a ray that is in a box, if any. The direction need not have unit length.
inline std::optional<Vec2> span_in(const Box3& box, const Ray& ray) {
    const Vec3 slowness = 1.0 / ray.direction, low = (box.min - ray.origin) * slowness,
               high = (box.max - ray.origin) * slowness;
    const Vec3 enter = glm::min(low, high), leave = glm::max(low, high);
    const Vec2 span(std::max(std::max(ray.near, enter.x), std::max(enter.y, enter.z)),
                    std::min(std::min(ray.far, leave.x), std::min(leave.y, leave.z)));
    return span.x <= span.y && span.x < kInfinity ? std::optional(span) : std::nullopt;
}

}  // namespace rastrum::ray
