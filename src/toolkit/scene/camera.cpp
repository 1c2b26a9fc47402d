#include "rastrum/camera.h"

#include "toolkit/scene/camera_rays.h"
#include "toolkit/scene/framing.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

bool has_perspective(const Camera& camera) { return camera.projection == Projection::perspective; }

// Half of what the picture spans; in perspective, at a depth of 1.
Vec2 half_window(const FrameCamera& camera) {
    const double half = has_perspective(camera) ? detail::tangent_of(camera.fov / 2) : camera.height / 2;
    return {half * camera.pixels_wide / camera.pixels_high, half};
}

Vec2 pixels_per_clip_unit(const FrameCamera& camera) { return Vec2(camera.pixels_wide, -camera.pixels_high) / 2.0; }

}  // namespace

Vec2 detail::oblique_shear(const Camera& camera) {
    if (camera.projection != Projection::oblique) return Vec2(0);
    return portable::direction(camera.oblique_angle) * camera.oblique_scale;
}

Mat4 FrameCamera::clip_from_view(Vec2 jitter, Vec2 lens) const {
    const Vec2 zoom = 1.0 / half_window(*this), shift = -jitter / pixels_per_clip_unit(*this);
    Mat4 matrix(0);
    matrix[0][0] = zoom.x;
    matrix[1][1] = zoom.y;
    if (has_perspective(*this)) {
        // The eye moves to its point of the lens, and the view is sheared so that the plane in focus stays put.
        const Vec2 eye = lens * (aperture / 2) * zoom;
        matrix[2] = Vec4(-shift - (aperture > 0 ? eye / focus : Vec2(0)), (far + near) / (near - far), -1);
        matrix[3] = Vec4(-eye, 2 * far * near / (near - far), 0);
    } else {
        const Vec2 shear = detail::oblique_shear(*this) * zoom;
        matrix[2] = Vec4(-shear, 2 / (near - far), 0);
        matrix[3] = Vec4(shift - shear * focus, (far + near) / (near - far), 1);
    }
    return matrix;
}

Ray FrameCamera::ray(Vec2 pixel, Vec2 lens) const { return detail::CameraRays(*this).through(pixel, lens); }

detail::CameraRays::CameraRays(const FrameCamera& camera)
    : camera_(&camera),
      pixels_per_unit_(pixels_per_clip_unit(camera)),
      half_window_(half_window(camera)),
      shear_(oblique_shear(camera)) {}

[[gnu::flatten]] Ray detail::CameraRays::through(Vec2 pixel, Vec2 lens) const {
    const FrameCamera& camera = *camera_;
    const Vec2 place = (pixel / pixels_per_unit_ + Vec2(-1, 1)) * half_window_;
    // The ray is at start + slope * depth. A parallel one starts on the near plane, which may be behind the camera.
    Vec2 start, slope;
    double first_depth = 0;
    if (has_perspective(camera)) {
        start = lens * (camera.aperture / 2);
        slope = camera.aperture > 0 ? place - start / camera.focus : place;
    } else {
        slope = -shear_;
        start = place - slope * camera.focus;
        first_depth = camera.near;
    }
    const double stretch = glm::length(Vec3(slope, 1));
    return {apply(camera.frame_from_view, Vec3(start + slope * first_depth, -first_depth)),
            Mat3(camera.frame_from_view) * (Vec3(slope, -1) / stretch), (camera.near - first_depth) * stretch,
            (camera.far - first_depth) * stretch};
}

Vec3 FrameCamera::project(Vec3 point) const {
    const Vec4 view = view_from_frame * Vec4(point, 1), clip = clip_from_view() * view;
    return {(Vec2(clip) / clip.w + Vec2(1, -1)) * pixels_per_clip_unit(*this), -view.z};
}

double FrameCamera::pixel_size(double depth) const {
    return 2 * half_window(*this).y / pixels_high * (has_perspective(*this) ? depth : 1);
}

}  // namespace rastrum
