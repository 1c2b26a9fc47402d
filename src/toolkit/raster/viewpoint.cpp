#include "toolkit/raster/viewpoint.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace rastrum::raster {

Viewpoint Viewpoint::of(const FrameCamera& camera, Vec2 jitter, Vec2 lens) {
    const Mat4 flip = glm::scale(Mat4(1), Vec3(1, -1, 1));
    return {flip * camera.clip_from_view(jitter, lens) * camera.view_from_frame,
            {camera.pixels_wide, camera.pixels_high}};
}

bool Viewpoint::is_parallel() const { return Vec3(glm::row(clip_from_frame, 3)) == Vec3(0); }

Vec4 Viewpoint::eye() const {
    const Vec4 eye = -glm::inverse(clip_from_frame)[2];
    return is_parallel() ? Vec4(glm::normalize(Vec3(eye)), 0) : eye / eye.w;
}

Mat3 Viewpoint::direction_from_device() const {
    if (is_parallel()) return {Vec3(0), Vec3(0), -Vec3(eye())};
    const Mat4 rows = glm::transpose(clip_from_frame);
    return glm::inverse(glm::transpose(Mat3(Vec3(rows[0]), Vec3(rows[1]), Vec3(rows[3]))));
}

Rect Viewpoint::area_of(const Box3& box, int margin) const {
    if (box.empty()) return {};
    Box2 seen;
    for (const Vec3& corner : corners_of(box)) {
        const Vec4 clip = clip_from_frame * Vec4(corner, 1);
        if (!(clip.w > 0)) return whole();
        seen.add((Vec2(clip) / clip.w + 1.0) / 2.0 * Vec2(size));
    }
    seen = seen.grown(margin);
    const glm::ivec2 low = glm::clamp(glm::floor(seen.min), Vec2(0), Vec2(size));
    const glm::ivec2 high = glm::clamp(glm::ceil(seen.max), Vec2(0), Vec2(size));
    return {low.x, low.y, high.x, high.y};
}

Viewpoint Viewpoint::cropped(const Rect& area) const {
    const Vec2 part(area.width(), area.height()), middle = Vec2(area.x0, area.y0) + part / 2.0;
    const Mat4 zoom = glm::scale(Mat4(1), Vec3(Vec2(size) / part, 1));
    return {zoom * shifted(Vec2(size) / 2.0 - middle).clip_from_frame, glm::ivec2(part), clip_plane};
}

Viewpoint Viewpoint::shifted(Vec2 pixels) const {
    return {glm::translate(Mat4(1), Vec3(2.0 * pixels / Vec2(size), 0)) * clip_from_frame, size, clip_plane};
}

Viewpoint Viewpoint::mirrored(Vec4 plane) const {
    const Mat4 reflection = Mat4(1) - 2.0 * glm::outerProduct(Vec4(Vec3(plane), 0), plane);
    return {clip_from_frame * reflection, size, plane};
}

Viewpoint Viewpoint::holding(const Box3& box) const {
    const Vec4 w = glm::row(clip_from_frame, 3), depth = is_parallel() ? glm::row(clip_from_frame, 2) : w;
    Box<1> range;
    for (const Vec3& corner : corners_of(box.grown(0.01 * glm::length(box.size()))))
        range.add(Vec<1>(glm::dot(depth, Vec4(corner, 1))));
    const double far = range.max.x, near = is_parallel() ? range.min.x : std::max(range.min.x, far * 1e-3);
    if (!(far > near)) return *this;
    const Vec4 z = is_parallel() ? 2.0 * depth - (far + near) * w : (far + near) * w - Vec4(0, 0, 0, 2 * far * near);
    return {glm::row(clip_from_frame, 2, z / (far - near)), size, clip_plane};
}

std::array<Vec3, 8> corners_of(const Box3& box) {
    std::array<Vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
    return corners;
}

Rect hull(const Rect& a, const Rect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

// GL 3.3 core, table 3.19.
Mat4 cube_face_view(Vec3 eye, int face) {
    Vec3 forward(0);
    forward[face / 2] = face % 2 ? -1 : 1;
    return glm::lookAt(eye, eye + forward, face / 2 == 1 ? Vec3(0, 0, forward.y) : Vec3(0, -1, 0));
}

}  // namespace rastrum::raster
