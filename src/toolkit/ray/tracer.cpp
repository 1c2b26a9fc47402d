#include "toolkit/ray/tracer.h"

#include "toolkit/ray/media.h"
#include "toolkit/ray/sampling.h"
#include "toolkit/ray/scattering.h"

namespace rastrum::ray {
namespace {

// A light this near a face's horizon may be above that of the smooth surface which the face stands for.
constexpr double kGrazingCosine = 0.3;

}  // namespace

Beam Beam::turned(const Contact& contact, Vec3 direction, Float3 share) const {
    const bool crosses = glm::dot(direction, contact.face_normal) < 0;
    const Material* before = solid_before(contact, inside);
    return {contact.leave(direction),
            weight * share,
            width + spread * contact.hit.distance,
            spread,
            travelled + contact.hit.distance,
            crosses ? solid_beyond(contact, before) : before,
            depth + 1,
            looks_through && (crosses || before == &contact.material()),
            is_seen};
}

void Beam::pass(const Contact& contact) {
    probe.after = contact.hit.order;
    resumed = contact.hit.distance;
}

std::optional<Contact> Tracer::next_contact(Beam& beam) const {
    for (;;) {
        const Hit hit = world_.space().nearest(beam.probe);
        if (!hit.object) return std::nullopt;
        const Contact contact = materials_.contact(hit, beam.probe, beam.width + beam.spread * hit.distance);
        const bool is_camera = beam.depth == 0 && !beam.probe.is_light;
        const bool is_culled =
            is_camera && !contact.is_front && !contact.material().double_sided && !hit.object->is_mark();
        if (contact.surface.alpha > 0 && !is_culled) return contact;
        beam.probe.after = hit.order;
    }
}

std::optional<Contact> Tracer::advance(Beam& beam, Sequence& numbers, Gathered& gathered) const {
    const std::optional<Contact> contact = next_contact(beam);
    const double start = std::max(beam.resumed, beam.probe.ray.near), end = contact ? contact->hit.distance : kInfinity;
    if (beam.is_seen) veil(beam, start, end, numbers, gathered);
    if (contact) beam.weight *= absorption(solid_before(*contact, beam.inside), end - start);
    return contact;
}

void Tracer::veil(Beam& beam, double start, double end, Sequence& numbers, Gathered& gathered) const {
    if (!world_.volumes().empty()) {
        const Ray& ray = beam.probe.ray;
        const Float4 glow = volume_light(world_, {ray.origin, ray.direction, start, std::min(end, ray.far)},
                                         beam.probe.time, numbers.uniform());
        gathered.light += beam.weight * Float3(glow);
        beam.weight *= 1 - glow.w;
    }
    if (const std::optional<Fog>& fog = frame().fog; fog && end < kInfinity) {
        // A parallel camera's rays start on its near plane, but fog is measured from the camera's own.
        const FrameCamera& camera = frame().camera;
        const double lead = camera.projection == Projection::perspective
                                ? 0
                                : camera.near / glm::dot(camera.ray(Vec2(0)).direction, camera.forward());
        const double veiled = beam.travelled + std::max(beam.resumed, 0.0);
        const float before = veiled > 0 ? fog_visibility(*fog, float(lead + veiled)) : 1;
        const float kept = before > 0 ? fog_visibility(*fog, float(lead + beam.travelled + end)) / before : 0;
        gathered.light += beam.weight * fog->color * (1 - kept);
        beam.weight *= kept;
    }
}

void Tracer::add_background(const Beam& beam, Gathered& gathered) const {
    const Float4 behind = background(frame(), beam.probe.ray.direction);
    gathered.light += beam.weight * Float3(behind);
    gathered.backdrop += beam.weight * (1 - behind.a);
}

Float3 Tracer::visibility(const Contact& contact, Vec3 direction, double distance) const {
    Probe probe = contact.leave(direction);
    probe.ray.far = distance;
    probe.is_light = true;
    const Obstruction obstruction = world_.space().obstruction(probe);
    return obstruction == Obstruction::partial ? filtered_light(probe) : Float3(obstruction == Obstruction::none);
}

// Nearest first, as a product of floats depends on their order.
Float3 Tracer::filtered_light(Probe probe) const {
    Float3 share(1);
    for (double start = 0; greatest(share) > 0;) {
        const Hit hit = world_.space().nearest(probe);
        if (!hit.object) break;
        const Contact contact = materials_.contact(hit, probe, 0);
        share *= transparency(contact, !settings_.path_tracing) *
                 absorption(solid_before(contact, nullptr), hit.distance - start);
        start = hit.distance;
        probe.after = hit.order;
    }
    return share;
}

Float3 Tracer::direct_light(const Contact& contact, const SurfaceSample& surface, Sequence& numbers) const {
    Float3 sum(0);
    for (size_t index = 0; index < frame().lights.size(); ++index) {
        const FrameLight light = world_.light(index, contact.time);
        const Incidence arriving = incidence(light, contact.position);
        const auto cosine = float(glm::dot(contact.normal, Vec3(arriving.direction)));
        if (!(cosine > 0 && greatest(arriving.irradiance) > 0)) continue;
        const Float3 unshadowed =
            brdf(surface, contact.normal, contact.to_eye, arriving.direction) * arriving.irradiance * cosine;
        if (!(greatest(unshadowed) > 0)) continue;
        sum += light.casts_shadows ? unshadowed * lamp_visibility(contact, light, arriving, numbers) : unshadowed;
    }
    return sum;
}

Float3 Tracer::lamp_visibility(const Contact& contact, const FrameLight& light, const Incidence& arriving,
                               Sequence& numbers) const {
    const bool is_distant = light.kind == LightKind::directional;
    Vec3 direction = arriving.direction;
    if (light.radius > 0) {
        const double height = is_distant ? 1 - portable::direction(light.radius).x
                                         : cap_height(squared(light.radius / arriving.distance));
        direction = axes_about(direction) * sample_cap(numbers.square(), std::min(height, 1.0));
    }
    const double distance = is_distant ? kInfinity : std::max(arriving.distance - light.radius, 0.0) * (1 - 1e-6);
    const double cosine = glm::dot(direction, contact.face_normal);
    if (cosine >= kGrazingCosine) return visibility(contact, direction, distance);
    Contact lifted = contact;
    lifted.position +=
        bulge(contact.hit, contact.time, contact.face_normal) * std::min(1 - cosine / kGrazingCosine, 1.0);
    // The ray starts on the lit side even if it then dips below the face.
    lifted.position += contact.face_normal * std::exchange(lifted.clearance, 0);
    return visibility(lifted, direction, distance);
}

}  // namespace rastrum::ray
