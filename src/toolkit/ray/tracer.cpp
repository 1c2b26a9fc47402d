#include "toolkit/ray/tracer.h"

#include "toolkit/ray/media.h"

namespace rastrum::ray {

[[gnu::flatten]] Beam Beam::turned(const Contact& contact, Vec3 direction, Float3 share) const {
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
    std::optional<Contact> contact = next_contact(beam);
    const double start = std::max(beam.resumed, beam.probe.ray.near), end = contact ? contact->hit.distance : kInfinity;
    if (beam.is_seen && (frame().fog || !world_.volumes().empty())) veil(beam, start, end, numbers, gathered);
    if (const Material* solid = contact ? solid_before(*contact, beam.inside) : nullptr)
        beam.weight *= absorption(solid, end - start);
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

}  // namespace rastrum::ray
