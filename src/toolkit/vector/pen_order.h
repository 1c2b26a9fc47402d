#pragma once

#include "rastrum/polygon.h"

namespace rastrum::drawing {

// Orders and reverses polylines so that a pen, starting at the origin, always goes on to the nearest free end.
std::vector<Polygon> in_pen_order(std::vector<Polygon> polylines);

}  // namespace rastrum::drawing
