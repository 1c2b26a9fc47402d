// Where a light's shadow maps look. Each is square, and is cropped to the objects that cast shadows.
#pragma once

#include "toolkit/raster/items.h"
#include "toolkit/raster/viewpoint.h"

namespace rastrum::raster {

// A point is looked up in the first map that holds it this near its centre, as a share of the map's side.
inline constexpr double kShadowInterior = 0.47;

struct ShadowView {
    Mat4 clip_from_frame;
    double width;      // of what it covers, at a distance of 1 if it is in perspective
    Vec2 depth_terms;  // stored depth is x + y * distance or, in perspective, x + y / distance
};

// The items that can come between this light and anything else.
Items shadow_casters(const std::vector<Item>& items, const FrameLight& light, const Box3& scene);

// Six at most. `beyond_camera`: reflections may show places that the camera does not.
std::vector<ShadowView> plan_shadow_views(const FrameLight& light, const Items& casters, const FrameCamera& camera,
                                          bool beyond_camera);

}  // namespace rastrum::raster
