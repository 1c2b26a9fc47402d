#include "toolkit/ray/path_tracer.h"

namespace rastrum::ray {
namespace {

// A matt surface sees highlights at least this wide. They keep their power, and leave no bright specks.
constexpr float kLeastIndirectRoughness = 0.4f;
// A rougher reflection spreads a caustic as a matt surface does.
constexpr float kMattRoughness = 0.25f;
// A coat is faint, but its highlights are bright. To favour it at every bounce would make glass noisy.
constexpr float kLeastCoatChance = 0.25f;
constexpr int kSureBounces = 3;

}  // namespace

struct PathTracer::Path {
    Beam beam;
    uint32_t sample;
    Sequence& numbers;
    Gathered& gathered;
    const FrameEnvironment* environment;  // that of the last surface
    double density = 0;                   // of the last bounce; 0 if no light was sampled in its place
    // Whether only glass and mirrors have turned it since the last matt surface, which photons may have reached the
    // same way, and the last of those.
    bool retraces_photons = false;
    const Object* last_turn = nullptr;

    void add(Float3 light) { gathered.light += beam.weight * light; }
    float share_against(double other) const { return density > 0 ? float(mis_weight(density, other)) : 1; }

    void note_turn(const Contact& contact, bool is_matt) {
        retraces_photons = is_matt || (retraces_photons && makes_caustics(contact.material()));
        last_turn = retraces_photons && !is_matt ? contact.hit.object : nullptr;
    }
};

PathTracer::PathTracer(const Tracer& tracer, int samples)
    : tracer_(tracer), glowing_(tracer.world(), tracer.materials()), caustics_(tracer, glowing_, samples) {
    for (const FrameMaterial& material : tracer.frame().materials)
        environments_.try_emplace(material.surroundings.filtered.get(), *material.surroundings.filtered);
}

void PathTracer::trace(const Beam& beam, uint32_t sample, Sequence& numbers, Gathered& gathered) const {
    Path path{beam, sample, numbers, gathered, &tracer_.frame().environment};
    while (const std::optional<Contact> contact = tracer_.advance(path.beam, numbers, gathered))
        if (!interact(path, *contact) || !(greatest(path.beam.weight) > 0)) return;
    escape(path);
}

// Tells whether the path goes on.
bool PathTracer::interact(Path& path, const Contact& contact) const {
    const SurfaceSample& surface = contact.surface;
    const Float3 glow = glow_found(path, contact);
    const bool is_passed = !path.beam.is_seen && !contact.hit.object->casts_shadows;
    if (is_passed || (surface.alpha < 1 && path.numbers.uniform() >= surface.alpha)) {
        if (is_passed) path.add(glow * surface.alpha);
        path.beam.pass(contact);
        return true;
    }
    path.add(glow + (surface.shading == Shading::unlit ? surface.color : Float3(0)));
    if (surface.shading == Shading::unlit) return false;
    const Contact layer = choose_layer(contact, path.beam.depth == 0 ? kLeastCoatChance : 0, path.numbers);
    const Lobes lobes(layer);
    const Scattering scattering(layer, lobes);
    path.add(lamp_light(path, layer, lobes) + source_light(path, layer, scattering));
    return bounce(path, layer, scattering);
}

Float3 PathTracer::glow_found(const Path& path, const Contact& contact) const {
    if (!(greatest(contact.surface.emission) > 0)) return Float3(0);
    if (path.last_turn && caustics_.carries(*contact.hit.object, *path.last_turn)) return Float3(0);
    return contact.surface.emission * path.share_against(glowing_.density(path.beam.probe.ray.origin, contact));
}

bool PathTracer::bounce(Path& path, const Contact& contact, const Scattering& scattering) const {
    const Bounce next = scattering.sample(path.numbers);
    Beam& beam = path.beam;
    // A shadow ray goes straight through a sheet, so a path that is its rival must too.
    if (next.is_transmitted && contact.material().thin && (path.density > 0 || contact.surface.roughness == 0)) {
        beam.weight *= next.weight;
        beam.pass(contact);
        return true;
    }
    // The last ray only finds the light that was sampled in its place.
    if (beam.depth >= tracer_.settings().max_depth + (next.density > 0)) return false;
    beam = beam.turned(contact, next.direction, next.weight);
    const bool is_matt = next.is_diffuse || (next.density > 0 && contact.surface.roughness > kMattRoughness);
    if (!next.is_transmitted || !contact.material().thin) path.note_turn(contact, is_matt);
    beam.is_seen &= !is_matt;
    beam.looks_through &= next.density == 0 && !next.is_diffuse;
    path.density = next.density;
    path.environment = &contact.material().surroundings;
    if (beam.depth <= kSureBounces) return true;
    const float survival = std::min(2 * greatest(beam.weight), 1.0f);
    if (path.numbers.uniform() >= survival) return false;
    beam.weight /= survival;
    return true;
}

void PathTracer::escape(Path& path) const {
    if (path.beam.looks_through) return tracer_.add_background(path.beam, path.gathered);
    const FrameEnvironment& environment = *path.environment;
    if (!(greatest(environment.tint) > 0)) return;
    const Vec3 direction = path.beam.probe.ray.direction;
    const double rival =
        path.density > 0 ? environments_.at(environment.filtered.get()).density(environment, direction) : 0;
    path.add(environment.radiance(direction) * path.share_against(rival));
}

Float3 PathTracer::lamp_light(Path& path, const Contact& contact, const Lobes& lobes) const {
    if (path.beam.depth > tracer_.settings().max_depth) return Float3(0);
    SurfaceSample surface = contact.surface;
    if (!path.beam.is_seen && makes_caustics(contact.material())) {
        // Photons have already brought its highlights to the surface that this path came from.
        surface = {.shading = Shading::phong, .color = lobes.diffuse / contact.share};
    } else if (!path.beam.is_seen) {
        surface.roughness = std::max(surface.roughness, kLeastIndirectRoughness);
    }
    const Float3 direct = tracer_.direct().reflected(contact, surface, greatest(path.beam.weight), path.numbers);
    const Float3 matt = lobes.roughness > kMattRoughness ? lobes.diffuse + lobes.glossy : lobes.diffuse;
    return greatest(matt) > 0
               ? direct + matt * caustics_.irradiance(contact, path.sample, path.beam.is_seen) / float(kPi)
               : direct;
}

Float3 PathTracer::source_light(Path& path, const Contact& contact, const Scattering& scattering) const {
    Float3 sum(0);
    if (!scattering.is_spread() || path.beam.depth > tracer_.settings().max_depth) return sum;
    const FrameEnvironment& environment = contact.material().surroundings;
    const EnvironmentSource& source = environments_.at(environment.filtered.get());
    if (!source.is_uniform() && greatest(environment.tint) > 0)
        sum += weigh(path, source.sample(environment, path.numbers.square()), contact, scattering);
    if (!glowing_.is_empty()) {
        const double choice = path.numbers.uniform();
        const Vec3 eye = contact.leave(contact.face_normal).ray.origin;
        sum += weigh(path, glowing_.sample(eye, contact.time, choice, path.numbers.square()), contact, scattering);
    }
    return sum;
}

Float3 PathTracer::weigh(const Path& path, const LightSample& light, const Contact& contact,
                         const Scattering& scattering) const {
    if (!(light.density > 0 && glm::dot(light.direction, contact.face_normal) > 0)) return Float3(0);
    const Scattering::Value value = scattering.towards(light.direction);
    double share = mis_weight(light.density, value.density) / light.density;
    // Photons have brought all but the diffuse lobe's part.
    if (path.retraces_photons && light.source && value.density > 0 &&
        caustics_.carries(*light.source, *contact.hit.object))
        share *= value.diffuse_density / value.density;
    const Float3 unshadowed = light.radiance * value.share * float(share);
    return greatest(unshadowed) > 0 ? unshadowed * tracer_.direct().visibility(contact, light.direction, light.distance)
                                    : Float3(0);
}

}  // namespace rastrum::ray
