// The light of lamps and of small glowing things that glass and mirrors pass on. A path from the camera never hits the
// first and seldom the second, so it is followed from them as photons.
#pragma once

#include "toolkit/ray/photon_map.h"
#include "toolkit/ray/sources.h"
#include "toolkit/ray/tracer.h"

namespace rastrum::ray {

class Caustics {
public:
    Caustics(const Tracer& tracer, const GlowingSurfaces& glowing, int samples);

    // Whether photons carry the light of this glowing object that first turns at `target`.
    bool carries(const Object& source, const Object& target) const;

    // A pixel's samples take turns with several small maps. Each look-up is then quick, and their mean is smooth. What
    // is not seen, and only lights other surfaces, takes a coarser one: that is quicker still, and leaves fewer specks.
    Float3 irradiance(const Contact& contact, uint32_t sample, bool is_seen) const;

private:
    const World& world_;
    std::vector<bool> is_under_glow_;  // for each object, whether glowing ones aim at it
    std::vector<PhotonMap> maps_, coarse_maps_;
};

}  // namespace rastrum::ray
