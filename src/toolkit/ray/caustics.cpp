#include "toolkit/ray/caustics.h"

#include <bit>

#include "base/settings.h"
#include "base/workers.h"
#include "toolkit/ray/sampling.h"
#include "toolkit/ray/scattering.h"

namespace rastrum::ray {
namespace {

constexpr int kMaxMaps = 16;
constexpr double kLeastPhotons = 1 << 13, kMostPhotons = 1 << 17;  // for each map
constexpr double kSamplesPerPhoton = 8;
// No photon is spread further than this share of the picture's height.
constexpr double kMostBlur = 0.1;
// The streams of pixels are below it.
constexpr uint64_t kPhotonStream = uint64_t{1} << 32;

// The rays of one light that go through the ball around one object.
struct Aim {
    size_t light;
    const Object* target;
};

Sphere ball_around(const Object& object) {
    const Vec3 half = object.bounds.size() / 2.0;
    return {object.bounds.center(), glm::length(half)};
}

double cap_towards(const Sphere& ball, Vec3 eye) {
    return cap_height(squared(ball.radius / glm::distance(ball.center, eye)));
}

class PhotonGun {
public:
    explicit PhotonGun(const Tracer& tracer) : tracer_(tracer) {
        const std::vector<FrameLight>& lights = tracer.frame().lights;
        for (const Object& object : tracer.world().space().objects) {
            if (!object.casts_shadows || object.form == Form::volume || object.bounds.empty() ||
                !makes_caustics(*object.material))
                continue;
            for (size_t light = 0; light < lights.size(); ++light)
                if (lights[light].casts_shadows) add_aim({light, &object});
        }
    }

    bool has_targets() const { return chances_.total() > 0; }

    // The photons from `first` on carry all of the light between them.
    std::vector<Photon> fire(uint32_t first, uint32_t count) const {
        std::vector<Photon> landed;
        for (uint32_t index = first; index < first + count; ++index) {
            Sequence numbers(tracer_.settings().seed, kPhotonStream, index);
            Vec2 u = numbers.square();
            const size_t chosen = chances_.choose(u.x);
            Beam beam = emit(aims_[chosen], u, numbers);
            beam.weight /= float(chances_.chance(chosen) * count);
            follow(aims_[chosen], beam, numbers, landed);
        }
        return landed;
    }

private:
    // By the root of the power, so that a large mirror does not starve a small glass.
    void add_aim(const Aim& aim) {
        FrameLight light = tracer_.frame().lights[aim.light];
        const Sphere ball = ball_around(*aim.target);
        double size = squared(ball.radius);
        if (light.kind != LightKind::directional) {
            const double distance = std::max(glm::distance(ball.center, Vec3(light.position)), ball.radius);
            size =
                std::min(size, squared(distance)) / glm::dot(light.attenuation, Vec3(1, distance, squared(distance)));
        }
        const double power = size * light.intensity * greatest(light.color);
        if (!(power > 0 && power < kInfinity)) return;
        aims_.push_back(aim);
        chances_.add(std::sqrt(power));
    }

    // The beam's weight is the area or the solid angle that it was drawn from.
    Beam emit(const Aim& aim, Vec2 u, Sequence& numbers) const {
        const double time = numbers.uniform();
        const FrameLight light = tracer_.world().light(aim.light, time);
        const Sphere ball = ball_around(*aim.target);
        if (light.kind == LightKind::directional) {
            const Vec3 blur = sample_cap(numbers.square(), 1 - portable::direction(light.radius).x);
            const Mat3 axes = axes_about(axes_about(glm::normalize(Vec3(light.direction))) * blur);
            const Vec3 start(sample_disc(u) * ball.radius, -glm::length(tracer_.world().space().bounds.size()));
            return {{{ball.center + axes * start, axes[2], 0, kInfinity}, time},
                    Float3(float(kPi * squared(ball.radius)))};
        }
        const Vec3 position = light.position, towards = unit_or(ball.center - position, Vec3(0, 0, 1));
        const Vec3 origin = position + axes_about(towards) * Vec3(sample_disc(numbers.square()) * light.radius, 0);
        const double height = cap_towards(ball, origin);
        const Vec3 direction = axes_about(unit_or(ball.center - origin, towards)) * sample_cap(u, height);
        return {{{origin, direction, 0, kInfinity}, time}, Float3(float(2 * kPi * height))};
    }

    // Lights need not fade with the square of the distance, so a photon's power is what arrives at its first surface.
    Float3 arriving_power(const Aim& aim, const Contact& contact) const {
        const FrameLight light = tracer_.world().light(aim.light, contact.time);
        const Float3 irradiance = incidence(light, contact.position).irradiance;
        return light.kind == LightKind::directional ? irradiance : irradiance * float(squared(contact.hit.distance));
    }

    void follow(const Aim& aim, Beam beam, Sequence& numbers, std::vector<Photon>& landed) const {
        Gathered unused;
        beam.is_seen = false;
        beam.probe.is_light = true;
        while (const std::optional<Contact> contact = tracer_.advance(beam, numbers, unused)) {
            const Lobes lobes(*contact);
            if (beam.depth > 0 && greatest(lobes.diffuse + lobes.glossy) > 0)
                landed.push_back(
                    {contact->position - tracer_.world().space().anchor, contact->face_normal, beam.weight});
            if (!go_on(aim, *contact, lobes, beam, numbers) || !(greatest(beam.weight) > 0)) return;
        }
    }

    bool go_on(const Aim& aim, const Contact& contact, const Lobes& lobes, Beam& beam, Sequence& numbers) const {
        // Balls overlap, so a photon turns first only at the object that it was aimed at.
        const bool may_turn = beam.depth == 0 ? contact.hit.object == aim.target : makes_caustics(contact.material());
        if (!may_turn || (contact.surface.alpha < 1 && numbers.uniform() >= contact.surface.alpha)) {
            if (!may_turn) beam.weight *= transparency(contact, false);
            beam.pass(contact);
            return true;
        }
        const Bounce bounce = Scattering(contact, lobes).sample(numbers);
        if (bounce.is_diffuse || beam.depth >= tracer_.settings().max_depth) return false;
        if (bounce.is_transmitted && contact.material().thin) {
            beam.weight *= bounce.weight;
            beam.pass(contact);
            return true;
        }
        if (beam.depth == 0) beam.weight *= arriving_power(aim, contact);
        // Paths from the camera carry radiance over the square of the index, which refraction leaves alone.
        beam = beam.turned(contact, bounce.direction, bounce.weight / float(squared(bounce.eta)));
        beam.probe.is_light = true;
        return true;
    }

    const Tracer& tracer_;
    std::vector<Aim> aims_;
    Distribution chances_;
};

}  // namespace

Caustics::Caustics(const Tracer& tracer, int samples) : world_(tracer.world()) {
    const RenderSettings& settings = tracer.settings();
    const PhotonGun gun(tracer);
    if (!gun.has_targets()) return;
    maps_.resize(std::min(samples, kMaxMaps));
    const double wanted =
        double(settings.width) * settings.height * samples / (kSamplesPerPhoton * double(maps_.size()));
    const uint32_t count = std::bit_floor(uint32_t(std::clamp(wanted, kLeastPhotons, kMostPhotons)));
    parallel_for(maps_.size(), thread_count(),
                 [&](size_t map, int) { maps_[map] = PhotonMap(gun.fire(map * count, count)); });
}

Float3 Caustics::irradiance(const Contact& contact, uint32_t sample) const {
    if (maps_.empty()) return Float3(0);
    const double reach = kMostBlur * world_.frame().camera.pixels_high * world_.pixel_size_at(contact.position);
    return maps_[sample % maps_.size()].irradiance(contact.position - world_.space().anchor, contact.face_normal,
                                                   float(reach));
}

}  // namespace rastrum::ray
