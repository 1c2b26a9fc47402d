#include "rastrum/render.h"

#include "base/settings.h"
#include "toolkit/canvas/layers.h"
#include "toolkit/support/check.h"
#include "toolkit/vector/backdrop.h"
#include "toolkit/vector/depth_sort.h"
#include "toolkit/vector/fills.h"
#include "toolkit/vector/linework.h"
#include "toolkit/vector/omissions.h"
#include "toolkit/vector/scene_faces.h"
#include "toolkit/vector/shader.h"

namespace rastrum {
namespace drawing {
namespace {

constexpr size_t kMaxPrimitives = size_t{1} << 23;

size_t checked_primitive_count(const Frame& frame) {
    size_t count = 0;
    for (const Instance& instance : frame.instances) count += instance.mesh->element_count();
    if (count > kMaxPrimitives)
        detail::fail({"the scene has ", std::to_string(count),
                      " triangles, lines and points; the vector renderer takes ", std::to_string(kMaxPrimitives),
                      " at most"});
    return count;
}

// One frame on its way to a canvas.
class Drawing {
public:
    Drawing(const Frame& frame, const RenderSettings& settings, const Progress& progress)
        : frame_(frame),
          settings_(settings),
          progress_(progress),
          projector_(frame),
          work_(checked_primitive_count(frame), thread_count()) {}

    void paint_filled(SvgCanvas& canvas) {
        const Coats coats = sort_by_depth(project_faces(frame_, projector_, false), work_);
        report(0.5);
        Fills fills(tiles_of(coats));
        report(0.7);
        const Linework lines = linework(frame_, projector_, settings_, coats, work_);
        report(0.8);
        std::map<uint32_t, std::vector<Mark>, std::greater<>> marks_by_coats{{0, {}}};
        for (const Mark& mark : lines.shown) marks_by_coats[mark.coats_over].push_back(mark);
        for (auto& [coats_over, marks] : marks_by_coats) {
            fills.paint_up_to(coats_over, canvas);
            if (coats_over == 0) paint_dashed(lines.dashed, lines.shown, canvas);
            paint_marks(std::move(marks), canvas);
        }
    }

    void paint_lines(Canvas& canvas) {
        Coats occluders;
        if (settings_.style == DrawStyle::hidden_line) occluders.faces = project_faces(frame_, projector_, true);
        report(0.1);
        Linework lines = linework(frame_, projector_, settings_, occluders, work_);
        report(0.8);
        paint_dashed(lines.dashed, lines.shown, canvas);
        paint_marks(std::move(lines.shown), canvas);
    }

    void report(double done) const {
        if (progress_) progress_(done);
    }

private:
    std::vector<Tiles> tiles_of(const Coats& coats) const {
        std::vector<Tiles> tiles(Work::batch_count(coats.faces.size()));
        const Tone tone(settings_.output);
        std::atomic<size_t> count = 0;
        work_.in_batches(coats.faces.size(), [&](const Work::Batch& batch) {
            Tiler tiler(tiles[batch.number]);
            for (uint32_t i = batch.begin; i < batch.end; ++i) {
                const Face& face = coats.faces[i];
                const Shader shader(frame_, projector_, tone, frame_.instances[face.object], face.source);
                tiler.add(coats.faces.corners(i), coats.coat_of_face[i], shader.is_textured(),
                          [&](Vec2 p) { return shader.at_pixel(p); });
                Work::check_pieces(count + tiles[batch.number].paints.size());
            }
            Work::check_pieces(count += tiles[batch.number].paints.size());
        });
        return tiles;
    }

    const Frame& frame_;
    const RenderSettings& settings_;
    const Progress& progress_;
    Projector projector_;
    Work work_;
};

}  // namespace
}  // namespace drawing

std::string render_svg(const Shot& shot, double time, const Progress& progress, const WarningSink& warn) {
    using namespace drawing;
    const RenderSettings& settings = shot.settings();
    const Frame frame = shot.frame(time);
    Drawing picture(frame, settings, progress);
    const bool filled = settings.style == DrawStyle::shaded || settings.style == DrawStyle::edges;
    warn_of_omissions(shot, frame, filled, warn);

    SvgCanvas canvas(settings.width, settings.height);
    // A plotter would draw round a backdrop, so a line drawing has only one that is asked for.
    if (filled || shot.scene().backdrop) paint_backdrop(frame.backdrop, canvas);
    detail::paint_layers(shot.scene(), true, time, canvas);
    if (filled) {
        paint_surroundings(frame, Tone(settings.output), canvas);
        picture.paint_filled(canvas);
    } else {
        picture.paint_lines(canvas);
    }
    detail::paint_layers(shot.scene(), false, time, canvas);
    picture.report(1);
    return canvas.document();
}

}  // namespace rastrum
