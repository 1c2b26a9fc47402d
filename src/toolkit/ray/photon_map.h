// Jensen, "Global illumination using photon maps", 1996.
#pragma once

#include <span>

#include "rastrum/packed.h"

namespace rastrum::ray {

struct Photon {
    Float3 position, normal, power;
    int axis = 0;  // that it divides its part of the tree along
};

class PhotonMap {
public:
    PhotonMap() = default;
    explicit PhotonMap(std::vector<Photon> photons);

    // From the nearest photons that lie on a surface like this one, no further off than `reach`.
    Float3 irradiance(Float3 position, Float3 normal, float reach) const;

private:
    // A kd-tree: the middle photon of each range divides it.
    std::vector<Photon> photons_;
};

}  // namespace rastrum::ray
