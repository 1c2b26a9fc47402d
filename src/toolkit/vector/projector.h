#pragma once

#include "rastrum/clipping.h"
#include "rastrum/frame.h"
#include "toolkit/vector/faces.h"

namespace rastrum::drawing {

using Triangle3 = std::array<Vec3, 3>;

// Takes shapes from frame space to places, clipped to what the camera sees.
class Projector {
public:
    explicit Projector(const Frame& frame);

    void add_triangle(const Triangle3& triangle, const Face& face, Faces& faces) const;
    // The part of a segment that is in view.
    Interval part_in_view(const Segment3& segment) const;
    // The places at the ends of that part.
    std::optional<Segment3> places(const Segment3& segment) const;
    // The point must be in view.
    Vec3 place(Vec3 point) const;
    // A point that is seen at this point of the picture.
    Vec3 seen_at(Vec2 pixel) const { return screen_ * Vec3(pixel, 1); }
    // A vector, of any length, from a point towards the eye.
    Vec3 to_eye(Vec3 point) const { return Vec3(eye_) - point * eye_.w; }

private:
    Mat4 place_from_frame_;  // gives x and y times w, the depth, and w
    Mat3 screen_;            // from a pixel and 1 to a plane in front of the camera
    Frustum frustum_;
    Vec4 eye_;           // a point, or a direction for parallel projections
    double beyond_ = 0;  // a depth well past the scene
};

// A segment's own ends are kept to the bit, so that chains of segments stay joined.
inline Segment3 part_of(const Segment3& segment, Interval part) {
    return {glm::mix(segment.from, segment.to, part.low), glm::mix(segment.from, segment.to, part.high)};
}

inline Vec3 frame_position(const Instance& instance, uint32_t vertex) {
    return instance.transform * Vec4(instance.mesh->positions[vertex], 1);
}

// 1, or -1 if the instance's front faces are clockwise.
inline double handedness(const Instance& instance) { return glm::determinant(Mat3(instance.transform)) < 0 ? -1 : 1; }

}  // namespace rastrum::drawing
