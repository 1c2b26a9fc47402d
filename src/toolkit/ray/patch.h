// Where rays meet rational Bézier patches, to the precision of a double. Nothing is tessellated.
#pragma once

#include <optional>

#include "rastrum/surface.h"

namespace rastrum::ray {

// Appends parts of `patch` that are flat enough to have tight boxes, and for most rays to be solved in one go.
void split_until_flat(const Patch& patch, std::vector<Patch>& pieces);

struct PatchHit {
    double distance;  // in lengths of the ray's direction
    Vec2 local;       // from 0 to 1 across the patch
};

// The nearest crossing between the distances `near` and `far`.
std::optional<PatchHit> intersect(const Patch& patch, Vec3 origin, Vec3 direction, double near, double far);

}  // namespace rastrum::ray
