#include "toolkit/vector/projector.h"

#include <algorithm>
#include <glm/matrix.hpp>

namespace rastrum::drawing {
namespace {

Mat4 place_matrix(const FrameCamera& camera) {
    const Mat4 clip = glm::transpose(camera.clip_from_frame());
    const Vec4 x = (clip[3] + clip[0]) * (camera.pixels_wide / 2.0),
               y = (clip[3] - clip[1]) * (camera.pixels_high / 2.0);
    return glm::transpose(Mat4(x, y, -glm::transpose(camera.view_from_frame)[2], clip[3]));
}

Mat3 screen_matrix(const FrameCamera& camera) {
    const auto at_unit_depth = [&](Vec2 pixel) {
        const Ray ray = camera.ray(pixel);
        const double depth = glm::dot(ray.origin - camera.position(), camera.forward());
        return ray.origin + ray.direction * ((1 - depth) / glm::dot(ray.direction, camera.forward()));
    };
    const Vec3 corner = at_unit_depth({0, 0});
    return {at_unit_depth({1, 0}) - corner, at_unit_depth({0, 1}) - corner, corner};
}

}  // namespace

Projector::Projector(const Frame& frame)
    : place_from_frame_(place_matrix(frame.camera)),
      screen_(screen_matrix(frame.camera)),
      frustum_(frame.camera.clip_from_frame()),
      eye_(frame.camera.projection == Projection::perspective ? Vec4(frame.camera.position(), 1)
                                                              : Vec4(-frame.camera.ray(Vec2(0)).direction, 0)) {
    if (frame.bounds.empty()) return;
    const double reach = glm::length(frame.bounds.size());
    beyond_ =
        glm::dot(frame.bounds.center() - frame.camera.position(), frame.camera.forward()) + (reach > 0 ? reach : 1);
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
    const Vec4 projected = place_from_frame_ * Vec4(point, 1);
    return {Vec2(projected) / projected.w, eye_.w == 0 ? beyond_ - projected.z : 1 / projected.z};
}

}  // namespace rastrum::drawing
