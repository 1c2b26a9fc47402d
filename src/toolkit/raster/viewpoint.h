#pragma once

#include <array>
#include <optional>

#include "base/rect.h"
#include "rastrum/bounds.h"
#include "rastrum/camera.h"

namespace rastrum::raster {

// How frame space falls on a target: for the camera, a light, a mirror or a cube's face.
struct Viewpoint {
    Mat4 clip_from_frame{1};
    glm::ivec2 size{1};
    // Only the side where this is positive is seen.
    std::optional<Vec4> clip_plane;

    // The top of the picture is the target's first row, so that rows are read in the order that they are kept.
    static Viewpoint of(const FrameCamera& camera, Vec2 jitter = Vec2(0), Vec2 lens = Vec2(0));

    Rect whole() const { return {0, 0, size.x, size.y}; }
    bool is_parallel() const;
    bool reverses_winding() const { return glm::determinant(clip_from_frame) > 0; }
    // A point or, with w = 0, the unit direction towards the eye of a parallel view.
    Vec4 eye() const;
    // From (x, y, 1) in device coordinates to the direction of sight.
    Mat3 direction_from_device() const;
    // The pixels that a box may cover, with a margin.
    Rect area_of(const Box3& box, int margin = 1) const;

    // The area may reach beyond the target.
    Viewpoint cropped(const Rect& area) const;
    // The picture moves by so many pixels.
    Viewpoint shifted(Vec2 pixels) const;
    // What is seen in a mirror, whose plane has a unit normal on the eye's side.
    Viewpoint mirrored(Vec4 plane) const;
    // With near and far planes that just hold the box.
    Viewpoint holding(const Box3& box) const;
};

std::array<Vec3, 8> corners_of(const Box3& box);
Rect hull(const Rect& a, const Rect& b);

// From frame space to that of a camera at `eye`, for one face of a cube map.
Mat4 cube_face_view(Vec3 eye, int face);

}  // namespace rastrum::raster
