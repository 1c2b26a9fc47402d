// Whitted, "An improved illumination model for shaded display", 1980, with Hall and Greenberg's pruning of rays that
// would add little.
#include "toolkit/ray/sampling.h"
#include "toolkit/ray/scattering.h"
#include "toolkit/ray/tracer.h"

namespace rastrum::ray {
namespace {

// A ray that weighs less is not traced, and takes the environment's light.
constexpr float kLeastWeight = 0.002f;

// The rougher a reflection, the more rays it needs and the less it differs from the environment's. So a faint and rough
// one is not traced, and the change from that to a traced one is gradual.
float traced_share(float weight, float roughness) {
    return std::clamp(weight / (kLeastWeight + 0.3f * roughness * roughness) - 1, 0.0f, 1.0f);
}

class RayTree {
public:
    RayTree(const Tracer& tracer, Sequence& numbers, Gathered& gathered)
        : tracer_(tracer), numbers_(numbers), gathered_(gathered) {}

    // What the environment shows in place of a ray that is not traced, or meets nothing.
    struct Fallback {
        const FrameEnvironment* environment;
        Vec3 direction;
        float roughness;
    };

    void follow(Beam& beam, const Fallback& fallback) {
        while (const std::optional<Contact> contact = tracer_.advance(beam, numbers_, gathered_)) {
            const Float3 weight = beam.weight;
            beam.weight *= contact->surface.alpha;
            if (contact->is_coated()) shade(beam, contact->coat());
            const Float3 sheet = shade(beam, *contact);
            beam.weight = weight * (1 - contact->surface.alpha + contact->surface.alpha * sheet);
            if (!(greatest(beam.weight) > 1e-4f)) return;
            beam.pass(*contact);
        }
        escape(beam, fallback);
    }

private:
    // Returns the share of the beam that goes straight on through the surface.
    Float3 shade(const Beam& beam, const Contact& contact) {
        gathered_.light += beam.weight * own_light(contact.surface);
        if (contact.surface.shading == Shading::unlit) return Float3(0);
        Lobes lobes(contact);
        Float3 light = tracer_.direct().reflected(contact, contact.surface, greatest(beam.weight), numbers_);
        if (const FrameEnvironment& around = contact.material().surroundings; greatest(around.tint) > 0)
            light += lobes.diffuse * around.diffuse(contact.normal) * contact.surface.occlusion;
        gathered_.light += beam.weight * light;
        const Float3 straight =
            Facets(lobes.roughness, contact.to_eye).is_mirror() ? std::exchange(lobes.sheet, Float3(0)) : Float3(0);
        if (greatest(lobes.glossy + lobes.sheet) + lobes.glass > 0) branch(beam, contact, lobes);
        return straight;
    }

    void branch(const Beam& beam, const Contact& contact, const Lobes& lobes) {
        const FrameEnvironment* around = &contact.material().surroundings;
        const Fallback mirrored{around, reflected(contact.to_eye, contact.normal), lobes.roughness};
        const bool may_go_on = beam.depth < tracer_.settings().max_depth && !contact.hit.object->is_mark();
        const float traced = !may_go_on        ? 0
                             : lobes.glass > 0 ? 1
                                               : traced_share(greatest(beam.weight * lobes.glossy), lobes.roughness);
        if (traced < 1)
            add_environment(beam.weight * lobes.glossy * ((1 - traced) * contact.surface.occlusion), mirrored);
        if (traced + lobes.glass + greatest(lobes.sheet) == 0) return;

        const Split split(contact, lobes, numbers_);
        const Float3 reflection = lobes.glossy * (traced * contact.surface.occlusion) + lobes.glass * split.reflectance;
        const Float3 transmission = lobes.sheet + split.tint * (lobes.glass * (1 - split.reflectance));
        send(beam.turned(contact, split.reflected, reflection), mirrored, may_go_on);
        if (greatest(transmission) > 0)
            send(beam.turned(contact, split.transmitted, transmission), {around, split.transmitted, 0}, may_go_on);
    }

    void send(Beam&& beam, const Fallback& fallback, bool may_go_on) {
        if (may_go_on && greatest(beam.weight) > kLeastWeight) return follow(beam, fallback);
        if (greatest(beam.weight) > 0) escape(beam, fallback);
    }

    void escape(const Beam& beam, const Fallback& fallback) {
        if (beam.looks_through) return tracer_.add_background(beam, gathered_);
        add_environment(beam.weight, fallback);
    }

    void add_environment(Float3 weight, const Fallback& fallback) {
        if (greatest(weight * fallback.environment->tint) > 0)
            gathered_.light += weight * fallback.environment->glossy(fallback.direction, fallback.roughness);
    }

    const Tracer& tracer_;
    Sequence& numbers_;
    Gathered& gathered_;
};

}  // namespace

void trace_recursively(const Tracer& tracer, Beam beam, Sequence& numbers, Gathered& gathered) {
    RayTree(tracer, numbers, gathered).follow(beam, {&tracer.frame().environment, beam.probe.ray.direction, 0});
}

}  // namespace rastrum::ray
