// Where rays meet rational Bézier patches, to the precision of a double. Nothing is tessellated.
#pragma once

#include "rastrum/camera.h"
#include "rastrum/surface.h"
#include "toolkit/ray/span.h"

namespace rastrum::ray {

// A part of a patch that is nearly flat.
struct Piece {
    Patch patch;
    Mat3 axes{1};  // the third is across it
    Box3 box;      // along those axes
    // A ray whose cosine with the third axis is above this crosses the piece once at most.
    double steep = 2;

    bool is_steep(Vec3 direction) const {
        const double across = glm::dot(direction, axes[2]);
        return across * across > steep * steep * glm::dot(direction, direction);
    }
};

void split_until_flat(const Patch& patch, std::vector<Piece>& pieces);

struct PatchHit {
    double distance;  // in lengths of the ray's direction, which need not be 1
    Vec2 local;       // from 0 to 1 across the piece
};

std::optional<PatchHit> intersect(const Piece& piece, const Ray& ray);

// The point, and the derivatives along u and v.
std::array<Vec3, 3> tangent_plane(const Patch& patch, Vec2 local);

}  // namespace rastrum::ray
