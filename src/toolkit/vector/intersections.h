#pragma once

#include "rastrum/clipping.h"
#include "toolkit/vector/face_index.h"

namespace rastrum::drawing {

// The segments, between places, where faces pass through each other or one object stands on another.
std::vector<Segment3> intersection_lines(const FaceIndex& index);

}  // namespace rastrum::drawing
