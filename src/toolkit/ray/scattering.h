// Where the light that leaves a contact towards the eye comes from. The shares are those of ambient_weights, so that
// all renderers agree on a material's colour, but for solid glass, which follows Fresnel's equations.
#pragma once

#include "toolkit/ray/contact.h"
#include "toolkit/ray/microfacet.h"
#include "toolkit/ray/sequence.h"

namespace rastrum::ray {

struct Lobes {
    Float3 diffuse{0}, glossy{0};
    Float3 sheet{0};  // through a thin surface
    float glass = 0;  // reflected or refracted by a solid
    float roughness = 0;

    explicit Lobes(const Contact& contact);
};

// The share of a light that a contact lets straight through. With `unbent`, a solid is taken not to bend it.
Float3 transparency(const Contact& contact, bool unbent);

// The contact or its coat, by chance, and made stronger so that the mean is the sum of both.
Contact choose_layer(const Contact& contact, float least_coat_chance, Sequence& numbers);

// Whether light that a material reflects or refracts stays sharp and strong enough to be worth following as photons.
bool makes_caustics(const Material& material);

// The two ways on from one facet of a contact.
struct Split {
    Vec3 reflected{0}, transmitted{0};
    float reflectance = 0;  // of the glass lobe
    Float3 tint{1};         // of what that lobe transmits
    double eta = 1;

    Split(const Contact& contact, const Lobes& lobes, Sequence& numbers);
};

struct Bounce {
    Vec3 direction{0};
    Float3 weight{0};
    double density = 0;  // 0 for a direction that `Scattering::towards` does not count
    double eta = 1;
    bool is_diffuse = false, is_transmitted = false;
};

// The lobes as a distribution over directions, which loses no energy.
class Scattering {
public:
    Scattering(const Contact& contact, const Lobes& lobes);

    bool is_spread() const { return diffuse_chance_ > 0 || (glossy_chance_ > 0 && !facets_.is_mirror()); }

    struct Value {
        Float3 share{0};                          // of the light from a unit solid angle
        double density = 0, diffuse_density = 0;  // the second is part of the first
    };
    // Of the diffuse lobe, and the glossy one unless it is a mirror.
    Value towards(Vec3 direction) const;

    // A weight of 0 ends the path.
    Bounce sample(Sequence& numbers) const;

private:
    Bounce spread(Vec3 local, bool is_diffuse) const;
    Bounce sample_sharp(double choice, Sequence& numbers) const;

    const Contact& contact_;
    const Lobes& lobes_;
    Mat3 axes_;
    Vec3 from_;
    Facets facets_;
    float total_;
    double diffuse_chance_ = 0, glossy_chance_ = 0;
    Float3 glossy_;
};

}  // namespace rastrum::ray
