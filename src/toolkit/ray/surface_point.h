// The geometry of a hit, in frame space.
#pragma once

#include "toolkit/ray/query.h"

namespace rastrum::ray {

// Texture coordinates, and how they change along the surface.
struct Mapping {
    Float2 uv{0};
    Vec3 u_gradient{0}, v_gradient{0};

    Vec2 change(Vec3 step) const { return {glm::dot(u_gradient, step), glm::dot(v_gradient, step)}; }
};

struct SurfacePoint {
    Vec3 position{0};
    // Of unit length, on the front. Lines and points without normals have zeros.
    Vec3 face_normal{0}, normal{0};
    // Of the whole triangle, of the patch were it all stretched as here, or of a steradian of the sphere.
    double area = 0;
    Float4 color{1};
};

SurfacePoint surface_point(const Hit& hit, double time);

// Only meshes have a second set of coordinates.
Mapping mapping_at(const Hit& hit, double time, int uv_set);

// With its handedness in w. Where the shape brings none of its own, it follows `mapping`.
Float4 tangent_at(const Hit& hit, double time, Vec3 normal, const Mapping& mapping);

// How far the smooth surface that a triangle's normals suggest is above it, on the side of `face_normal`.
Vec3 bulge(const Hit& hit, double time, Vec3 face_normal);

}  // namespace rastrum::ray
