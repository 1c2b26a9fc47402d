// How much of a pixel lies inside a shape, for antialiased points, lines and polygons.
#pragma once

#include <array>

#include "ir/ir.h"

namespace rastrum::stages {

// Exact. The pixel is the unit square; a triangle repeats a corner.
ir::F32 emit_polygon_area(const std::array<ir::Vec2, 4>& corners);

// A ramp one pixel wide, placed so that the sum over all pixels is the disc's area.
ir::F32 emit_disc_area(ir::F32 distance, ir::F32 radius);

}  // namespace rastrum::stages
