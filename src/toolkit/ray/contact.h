// Where a ray meets a surface, with the material's maps applied.
#pragma once

#include "rastrum/shading.h"
#include "toolkit/ray/mipmap.h"
#include "toolkit/ray/surface_point.h"
#include "toolkit/ray/world.h"

namespace rastrum::ray {

struct Contact {
    Hit hit;
    double time = 0;
    SurfaceSample surface;
    Vec3 position{0}, to_eye{0};
    Vec3 face_normal{0}, normal{0};  // on the side that the ray came from
    double area = 0;                 // as a SurfacePoint's
    double clearance = 0;            // rays start this far off the surface
    bool is_front = true;
    Vec3 coat_normal{0};
    // Of what `surface` would reflect and transmit by itself. A coat gives the rest, and has dimmed the emission.
    float share = 1;

    bool is_coated() const { return surface.coat > 0; }
    Contact coat() const {
        Contact layer = *this;
        layer.surface = coat_of(surface);
        layer.normal = coat_normal;
        layer.share = 1 - share;
        return layer;
    }

    const FrameMaterial& material() const { return *hit.object->material; }
    double cosine() const { return glm::dot(normal, to_eye); }

    Probe leave(Vec3 direction) const {
        const double lift = std::copysign(clearance, glm::dot(direction, face_normal));
        return {{position + face_normal * lift, direction, 0, kInfinity},
                time,
                -kMaxMagnitude,
                false,
                hit.object,
                hit.element,
                hit.object->is_convex && (lift > 0) == is_front};
    }
};

class Materials {
public:
    Materials(const World& world, MipmapCache& mipmaps);

    // `width` is that of the beam which the ray stands for.
    Contact contact(const Hit& hit, const Probe& probe, double width) const;
    // The same for a point that was chosen, and is seen from `eye`.
    Contact seen_from(Vec3 eye, const Hit& hit, double time) const;

private:
    struct Prepared {
        bool has_maps = false, has_second_set = false;
        SurfaceSample plain;
    };

    Contact complete(const Hit& hit, double time, const SurfacePoint& point, Vec3 to_eye, double width) const;
    void apply_maps(Contact& contact, const Float4& color, double width) const;

    const World& world_;
    const MipmapCache& mipmaps_;
    std::vector<Prepared> prepared_;
};

}  // namespace rastrum::ray
