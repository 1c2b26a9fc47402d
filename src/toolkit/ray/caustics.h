// The light of directional, point and spot lights that glass and mirrors pass on. No path from the camera can find it,
// as it would have to hit a point, so it is followed from the lights as photons.
#pragma once

#include "toolkit/ray/photon_map.h"
#include "toolkit/ray/tracer.h"

namespace rastrum::ray {

class Caustics {
public:
    Caustics(const Tracer& tracer, int samples);

    // A pixel's samples take turns with several small maps. Each look-up is then quick, and their mean is smooth.
    Float3 irradiance(const Contact& contact, uint32_t sample) const;

private:
    const World& world_;
    std::vector<PhotonMap> maps_;
};

}  // namespace rastrum::ray
