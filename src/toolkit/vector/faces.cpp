#include "toolkit/vector/faces.h"

#include <algorithm>

namespace rastrum::drawing {

void Faces::add_places(Face face, std::span<const Vec3> places) {
    // The largest triangle of a fan gives the plane best.
    size_t largest = 0;
    double area = 0, longest = 0;
    for (size_t i = 2; i < places.size(); ++i) {
        const Vec2 first = places[i - 1] - places[0], second = places[i] - places[0];
        longest = std::max({longest, glm::dot(first, first), glm::dot(second, second)});
        if (std::abs(cross(first, second)) <= std::abs(area)) continue;
        area = cross(first, second);
        largest = i;
    }
    if (area * area <= 4 * kThin * kThin * longest) return;
    face.nearness = Linear::through(places[0], places[largest - 1], places[largest]);
    scratch_.assign(places.begin(), places.end());
    if (area < 0) std::reverse(scratch_.begin(), scratch_.end());
    add(face, scratch_);
}

Side depth_order(const Face& face, const Face& other, Corners region) {
    bool ahead = false, behind = false;
    for (const Vec2 corner : region) {
        const double own = face.nearness(corner), others = other.nearness(corner);
        ahead |= own - others > kTie * std::abs(own);
        behind |= others - own > kTie * std::abs(others);
    }
    if (ahead) return behind ? Side::both : Side::positive;
    return behind ? Side::negative : Side::neither;
}

}  // namespace rastrum::drawing
