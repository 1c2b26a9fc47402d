#pragma once

#include "toolkit/vector/projector.h"

namespace rastrum::drawing {

// Whether the instance is made of these, and is not a volume's box.
bool is_made_of(const Instance& instance, Topology topology);

// The frame's triangles that are in view. A face's object is its instance, and its source is its triangle there.
// With `by_material`, maps and vertex colours make no face translucent.
Faces project_faces(const Frame& frame, const Projector& projector, bool by_material);

Triangle3 frame_triangle(const Instance& instance, uint32_t triangle);

}  // namespace rastrum::drawing
