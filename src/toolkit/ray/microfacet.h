// Rough and smooth interfaces. Directions are in a space where the surface's normal is +z, and point away from it.
#pragma once

#include <optional>

#include "rastrum/vector.h"

namespace rastrum::ray {

// Fresnel's equations, for unpolarised light. `eta` is the far side's index over the near side's.
double fresnel_reflectance(double cosine, double eta);

// Snell's law, in any space. Nothing if the reflection is total.
std::optional<Vec3> refracted(Vec3 from, Vec3 normal, double eta);

inline Vec3 reflected(Vec3 from, Vec3 normal) { return 2 * glm::dot(from, normal) * normal - from; }

// Trowbridge and Reitz's distribution of facets (GGX), as seen from one direction above the surface.
class Facets {
public:
    Facets(double roughness, Vec3 from) : alpha_(roughness * roughness), from_(from) {}

    bool is_mirror() const { return alpha_ < 1e-3; }

    // A facet's normal, as likely as it is large in the view.
    Vec3 sample(Vec2 u) const;
    // Of the directions that those facets reflect to.
    double density(Vec3 to) const;
    // The share of the light so reflected that no other facet stops.
    double escaping(Vec3 to) const;
    // The mean of that.
    double albedo() const;

private:
    double smith(Vec3 direction) const;

    double alpha_;
    Vec3 from_;
};

}  // namespace rastrum::ray
