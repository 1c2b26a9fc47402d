#pragma once

#include "toolkit/vector/marks.h"

namespace rastrum::drawing {

// Drops points that opaque ones before them in the list cover entirely. Most of a dense cloud goes.
void drop_covered_points(std::vector<Mark>& front_first, Vec2 picture_size);

}  // namespace rastrum::drawing
