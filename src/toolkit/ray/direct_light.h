// The light that comes straight to a contact, and the shadows that it meets on the way.
#pragma once

#include "toolkit/ray/contact.h"
#include "toolkit/ray/sequence.h"
#include "toolkit/scene/formulas.h"

namespace rastrum::ray {

class DirectLight {
public:
    DirectLight(const World& world, const Materials& materials, const RenderSettings& settings);

    // The share of light that comes from a direction, out to a distance.
    Float3 visibility(const Contact& contact, Vec3 direction, double distance) const;
    // What `surface`, at the contact, reflects of the directional, point and spot lights, times the contact's share.
    // At most `weight` of it reaches the camera.
    Float3 reflected(const Contact& contact, const SurfaceSample& surface, float weight, Sequence& numbers) const;

private:
    struct Lamp : formula::Lamp {
        bool casts_shadows;
        double radius, distant_cap;  // the second is the height of the cap that a directional light covers

        explicit Lamp(const FrameLight& light);
    };

    Float3 shadowed(Float3 light, float weight, const Contact& contact, const Lamp& lamp, const Incidence& arriving,
                    Sequence& numbers) const;
    Float3 lamp_visibility(const Contact& contact, const Lamp& lamp, const Incidence& arriving,
                           Sequence& numbers) const;
    Float3 light_along(Probe& probe, double distance) const;
    Float3 filtered_light(const Probe& probe, std::span<const Hit> passed) const;

    const World& world_;
    const Materials& materials_;
    std::vector<Lamp> lamps_;  // as the shutter opens
    bool passes_solids_;       // or else photons bring that light
    float faint_light_;
};

}  // namespace rastrum::ray
