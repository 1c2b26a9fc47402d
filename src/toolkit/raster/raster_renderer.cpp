#include <set>

#include "rastrum/render.h"
#include "toolkit/raster/data_images.h"
#include "toolkit/raster/exposures.h"
#include "toolkit/raster/gl/context.h"
#include "toolkit/raster/gl/state.h"
#include "toolkit/raster/highlights.h"
#include "toolkit/raster/tiling.h"
#include "toolkit/raster/views.h"

namespace rastrum::raster {
namespace {

// A blurred highlight should spread its light, and a picture that is not tone mapped should keep all of it.
float squeezing_white(const OutputSettings& output, const ExposurePlan& plan) {
    if (plan.is_blurred || output.tone_map == ToneMap::none) return kNoSqueezing;
    return float(std::clamp(portable::pow(2, -output.exposure), 1e-3, 1e4));
}

template <class Change>
void for_each_pixel(FloatImage& image, const Rect& area, Change change) {
    for (int y = area.y0; y < area.y1; ++y)
        for (int x = area.x0; x < area.x1; ++x) change(image(x, y), x - area.x0, y - area.y0);
}

// What lasts from one picture to the next. The context must be current all its life.
class Workshop {
public:
    Workshop() { set_lasting_state(); }

    RenderResult render(const Shot& shot, double time, const Progress& progress, const WarningSink& warn) {
        const RenderSettings& settings = shot.settings();
        Frame frame = shot.frame(time);
        plan_ = plan_exposures(settings, frame.camera, gl_integer(GL_MAX_SAMPLES));
        const float white = squeezing_white(settings.output, plan_);
        RenderResult result{FloatImage(frame.camera.pixels_wide, frame.camera.pixels_high, Float4(0))};
        std::optional<Stage> stage;
        std::optional<ViewRenderer> views;
        const auto set_stage = [&] {
            views.reset();
            resources_.sweep();
            stage.emplace(frame, settings, white, resources_, warn);
        };
        set_stage();
        render_data_images(*stage, result);
        drawn_ = {};
        for (const Exposure& exposure : plan_.exposures) {
            if (exposure.delay > 0) {
                frame = shot.frame(time + exposure.delay);
                set_stage();
            }
            if (!views) views.emplace(*stage, plan_.samples);
            expose(*views, Viewpoint::of(frame.camera, exposure.jitter, exposure.lens), stage->margin(), result.color);
            check_gl_errors();
            if (progress) progress(double(&exposure - plan_.exposures.data() + 1) / double(plan_.exposures.size()));
        }
        for_each_pixel(result.color, drawn_,
                       [&](Float4& pixel, int, int) { pixel = Float4(unsqueeze(Float3(pixel), white), pixel.a); });
        return result;
    }

private:
    void expose(const ViewRenderer& views, const Viewpoint& camera, int margin, FloatImage& picture) {
        for (const Tile& tile : cut_into_tiles(camera.size, margin)) {
            const Viewpoint view = camera.cropped(tile.rendered);
            if (!target_ || target_->size != view.size || target_->samples != plan_.samples)
                target_.emplace(view.size, plan_.samples);
            const Rect area =
                intersect(views.render(view, *target_).moved(tile.rendered.x0, tile.rendered.y0), tile.kept);
            if (area.empty()) continue;
            gather(area.moved(-tile.rendered.x0, -tile.rendered.y0), area, picture);
            drawn_ = drawn_.empty() ? area
                                    : Rect{std::min(drawn_.x0, area.x0), std::min(drawn_.y0, area.y0),
                                           std::max(drawn_.x1, area.x1), std::max(drawn_.y1, area.y1)};
        }
    }

    void gather(const Rect& from, const Rect& to, FloatImage& picture) const {
        if (plan_.exposures.size() == 1)
            return target_->finished.read(0, from, GL_RGBA, &picture(to.x0, to.y0).x, picture.width());
        constexpr int kStripRows = 16;  // These stay in the cache.
        const float weight = 1.0f / float(plan_.exposures.size());
        FloatImage strip(to.width(), kStripRows);
        for (int row = 0; row < to.height(); row += kStripRows) {
            const Rect part = intersect(Rect::from_size(to.x0, to.y0 + row, to.width(), kStripRows), to);
            target_->finished.read(0, part.moved(from.x0 - to.x0, from.y0 - to.y0), GL_RGBA, &strip(0, 0).x, 0);
            for_each_pixel(picture, part, [&](Float4& pixel, int x, int y) { pixel += weight * strip(x, y); });
        }
    }

    Resources resources_;
    std::optional<Target> target_;
    ExposurePlan plan_;
    Rect drawn_;  // of the picture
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
        std::unique_ptr<Workshop> workshop = workshop_ ? std::move(workshop_) : std::make_unique<Workshop>();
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
