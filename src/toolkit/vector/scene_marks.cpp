#include "toolkit/vector/scene_marks.h"

#include "toolkit/vector/band_palette.h"
#include "toolkit/vector/scene_faces.h"
#include "toolkit/vector/shader.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {
namespace {

// Halves a line until each part is of one colour or is short, which 16 levels reach in the largest picture.
void add_shaded_line(const Shader& shader, const Projector& projector, Interval part, float width,
                     std::vector<Mark>& marks, int levels_left = 16) {
    const Segment3 segment = part_of(shader.segment(), part);
    const Segment3 places{projector.place(segment.from), projector.place(segment.to)};
    const double middle = (part.low + part.high) / 2;
    const Vec4 color = shader.along(middle);
    const auto differs = [&](double share) { return glm::distance(shader.along(share), color) > kBandLevels; };
    if (levels_left > 0 && glm::distance(Vec2(places.from), Vec2(places.to)) > 4 &&
        (differs(part.low) || differs(part.high))) {
        add_shaded_line(shader, projector, {part.low, middle}, width, marks, levels_left - 1);
        add_shaded_line(shader, projector, {middle, part.high}, width, marks, levels_left - 1);
    } else if (color.a >= 0.5) {
        marks.push_back({places, {stored_bytes(color), width}});
    }
}

}  // namespace

std::vector<Mark> project_marks(const Frame& frame, const Projector& projector, const Tone& tone) {
    std::vector<Mark> marks;
    for (const Instance& instance : frame.instances) {
        const bool points = is_made_of(instance, Topology::points);
        const float width = points ? instance.point_size : frame.materials[instance.material].line_width;
        if (width <= 0 || !(points || is_made_of(instance, Topology::lines))) continue;
        for (uint32_t element = 0; element < instance.mesh->element_count(); ++element) {
            const Shader shader(frame, projector, tone, instance, element);
            const Interval part = projector.part_in_view(shader.segment());
            if (!part.empty()) add_shaded_line(shader, projector, points ? Interval{0, 0} : part, width, marks);
            Work::check_pieces(marks.size());
        }
    }
    BandPalette palette;
    for (Mark& mark : marks) mark.pen.color = palette.nearest(mark.pen.color);
    return marks;
}

}  // namespace rastrum::drawing
