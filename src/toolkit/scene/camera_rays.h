#pragma once

#include "rastrum/camera.h"

namespace rastrum::detail {

// FrameCamera::ray, with what all of a camera's rays share worked out once. The camera must outlive it.
class CameraRays {
public:
    explicit CameraRays(const FrameCamera& camera);

    Ray through(Vec2 pixel, Vec2 lens) const;

private:
    const FrameCamera* camera_;
    Vec2 pixels_per_unit_, half_window_, shear_;
};

}  // namespace rastrum::detail
