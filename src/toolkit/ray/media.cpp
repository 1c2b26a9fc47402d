#include "toolkit/ray/media.h"

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

constexpr double kStepsPerCell = 1.5, kLeastSteps = 32;
constexpr float kLeastClearness = 1e-3f;

// A ray's way through one volume.
struct Passage {
    const Volume* volume;
    Ray ray;  // in the volume's own space, with the lengths of frame space
    Vec2 span;
    double speed;  // own lengths for each of frame space
    double step;
};

void find_passages(const World& world, const Ray& ray, double time, std::vector<Passage>& passages) {
    passages.clear();
    for (const Object* object : world.volumes()) {
        const auto& volume = std::get<Volume>(*object->instance->geometry);
        const Affine inverse = object->inverse(time);
        const Ray own{inverse(ray.origin), inverse.linear * ray.direction, ray.near, ray.far};
        const std::optional<Vec2> span = span_in({volume.size / -2.0, volume.size / 2.0}, own);
        if (!span) continue;
        const Vec3 steps = glm::max(kStepsPerCell * Vec3(volume.cells), kLeastSteps) / volume.size;
        passages.push_back({&volume, own, *span, glm::length(own.direction), 1 / glm::length(own.direction * steps)});
    }
}

// The nearest place after `start` where a volume starts or ends, and the step that those between need.
std::pair<double, double> next_stretch(std::span<const Passage> passages, double start) {
    double end = kInfinity, step = kInfinity;
    for (const Passage& passage : passages) {
        if (passage.span.y <= start) continue;
        end = std::min(end, passage.span.x > start ? passage.span.x : passage.span.y);
        if (passage.span.x <= start) step = std::min(step, passage.step);
    }
    return {end, step};
}

// The colour times the density, and the density in w. Where volumes overlap, they add.
Float4 matter_at(std::span<const Passage> passages, double distance) {
    Float4 sum(0);
    for (const Passage& passage : passages) {
        if (distance < passage.span.x || distance > passage.span.y) continue;
        const Float4 matter =
            passage.volume->classify(passage.volume->value_at(passage.ray.origin + distance * passage.ray.direction));
        sum += Float4(Float3(matter), 1) * (matter.w * float(passage.speed));
    }
    return sum;
}

}  // namespace

Float3 absorption(const Material* solid, double length) {
    if (!solid || solid->attenuation_distance == kInfinity || !(length > 0)) return Float3(1);
    const double power = length / solid->attenuation_distance;
    const Vec3 color = solid->attenuation_color;
    return Vec3(portable::pow(color.r, power), portable::pow(color.g, power), portable::pow(color.b, power));
}

Float4 volume_light(const World& world, const Ray& ray, double time, double jitter) {
    thread_local std::vector<Passage> passages;
    find_passages(world, ray, time, passages);
    Float3 light(0);
    float clearness = 1;
    for (double start = ray.near;;) {
        const auto [end, longest] = next_stretch(passages, start);
        if (end == kInfinity) break;
        const int steps = int(std::ceil((end - start) / longest));
        for (int step = 0; step < steps && clearness > kLeastClearness; ++step) {
            const double length = (end - start) / steps;
            const Float4 matter = matter_at(passages, start + (step + jitter) * length);
            if (!(matter.w > 0)) continue;
            const float stopped = clearness * float(1 - portable::exp(-matter.w * length));
            light += Float3(matter) * (stopped / matter.w);
            clearness -= stopped;
        }
        start = end;
    }
    return {light, 1 - clearness};
}

}  // namespace rastrum::ray
