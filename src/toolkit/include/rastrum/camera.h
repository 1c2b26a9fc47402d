#pragma once

#include "rastrum/vector.h"

namespace rastrum {

enum class Projection { perspective, orthographic, oblique };

// A camera is at its node's origin and looks along the node's -z, with +y up. The picture's width follows from its
// height, as pixels are square. Lengths are the world's, whatever the node's scale.
struct Camera {
    Projection projection = Projection::perspective;
    double fov = radians(30);  // perspective: from the bottom of the picture to the top
    double height = 2;         // the others: how much the picture spans

    // Oblique: depth beyond the plane in focus is drawn at this angle from the picture's +x, towards its top, and at
    // this scale. A cavalier drawing has 1, and a cabinet drawing a half.
    double oblique_angle = kPi / 4, oblique_scale = 0.5;

    double near = 0, far = 0;  // 0: wherever clips nothing

    double aperture = 0;  // the diameter of a perspective camera's lens
    double focus = 0;     // the depth that is sharp; 0: that of the node's target, or else of the scene's centre
    double shutter = 0;   // seconds that it stays open, from a frame's time on
};

struct Ray {
    Vec3 origin{0}, direction{0, 0, -1};  // the direction has unit length
    double near = 0, far = 0;             // the part of it between the clipping planes
};

// A camera in a frame, with nothing left to be chosen. Pixel (i, j) is the square from (i, j) to (i + 1, j + 1), with
// y down. A point of the lens is in the unit disc.
struct FrameCamera : Camera {
    int pixels_wide = 1, pixels_high = 1;
    Mat4 frame_from_view{1}, view_from_frame{1};  // rigid

    Vec3 position() const { return Vec3(frame_from_view[3]); }
    Vec3 forward() const { return -Vec3(frame_from_view[2]); }

    // OpenGL's projection, with the top of the picture at +y. Pixel centres see what `ray` sees from centre + `jitter`.
    Mat4 clip_from_view(Vec2 jitter = Vec2(0), Vec2 lens = Vec2(0)) const;
    Mat4 clip_from_frame() const { return clip_from_view() * view_from_frame; }

    Ray ray(Vec2 pixel, Vec2 lens = Vec2(0)) const;
    // The pixel that a point in front of the camera falls on, and its depth along the camera's axis.
    Vec3 project(Vec3 point) const;
    // How long a pixel is at this depth.
    double pixel_size(double depth) const;
};

}  // namespace rastrum
