#pragma once

#include "rastrum/frame.h"

namespace rastrum::cli {

// Steers a camera round the point that it looks at. Drags are in heights of the picture, to the right and down.
class Orbit {
public:
    // From the frame's camera, which must not have been moved.
    Orbit(const Frame& frame, Vec3 up);

    void turn(Vec2 drag);
    void pan(Vec2 drag);
    // Above 1 is closer.
    void zoom(double factor);

    void apply(View& view) const;

private:
    Mat4 camera_transform() const;

    Vec3 up_;
    bool has_perspective_;
    Mat3 basis_;
    double distance_, span_;  // to the pivot, and of the picture's height there, both before zooming
    Vec3 pivot_;
    double zoom_ = 1;
    Mat4 start_;
};

}  // namespace rastrum::cli
