#include <future>
#include <set>

#include "base/settings.h"
#include "rastrum/render.h"
#include "toolkit/raster/data_images.h"
#include "toolkit/raster/exposures.h"
#include "toolkit/raster/film.h"
#include "toolkit/raster/gl/context.h"
#include "toolkit/raster/gl/state.h"
#include "toolkit/raster/highlights.h"
#include "toolkit/raster/views.h"

namespace rastrum::raster {
namespace {

// A blurred highlight should spread its light, and a picture that is not tone mapped should keep all of it.
float squeezing_white(const OutputSettings& output, const ExposurePlan& plan) {
    if (plan.is_blurred || output.tone_map == ToneMap::none) return kNoSqueezing;
    return float(std::clamp(portable::pow(2, -output.exposure), 1e-3, 1e4));
}

// What lasts from one picture to the next. The context must be current all its life.
class Workshop {
public:
    explicit Workshop(const Context& context) : resources_(context.draws_in_place()) { set_lasting_state(); }

    RenderResult render(const Shot& shot, double time, const Progress& progress, const WarningSink& warn) {
        const RenderSettings& settings = shot.settings();
        // Clearing the result's fresh memory takes as long as setting a small scene up, so both go on at once.
        auto blank = std::async(thread_count() > 1 ? std::launch::async : std::launch::deferred,
                                [&] { return FloatImage(settings.width, settings.height, Float4(0)); });
        Frame frame = shot.frame(time);
        const ExposurePlan plan = plan_exposures(settings, frame, gl_integer(GL_MAX_SAMPLES));
        const float white = squeezing_white(settings.output, plan);
        std::optional<Stage> stage;
        std::optional<ViewRenderer> views;
        const auto set_stage = [&] {
            views.reset();
            resources_.sweep();
            stage.emplace(frame, settings, white, resources_, warn);
        };
        set_stage();
        RenderResult result{blank.get()};
        render_data_images(*stage, result);

        const int count = int(plan.exposures.size());
        Film film(result.color, count, white);
        for (int index = 0; index < count; ++index) {
            const Exposure& exposure = plan.exposures[index];
            if (exposure.delay > 0) {
                frame = shot.frame(time + exposure.delay);
                set_stage();
            }
            if (!views) views.emplace(*stage, plan.samples);
            expose(*views, Viewpoint::of(frame.camera, exposure.jitter, exposure.lens), plan.samples, film);
            if (progress) progress(double(index + 1) / count);
        }
        film.finish();
        return result;
    }

private:
    void expose(const ViewRenderer& views, const Viewpoint& camera, int samples, Film& film) {
        for (const Tile& tile : views.tiles(camera)) {
            const Viewpoint view = camera.cropped(tile.rendered);
            if (!target_ || target_->size != view.size || target_->samples != samples)
                target_.emplace(view.size, samples);
            views.render(view, *target_);
            film.add(*target_, tile);
        }
        check_gl_errors();
    }

    Resources resources_;
    std::optional<Target> target_;
};

class RasterRenderer final : public Renderer {
public:
    RasterRenderer(Driver driver, WarningSink warn)
        : context_(driver == Driver::system ? make_system_context() : make_rastrum_context()), warn_(std::move(warn)) {}

    ~RasterRenderer() override {
        try {
            const Context::Current current(*context_);
            workshop_.reset();
        } catch (const Error&) {
            static_cast<void>(workshop_.release());  // The context is lost, and its objects with it.
        }
    }

private:
    RenderResult draw(const Shot& shot, double time, const Progress& progress) override {
        const Context::Current current(*context_);
        std::set<std::string> said;
        const auto warn_once = [&](const std::string& message) {
            if (warn_ && said.insert(message).second) warn_(message);
        };
        // If rendering throws, nothing half made is kept.
        std::unique_ptr<Workshop> workshop = workshop_ ? std::move(workshop_) : std::make_unique<Workshop>(*context_);
        RenderResult result = workshop->render(shot, time, progress, warn_once);
        workshop_ = std::move(workshop);
        return result;
    }

    std::unique_ptr<Context> context_;
    std::unique_ptr<Workshop> workshop_;
    WarningSink warn_;
};

}  // namespace
}  // namespace rastrum::raster

namespace rastrum {

std::unique_ptr<Renderer> make_raster_renderer(Driver driver, const WarningSink& warn) {
    return std::make_unique<raster::RasterRenderer>(driver, warn);
}

}  // namespace rastrum
