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
constexpr uint32_t kCoarsePhotons = 1 << 8;
constexpr double kSamplesPerPhoton = 8;
// No photon is spread further than this share of the picture's height.
constexpr double kMostBlur = 0.1;
// The streams of pixels are below it.
constexpr uint64_t kPhotonStream = uint64_t{1} << 32;
// Paths find a glowing thing well enough if its radius is more than this share of its distance.
constexpr double kSmallGlow = 0.35;
constexpr uint32_t kTrialPhotons = 32;

// The rays of one lamp, or with none of all glowing things, that go through the ball around one object.
struct Aim {
    std::optional<size_t> light;
    const Object* target;
};

Sphere ball_around(const Object& object) {
    const Vec3 half = object.bounds.size() / 2.0;
    return {object.bounds.center(), glm::length(half)};
}

// A direction from `eye` through the ball, and the solid angle that it was drawn from.
std::pair<Vec3, double> way_through(const Sphere& ball, Vec3 eye, Vec2 u) {
    const double height = cap_height(squared(ball.radius / glm::distance(ball.center, eye)));
    return {axes_about(unit_or(ball.center - eye, Vec3(0, 0, 1))) * sample_cap(u, height), 2 * kPi * height};
}

// One that is no brighter than white leaves no specks.
bool is_small_glow(const Object& source, const Object& target) {
    const Sphere ball = ball_around(source);
    return greatest(source.material->emission) > 1 &&
           ball.radius < kSmallGlow * glm::distance(ball.center, target.bounds.center());
}

class PhotonGun {
public:
    PhotonGun(const Tracer& tracer, const GlowingSurfaces& glowing) : tracer_(tracer), glowing_(glowing) {
        const std::vector<FrameLight>& lights = tracer.frame().lights;
        for (const Object& object : tracer.world().space().objects) {
            if (!object.casts_shadows || object.form == Form::volume || object.bounds.empty() ||
                !makes_caustics(*object.material))
                continue;
            for (size_t light = 0; light < lights.size(); ++light)
                if (lights[light].casts_shadows) add_aim({light, &object}, lamp_power(lights[light], object));
            if (!glowing.is_empty()) add_aim({std::nullopt, &object}, glow_power(object));
        }
    }

    const std::vector<Aim>& aims() const { return aims_; }

    // The photons from `first` on carry all of the light between them.
    std::vector<Photon> fire(uint32_t first, uint32_t count) const {
        std::vector<Photon> landed;
        for (uint32_t index = first; index < first + count; ++index) {
            Sequence numbers(tracer_.settings().seed, kPhotonStream, index);
            Vec2 u = numbers.square();
            const size_t chosen = chances_.choose(u.x);
            const Aim& aim = aims_[chosen];
            Beam beam = aim.light ? emit(aim, u, numbers) : emit_glow(*aim.target, u, numbers);
            beam.weight /= float(chances_.chance(chosen) * count);
            if (greatest(beam.weight) > 0) follow(aim, beam, numbers, landed);
        }
        return landed;
    }

private:
    // By the root of the power, so that a large mirror does not starve a small glass.
    void add_aim(const Aim& aim, double power) {
        if (!(power > 0 && power < kInfinity)) return;
        aims_.push_back(aim);
        chances_.add(std::sqrt(power));
    }

    static double lamp_power(const FrameLight& light, const Object& target) {
        const Sphere ball = ball_around(target);
        double size = squared(ball.radius);
        if (light.kind != LightKind::directional) {
            const double distance = std::max(glm::distance(ball.center, Vec3(light.position)), ball.radius);
            size =
                std::min(size, squared(distance)) / glm::dot(light.attenuation, Vec3(1, distance, squared(distance)));
        }
        return kPi * size * light.intensity * greatest(light.color);
    }

    double glow_power(const Object& target) const {
        double sum = 0;
        for (uint32_t index = 0; index < kTrialPhotons; ++index) {
            Sequence numbers(tracer_.settings().seed, kPhotonStream, index);
            sum += greatest(emit_glow(target, numbers.square(), numbers).weight);
        }
        return sum / kTrialPhotons;
    }

    // The beam's weight is its power.
    Beam emit_glow(const Object& target, Vec2 u, Sequence& numbers) const {
        const double time = numbers.uniform(), choice = numbers.uniform();
        const auto [start, area] = glowing_.sample_area(time, choice, numbers.square());
        if (!is_small_glow(*start.hit.object, target)) return {.weight = Float3(0)};
        const auto [direction, solid_angle] = way_through(ball_around(target), start.position, u);
        const double spread = area * solid_angle * std::abs(glm::dot(direction, start.face_normal));
        return {start.leave(direction), start.surface.emission * (start.surface.alpha * float(spread))};
    }

    // The beam's weight is the area or the solid angle that it was drawn from.
    Beam emit(const Aim& aim, Vec2 u, Sequence& numbers) const {
        const double time = numbers.uniform();
        const FrameLight light = tracer_.world().light(*aim.light, time);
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
        const auto [direction, solid_angle] = way_through(ball, origin, u);
        return {{{origin, direction, 0, kInfinity}, time}, Float3(float(solid_angle))};
    }

    // Lights need not fade with the square of the distance, so a photon's power is what arrives at its first surface.
    Float3 arriving_power(const Aim& aim, const Contact& contact) const {
        const FrameLight light = tracer_.world().light(*aim.light, contact.time);
        const Float3 irradiance = incidence(light, contact.position).irradiance;
        return light.kind == LightKind::directional ? irradiance : irradiance * float(squared(contact.hit.distance));
    }

    void follow(const Aim& aim, Beam beam, Sequence& numbers, std::vector<Photon>& landed) const {
        const auto reflects = [](const Lobes& lobes) { return greatest(lobes.diffuse + lobes.glossy) > 0; };
        Gathered unused;
        beam.is_seen = false;
        beam.probe.is_light = true;
        while (const std::optional<Contact> contact = tracer_.advance(beam, numbers, unused)) {
            if (beam.depth > 0 && reflects(Lobes(*contact)))
                landed.push_back(
                    {contact->position - tracer_.world().space().anchor, contact->face_normal, beam.weight});
            if (!go_on(aim, *contact, beam, numbers) || !(greatest(beam.weight) > 0)) return;
        }
    }

    bool go_on(const Aim& aim, const Contact& contact, Beam& beam, Sequence& numbers) const {
        // Balls overlap, so a photon turns first only at the object that it was aimed at.
        const bool may_turn = beam.depth == 0 ? contact.hit.object == aim.target : makes_caustics(contact.material());
        if (!may_turn || (contact.surface.alpha < 1 && numbers.uniform() >= contact.surface.alpha)) {
            if (!may_turn) beam.weight *= transparency(contact, false);
            beam.pass(contact);
            return true;
        }
        const Contact layer = choose_layer(contact, 0, numbers);
        const Bounce bounce = Scattering(layer, Lobes(layer)).sample(numbers);
        if (bounce.is_diffuse || beam.depth >= tracer_.settings().max_depth) return false;
        if (bounce.is_transmitted && contact.material().thin) {
            beam.weight *= bounce.weight;
            beam.pass(contact);
            return true;
        }
        if (beam.depth == 0 && aim.light) beam.weight *= arriving_power(aim, contact);
        // Paths from the camera carry radiance over the square of the index, which refraction leaves alone.
        beam = beam.turned(contact, bounce.direction, bounce.weight / float(squared(bounce.eta)));
        beam.probe.is_light = true;
        return true;
    }

    const Tracer& tracer_;
    const GlowingSurfaces& glowing_;
    std::vector<Aim> aims_;
    Distribution chances_;
};

}  // namespace

Caustics::Caustics(const Tracer& tracer, const GlowingSurfaces& glowing, int samples)
    : world_(tracer.world()), is_under_glow_(world_.space().objects.size()) {
    const RenderSettings& settings = tracer.settings();
    const PhotonGun gun(tracer, glowing);
    if (gun.aims().empty()) return;
    for (const Aim& aim : gun.aims())
        if (!aim.light) is_under_glow_[aim.target - world_.space().objects.data()] = true;
    maps_.resize(std::min(samples, kMaxMaps));
    const double wanted =
        double(settings.width) * settings.height * samples / (kSamplesPerPhoton * double(maps_.size()));
    const uint32_t count = std::bit_floor(uint32_t(std::clamp(wanted, kLeastPhotons, kMostPhotons)));
    coarse_maps_.resize(maps_.size());
    parallel_for(maps_.size(), thread_count(), [&](size_t map, int) {
        maps_[map] = PhotonMap(gun.fire(map * count, count));
        coarse_maps_[map] = PhotonMap(gun.fire(map * kCoarsePhotons, kCoarsePhotons));
    });
}

bool Caustics::carries(const Object& source, const Object& target) const {
    return is_under_glow_[&target - world_.space().objects.data()] && is_small_glow(source, target);
}

Float3 Caustics::irradiance(const Contact& contact, uint32_t sample, bool is_seen) const {
    if (maps_.empty()) return Float3(0);
    const double reach = kMostBlur * world_.frame().camera.pixels_high * world_.pixel_size_at(contact.position);
    const PhotonMap& map = (is_seen ? maps_ : coarse_maps_)[sample % maps_.size()];
    return map.irradiance(contact.position - world_.space().anchor, contact.face_normal, float(reach));
}

}  // namespace rastrum::ray
