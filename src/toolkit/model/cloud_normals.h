#pragma once

#include "toolkit/support/array.h"

namespace rastrum::model {

// For each point, the normal of the surface that those around it lie on. Which side it points to is arbitrary.
Array<Float3> estimate_normals(std::span<const Float3> points);

}  // namespace rastrum::model
