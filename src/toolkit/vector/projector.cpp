#include "toolkit/vector/projector.h"

#include <algorithm>

namespace rastrum::drawing {

Projector::Projector(const Frame& frame)
    : camera_(frame.camera),
      frustum_(camera_.clip_from_frame()),
      eye_(camera_.projection == Projection::perspective ? Vec4(camera_.position(), 1)
                                                         : Vec4(-camera_.ray(Vec2(0)).direction, 0)) {
    if (frame.bounds.empty()) return;
    const double reach = glm::length(frame.bounds.size());
    beyond_ = glm::dot(frame.bounds.center() - camera_.position(), camera_.forward()) + (reach > 0 ? reach : 1);
}

void Projector::add_triangle(const Triangle3& triangle, const Face& face, Faces& faces) const {
    bool whole = true;
    for (const HalfSpace<3>& plane : frustum_.planes()) {
        const auto inside =
            std::count_if(triangle.begin(), triangle.end(), [&](Vec3 p) { return plane.distance(p) >= 0; });
        if (inside == 0) return;
        whole &= inside == 3;
    }
    if (whole) return faces.add_places(face, Triangle3{place(triangle[0]), place(triangle[1]), place(triangle[2])});
    std::vector<Vec3> corners = clip_sutherland_hodgman(triangle, frustum_);
    for (Vec3& corner : corners) corner = place(corner);
    faces.add_places(face, corners);
}

Interval Projector::part_in_view(const Segment3& segment) const {
    Interval part;
    for (const HalfSpace<3>& plane : frustum_.planes())
        part.keep_positive(plane.distance(segment.from), plane.distance(segment.to));
    return part;
}

std::optional<Segment3> Projector::places(const Segment3& segment) const {
    const Interval part = part_in_view(segment);
    if (part.empty()) return {};
    const Segment3 seen = part_of(segment, part);
    return Segment3{place(seen.from), place(seen.to)};
}

Vec3 Projector::place(Vec3 point) const {
    const Vec3 projected = camera_.project(point);
    return {projected.x, projected.y, eye_.w == 0 ? beyond_ - projected.z : 1 / projected.z};
}

}  // namespace rastrum::drawing
