#include "toolkit/model/formats/polygons.h"

#include "rastrum/error.h"
#include "rastrum/polygon.h"

namespace rastrum::model {

std::vector<Triangle> cut_concave_polygon(std::span<const Float3> polygon) {
    const auto spoke = [&](size_t i) { return Vec3(polygon[i]) - Vec3(polygon[0]); };
    Vec3 normal(0);
    for (size_t i = 2; i < polygon.size(); ++i) normal += glm::cross(spoke(i - 1), spoke(i));
    bool folds = false;
    for (size_t i = 2; i < polygon.size(); ++i) folds |= glm::dot(glm::cross(spoke(i - 1), spoke(i)), normal) < 0;
    if (!folds) return {};

    // Dropping a coordinate is exact, so corners that coincide or lie in a line still do.
    const Vec3 size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    Polygon flat;
    for (const Float3& point : polygon)
        flat.emplace_back(point[(axis + 1) % 3], normal[axis] > 0 ? point[(axis + 2) % 3] : -point[(axis + 2) % 3]);
    try {
        return triangulate(std::span(&flat, 1));
    } catch (const Error&) {
        return {};
    }
}

}  // namespace rastrum::model
