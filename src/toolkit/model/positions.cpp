#include "toolkit/model/positions.h"

#include "toolkit/support/check.h"

namespace rastrum::model {

Packing Packing::suiting(const Box3& bounds) {
    constexpr double kFarthest = 16, kLeastSize = 1e-6, kMostSize = 1e9;
    Packing packing;
    if (bounds.empty()) return packing;
    detail::check_all_finite(std::array{bounds.min, bounds.max}, "a coordinate");
    const double size = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    if (glm::length(bounds.center()) > kFarthest * size) packing.origin = bounds.center();
    if (size > 1 / kMaxMagnitude && (size < kLeastSize || size > kMostSize))
        packing.scale = std::ldexp(1, std::ilogb(size));
    return packing;
}

PackedPositions pack_positions(std::span<const Vec3> points) {
    const Packing packing = Packing::suiting(finite_bounds(points));
    return {packing, packing.pack(points)};
}

}  // namespace rastrum::model
