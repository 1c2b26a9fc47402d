// What happens to light between surfaces.
#pragma once

#include "toolkit/ray/contact.h"

namespace rastrum::ray {

// Beer's law, over a length in frame space inside the material. Null is the air.
Float3 absorption(const Material* solid, double length);

// The solid that a ray has come through, if it was last known to be in `inside`.
inline const Material* solid_before(const Contact& contact, const Material* inside) {
    return !contact.is_front && is_solid_glass(contact.material()) ? &contact.material() : inside;
}

// The solid that a ray is in after it crosses the surface.
inline const Material* solid_beyond(const Contact& contact, const Material* inside) {
    if (!is_solid_glass(contact.material())) return inside;
    return contact.is_front ? &contact.material() : nullptr;
}

// The volumes' light along a ray, with their opacity in w. `jitter`, from 0 to 1, shifts the steps.
Float4 volume_light(const World& world, const Ray& ray, double time, double jitter);

}  // namespace rastrum::ray
