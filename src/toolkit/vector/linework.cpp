#include "toolkit/vector/linework.h"

#include "toolkit/vector/feature_lines.h"
#include "toolkit/vector/intersections.h"
#include "toolkit/vector/line_visibility.h"
#include "toolkit/vector/scene_marks.h"

namespace rastrum::drawing {
namespace {

constexpr double kDefaultCreaseAngle = radians(30);

void add_marks(std::span<const Segment3> segments, const Pen& pen, std::vector<Mark>& marks) {
    for (const Segment3& places : segments) marks.push_back({places, pen});
}

// Only the marks from `first_dashed` on keep their hidden parts.
Linework cut_by_faces(std::span<const Mark> marks, size_t first_dashed, const FaceIndex& index, const Coats& coats) {
    std::vector<std::vector<Mark>> shown(Work::batch_count(marks.size())), dashed(shown.size());
    std::atomic<size_t> count = 0;
    index.work().in_batches(marks.size(), [&](const Work::Batch& batch) {
        LineVisibility visibility(index, coats.coat_of_face);
        for (uint32_t i = batch.begin; i < batch.end; ++i) {
            for (const LineVisibility::Part& part : visibility.parts(marks[i].places)) {
                const bool hidden = part.coats_over == LineVisibility::kHidden;
                if (hidden && i < first_dashed) continue;
                const Mark piece{part_of(marks[i].places, part.along), marks[i].pen, part.coats_over};
                (hidden ? dashed : shown)[batch.number].push_back(piece);
            }
        }
        Work::check_pieces(count += shown[batch.number].size() + dashed[batch.number].size());
    });
    return {joined(shown), joined(dashed)};
}

}  // namespace

Linework linework(const Frame& frame, const Projector& projector, const RenderSettings& settings, const Coats& coats,
                  Work& work) {
    std::vector<Mark> marks = project_marks(frame, projector, Tone(settings.output));
    const size_t first_edge = marks.size();
    if (marks.empty() && settings.style == DrawStyle::shaded) return {};
    const FaceIndex index(coats.faces, work);
    if (settings.style == DrawStyle::shaded) return cut_by_faces(marks, first_edge, index, coats);

    const bool wireframe = settings.style == DrawStyle::wireframe;
    const Pen pen{settings.line_color.to_rgba8(), float(settings.line_width)};
    const FeatureLines edges =
        feature_lines(frame, projector, settings.edge_angle.value_or(wireframe ? 0 : kDefaultCreaseAngle));
    add_marks(edges.facing, pen, marks);
    add_marks(wireframe ? edges.turned_away : intersection_lines(index), pen, marks);
    if (wireframe) return {std::move(marks), {}};

    Linework lines = cut_by_faces(marks, settings.dash_hidden ? first_edge : marks.size(), index, coats);
    if (settings.dash_hidden) add_marks(edges.turned_away, pen, lines.dashed);
    return lines;
}

}  // namespace rastrum::drawing
