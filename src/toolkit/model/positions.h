// Keeps the precision that a file has in single-precision positions, by moving an offset and a scale into their node.
#pragma once

#include "rastrum/scene.h"
#include "toolkit/scene/space.h"
#include "toolkit/support/array.h"

namespace rastrum::model {

// The box of the points that are finite.
template <class Point>
Box3 finite_bounds(std::span<const Point> points) {
    std::vector<Box3> boxes(divide_up(points.size(), kValuesPerTask));
    for_each_range(points.size(), kValuesPerTask, [&](size_t begin, size_t end) {
        Point low(INFINITY), high(-INFINITY);
        for (const Point& point : points.subspan(begin, end - begin)) {
            if (point.x * 0 + point.y * 0 + point.z * 0 != 0) continue;
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        boxes[begin / kValuesPerTask] = {low, high};
    });
    Box3 all;
    for (const Box3& box : boxes) detail::include(all, box);
    return all;
}

// A point of the file is origin + scale * the packed one. Ordinary models are left as they are.
struct Packing {
    Vec3 origin{0};
    double scale = 1;  // a power of two

    // Throws past kMaxMagnitude.
    static Packing suiting(const Box3& bounds);

    bool operator==(const Packing&) const = default;
    Placement placement() const { return {.translation = origin, .scale = Vec3(scale)}; }

    template <class Point>
    Array<Float3> pack(std::span<const Point> points) const {
        const double factor = 1 / scale;
        return generate(points.size(), [&](size_t i) { return Float3((Vec3(points[i]) - origin) * factor); });
    }
};

struct PackedPositions {
    Packing packing;
    Array<Float3> values;
};

PackedPositions pack_positions(std::span<const Vec3> points);

}  // namespace rastrum::model
