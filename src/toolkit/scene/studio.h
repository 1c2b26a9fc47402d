// The light and the backdrop of a scene that has none. The studio turns with the camera.
#pragma once

#include "rastrum/frame.h"

namespace rastrum::detail {

inline constexpr double kStudioAzimuth = radians(32), kStudioElevation = radians(22);
inline constexpr Backdrop kStudioBackdrop{{0.30, 0.325, 0.37}, {0.115, 0.125, 0.15}};

// Turns the studio's directions into the frame's.
Mat3 frame_from_studio(const FrameCamera& camera);

std::vector<FrameLight> studio_lights(const Mat3& frame_from_studio);

// For a part with no material.
Material plain_material(bool has_vertex_colors);

}  // namespace rastrum::detail
