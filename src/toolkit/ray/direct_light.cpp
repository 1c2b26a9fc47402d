#include "toolkit/ray/direct_light.h"

#include "toolkit/ray/media.h"
#include "toolkit/ray/sampling.h"
#include "toolkit/ray/scattering.h"

namespace rastrum::ray {
namespace {

// A light this near a face's horizon may be above that of the smooth surface which the face stands for.
constexpr double kGrazingCosine = 0.3;
// Light is faint if what reaches the camera is below both of these shares: of white, where it is the darkest step of an
// eight-bit picture, and of its lamp's irradiance.
constexpr float kFaintLight = 3e-4f, kFaintShare = 1e-3f;

}  // namespace

DirectLight::Lamp::Lamp(const FrameLight& light)
    : formula::Lamp(light),
      casts_shadows(light.casts_shadows),
      radius(light.radius),
      distant_cap(kind == LightKind::directional && radius > 0 ? 1 - portable::direction(radius).x : 0) {}

DirectLight::DirectLight(const World& world, const Materials& materials, const RenderSettings& settings)
    : world_(world),
      materials_(materials),
      lamps_(world.frame().lights.begin(), world.frame().lights.end()),
      passes_solids_(!settings.path_tracing),
      faint_light_(kFaintLight * float(portable::pow(2, -settings.output.exposure))) {}

Float3 DirectLight::visibility(const Contact& contact, Vec3 direction, double distance) const {
    Probe probe = contact.leave(direction);
    return light_along(probe, distance);
}

[[gnu::flatten]] Float3 DirectLight::reflected(const Contact& contact, const SurfaceSample& surface, float weight,
                                               Sequence& numbers) const {
    weight *= contact.share;
    Float3 sum(0);
    const Float3 position = contact.position, normal = contact.normal, to_eye = contact.to_eye;
    const auto add = [&](const Lamp& lamp) {
        const Incidence arriving = lamp.at(position);
        const float cosine = glm::dot(normal, arriving.direction);
        if (!(cosine > 0 && greatest(arriving.irradiance) > 0)) return;
        const Float3 light = formula::brdf(surface, normal, to_eye, arriving.direction) * arriving.irradiance * cosine;
        if (greatest(light) > 0)
            sum += lamp.casts_shadows ? shadowed(light, weight, contact, lamp, arriving, numbers) : light;
    };
    for (size_t index = 0; index < lamps_.size(); ++index)
        world_.is_blurred() ? add(Lamp(world_.light(index, contact.time))) : add(lamps_[index]);
    return contact.share * sum;
}

// Faint light gets a shadow ray only by chance, and is then made stronger, so that its mean is kept.
Float3 DirectLight::shadowed(Float3 light, float weight, const Contact& contact, const Lamp& lamp,
                             const Incidence& arriving, Sequence& numbers) const {
    const float seen = weight * greatest(light);
    if (const float faint = std::min(faint_light_, kFaintShare * greatest(arriving.irradiance)); seen < faint) {
        if (numbers.loose() * faint >= seen) {
            if (lamp.radius > 0) numbers.skip();
            return Float3(0);
        }
        light *= faint / seen;
    }
    return light * lamp_visibility(contact, lamp, arriving, numbers);
}

Float3 DirectLight::lamp_visibility(const Contact& contact, const Lamp& lamp, const Incidence& arriving,
                                    Sequence& numbers) const {
    const bool is_distant = lamp.kind == LightKind::directional;
    Vec3 direction = arriving.direction;
    if (lamp.radius > 0) {
        const double height = is_distant ? lamp.distant_cap : cap_height(squared(lamp.radius / arriving.distance));
        direction = axes_about(direction) * sample_cap(numbers.square(), std::min(height, 1.0));
    }
    Probe probe = contact.leave(direction);
    if (const double cosine = glm::dot(direction, contact.face_normal); cosine < kGrazingCosine) {
        const Vec3 rise = bulge(contact.hit, contact.time, contact.face_normal);
        // The ray starts on the lit side even if it then dips below the face.
        probe.ray.origin = contact.position + rise * std::min(1 - cosine / kGrazingCosine, 1.0) +
                           contact.face_normal * contact.clearance;
    }
    return light_along(probe, is_distant ? kInfinity : std::max(arriving.distance - lamp.radius, 0.0) * (1 - 1e-6));
}

Float3 DirectLight::light_along(Probe& probe, double distance) const {
    probe.ray.far = distance;
    probe.is_light = true;
    thread_local std::vector<Hit> passed;
    if (world_.space().is_blocked(probe, passed)) return Float3(0);
    return passed.empty() ? Float3(1) : filtered_light(probe, passed);
}

[[gnu::noinline]] Float3 DirectLight::filtered_light(const Probe& probe, std::span<const Hit> passed) const {
    Float3 share(1);
    double start = 0;
    for (const Hit& hit : passed) {
        const Contact contact = materials_.contact(hit, probe, 0);
        share *=
            transparency(contact, passes_solids_) * absorption(solid_before(contact, nullptr), hit.distance - start);
        if (!(greatest(share) > 0)) break;
        start = hit.distance;
    }
    return share;
}

}  // namespace rastrum::ray
