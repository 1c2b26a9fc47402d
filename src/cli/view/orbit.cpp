#include "cli/view/orbit.h"

#include <algorithm>

#include "toolkit/scene/space.h"

namespace rastrum::cli {

Orbit::Orbit(const Frame& frame, Vec3 up)
    : up_(glm::normalize(up)),
      has_perspective_(frame.camera.projection == Projection::perspective),
      basis_(frame.camera.frame_from_view),
      distance_(frame.camera.focus / frame.scale),
      span_(frame.camera.pixel_size(frame.camera.focus) * frame.camera.pixels_high / frame.scale),
      pivot_(frame.origin + frame.camera.position() / frame.scale - basis_[2] * distance_),
      start_(camera_transform()) {}

// The scene follows the pointer, and the camera stops at the poles.
void Orbit::turn(Vec2 drag) {
    const double elevation = std::asin(std::clamp(glm::dot(basis_[2], up_), -1.0, 1.0));
    const double rise = std::clamp(elevation + kPi * drag.y, -kPi / 2, kPi / 2) - elevation;
    basis_ = detail::rotation_about(up_, -kPi * drag.x) * detail::rotation_about(basis_[0], -rise) * basis_;
}

void Orbit::pan(Vec2 drag) { pivot_ += basis_ * Vec3(-drag.x, drag.y, 0) * (span_ / zoom_); }

void Orbit::zoom(double factor) { zoom_ = std::clamp(zoom_ * factor, 1e-2, 1e4); }

Mat4 Orbit::camera_transform() const {
    return detail::affine(basis_, pivot_ + basis_[2] * (has_perspective_ ? distance_ / zoom_ : distance_));
}

void Orbit::apply(View& view) const {
    view.camera_move = camera_transform() * glm::inverse(start_);
    view.magnification = zoom_;
}

}  // namespace rastrum::cli
