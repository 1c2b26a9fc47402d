// The camera that a scene without one is seen by, and what is left to be chosen of any camera.
#pragma once

#include "base/function_ref.h"
#include "rastrum/frame.h"
#include "toolkit/scene/pose.h"

namespace rastrum::detail {

// How far the picture of a point moves as its depth grows by 1.
Vec2 oblique_shear(const Camera& camera);

// The rotation that takes y to `up`; for an up of z, it takes z to -y.
Mat3 upright_basis(Vec3 up);

// Calls its argument with each pose that the picture must hold.
using PoseVisitor = FunctionRef<void(FunctionRef<void(const Pose&)>)>;

// `box` is around all those poses, and the turntable goes round its centre. The result is in the world's space.
PosedCamera framing_camera(const RenderSettings& settings, const Box3& box, PoseVisitor visit_poses);

// Fills in the focus and the clipping planes, where they are 0, to suit the frame's instances.
void settle_depths(Frame& frame);

}  // namespace rastrum::detail
