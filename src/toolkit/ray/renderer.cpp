#include "base/float_environment.h"
#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/render.h"
#include "toolkit/ray/film.h"
#include "toolkit/ray/path_tracer.h"

namespace rastrum::ray {
namespace {

constexpr int kDefaultSamples = 32, kDefaultBlurredSamples = 64, kDefaultPathSamples = 256;
// Brighter than any picture, and still safe to square and add up.
constexpr float kMostLight = 1e15f;

bool has_lens(const FrameCamera& camera) { return camera.aperture > 0 && camera.projection == Projection::perspective; }

SampleBudget budget_for(const Tracer& tracer) {
    const RenderSettings& settings = tracer.settings();
    // Blur and indirect light are noisy away from edges too, where a few samples could agree by chance.
    const bool is_noisy = settings.path_tracing || tracer.world().is_blurred() || has_lens(tracer.frame().camera);
    const int usual = settings.path_tracing ? kDefaultPathSamples : is_noisy ? kDefaultBlurredSamples : kDefaultSamples;
    const int most = settings.samples > 0 ? settings.samples : usual;
    const int least = std::clamp(most / 8, settings.path_tracing ? 16 : is_noisy ? 8 : 1, 64);
    return {settings.adaptive_threshold > 0 ? std::min(least, most) : most, most, !is_noisy};
}

// Samples and the pixel filter do the rest of a texture's filtering, so a beam is narrower than a pixel.
Beam camera_beam(const World& world, Vec2 place, Vec2 lens, double time, double pixels) {
    const SearchSpace& space = world.space();
    return {{world.camera_ray(place, lens, time), time},
            Float3(1),
            space.pixel_at_eye * pixels,
            space.pixel_growth * pixels};
}

// Alpha is one number, so what tinted glass shows of the backdrop beyond its least channel counts as light.
Float4 premultiplied(const Gathered& gathered, const Frame& frame, double y) {
    const float clear = std::min(least(gathered.backdrop), 1.0f);
    Float3 light = gathered.light;
    if (greatest(gathered.backdrop) > clear) {
        const Color behind =
            frame.transparent ? kWhite : mix(frame.backdrop.top, frame.backdrop.bottom, y / frame.camera.pixels_high);
        light += (gathered.backdrop - clear) * Float3(linear_color(behind));
    }
    return {mean(light) >= 0 ? glm::min(light, kMostLight) : Float3(0), 1 - clear};
}

FloatImage trace_colors(const Tracer& tracer, const Progress& progress) {
    const SampleBudget budget = budget_for(tracer);
    const World& world = tracer.world();
    const std::unique_ptr<PathTracer> paths =
        tracer.settings().path_tracing ? std::make_unique<PathTracer>(tracer, budget.most) : nullptr;
    const double beam_pixels = budget.most == 1 ? 1 : 0.5;
    const auto trace = [&](Vec2 place, uint32_t index, Sequence& numbers) {
        const Vec2 lens = has_lens(world.frame().camera) ? sample_disc(numbers.square()) : Vec2(0);
        const Beam beam = camera_beam(world, place, lens, world.is_blurred() ? numbers.uniform() : 0, beam_pixels);
        Gathered gathered;
        paths ? paths->trace(beam, index, numbers, gathered) : trace_recursively(tracer, beam, numbers, gathered);
        return detail::to_lanes(premultiplied(gathered, world.frame(), place.y));
    };
    return expose_film(tracer.settings(), budget, trace, progress);
}

void trace_surfaces(const Tracer& tracer, RenderResult& result) {
    const RenderSettings& settings = tracer.settings();
    const Frame& frame = tracer.frame();
    if (settings.depth) result.depth.emplace(settings.width, settings.height, float(kInfinity));
    if (settings.normals) result.normals.emplace(settings.width, settings.height, Float3(0));
    if (settings.object_ids) result.object_ids.emplace(settings.width, settings.height);
    parallel_for(settings.height, thread_count(), [&](size_t row, int) {
        for (int x = 0, y = int(row); x < settings.width; ++x) {
            Beam beam = camera_beam(tracer.world(), Vec2(x, y) + 0.5, Vec2(0), 0, 1);
            const std::optional<Contact> contact = tracer.next_contact(beam);
            if (!contact) continue;
            const double depth = glm::dot(contact->position - frame.camera.position(), frame.camera.forward());
            if (result.depth) (*result.depth)(x, y) = float(depth / frame.scale);
            if (result.normals) (*result.normals)(x, y) = contact->normal;
            if (result.object_ids) (*result.object_ids)(x, y) = contact->hit.object->instance->object_id;
        }
    });
}

class RayRenderer : public Renderer {
public:
    explicit RayRenderer(WarningSink warn) : warn_(std::move(warn)) {}

private:
    RenderResult draw(const Shot& shot, double time, const Progress& progress) override {
        const StandardFloatEnvironment environment;
        const RenderSettings& settings = shot.settings();
        if (settings.style != DrawStyle::shaded && warn_)
            warn_("the ray renderer draws no edges; raster and vector do");
        const World world(shot, time, device_, hierarchies_);
        const Tracer tracer(world, settings, mipmaps_);
        RenderResult result{trace_colors(tracer, progress)};
        if (settings.depth || settings.normals || settings.object_ids) trace_surfaces(tracer, result);
        return result;
    }

    WarningSink warn_;
    Device device_;
    HierarchyCache hierarchies_;
    MipmapCache mipmaps_;
};

}  // namespace
}  // namespace rastrum::ray

std::unique_ptr<rastrum::Renderer> rastrum::make_ray_renderer(const WarningSink& warn) {
    return std::make_unique<ray::RayRenderer>(warn);
}
