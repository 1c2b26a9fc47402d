// Discs, cylinders, cones and tori, which a ray meets at the roots of a quadratic or a quartic. They are patches too,
// and a crossing is given as a place on one, so that only the search differs from that for any other surface.
#pragma once

#include <optional>

#include "rastrum/camera.h"
#include "rastrum/geometry.h"

namespace rastrum::ray {

class Lathe {
public:
    // Nothing, unless the shape is a torus or a few straight lines, turned about the y axis as lathe_shape does it.
    static std::optional<Lathe> of(const SurfaceShape& shape);

    // Whether all of it is behind each of its faces.
    bool is_convex() const;

    struct Crossing {
        double distance;  // in lengths of the ray's direction, which need not be 1
        uint32_t band;
        Vec3 point;
    };
    std::optional<Crossing> intersect(const Ray& ray) const;

    struct Place {
        uint32_t patch;  // counted through all of the shape's surfaces
        Vec2 local;
    };
    Place locate(uint32_t band, Vec3 point) const;

private:
    // A line of the profile, in which x is the distance from the axis.
    struct Band {
        Vec2 from, along;  // `along` has unit length
        double length, tolerance;

        Band(Vec2 start, Vec2 end);
        Vec2 roots(Vec3 origin, Vec3 direction) const;
        bool holds(Vec3 point) const;
    };

    std::optional<Crossing> cross_bands(const Ray& ray, Vec3 origin, double shift) const;
    std::optional<Crossing> cross_torus(const Ray& ray, Vec3 origin, double shift) const;

    std::vector<Band> bands_;  // none for a torus
    double radius_ = 0, tube_radius_ = 0;
    double middle_ = 0;  // on the y axis
};

}  // namespace rastrum::ray
