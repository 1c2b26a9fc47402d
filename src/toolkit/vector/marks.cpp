#include "toolkit/vector/marks.h"

#include <algorithm>
#include <bit>
#include <map>

#include "rastrum/image.h"
#include "toolkit/vector/chains.h"
#include "toolkit/vector/hidden_points.h"
#include "toolkit/vector/pen_order.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {
namespace {

constexpr double kStrokeTolerance = 0.03;

uint64_t pen_key(const Pen& pen) { return std::bit_cast<uint64_t>(pen); }

// Notes which pens have been where, to find how deep under others a mark must lie.
class InkMap {
public:
    InkMap(int width, int height)
        : cell_size_(std::max(1.0, std::max(width, height) / 1024.0)),
          cells_(int(width / cell_size_) + 1, int(height / cell_size_) + 1) {}

    // Marks come from front to back.
    uint32_t add(const Mark& mark) {
        uint32_t depth = 0;
        visit_cells(mark, [&](const Cell& cell) {
            if (cell.inked) depth = std::max(depth, cell.depth + (cell.pen != mark.pen));
        });
        visit_cells(mark, [&](Cell& cell) { cell = {mark.pen, depth, true}; });
        return depth;
    }

private:
    struct Cell {
        Pen pen;
        uint32_t depth = 0;
        bool inked = false;
    };

    template <class Visit>
    void visit_cells(const Mark& mark, Visit visit) {
        const Vec2 from = Vec2(mark.places.from) / cell_size_, to = Vec2(mark.places.to) / cell_size_;
        const double radius = mark.pen.width / (2 * cell_size_);
        const Vec2 last(cells_.width() - 1, cells_.height() - 1);
        const int steps = int(std::ceil(glm::distance(from, to) / std::max(1.0, radius)));
        for (int step = 0; step <= steps; ++step) {
            const Vec2 center = glm::mix(from, to, double(step) / std::max(steps, 1));
            const glm::ivec2 low = glm::max(center - radius, Vec2(0)), high = glm::min(center + radius, last);
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x) visit(cells_(x, y));
        }
    }

    double cell_size_;
    Grid<Cell> cells_;
};

Segment2 flat_segment(const Mark& mark) { return {mark.places.from, mark.places.to}; }

std::vector<Segment2> flat_segments(std::span<const Mark> marks) {
    std::vector<Segment2> segments(marks.size());
    std::transform(marks.begin(), marks.end(), segments.begin(), flat_segment);
    return segments;
}

std::vector<Polygon> simplified(std::vector<Polygon> polylines) {
    for (Polygon& polyline : polylines) simplify(polyline, kStrokeTolerance);
    return polylines;
}

// XML parsers refuse very long attributes, so a path has a limited number of points.
void stroke_all(const std::vector<Polygon>& polylines, const Pen& pen, Canvas& canvas) {
    constexpr size_t kMostPoints = 1 << 15;
    const StrokeStyle style{.width = pen.width, .cap = LineCap::round, .join = LineJoin::round, .dashes = {}};
    Path path;
    for (const Polygon& polyline : polylines) {
        path.polyline(polyline);
        if (path.points().size() < kMostPoints && &polyline != &polylines.back()) continue;
        canvas.stroke(path, Color::from_rgba8(pen.color), style);
        path.clear();
    }
}

void paint_with_one_pen(std::span<const Mark> marks, Canvas& canvas) {
    std::vector<Segment2> segments = flat_segments(marks);
    // Not every viewer draws the ends of a line that has no length.
    for (Segment2& segment : segments)
        if (segment.from == segment.to) segment = {snapped(segment.from), snapped(segment.from) + Vec2(0.01, 0)};
    stroke_all(in_pen_order(simplified(chain_strokes(segments))), marks[0].pen, canvas);
}

// Dashes of equal length, with half a gap at each end, so that they stay apart from the lines that they meet.
void add_dashes(Corners polyline, double period, std::vector<Polygon>& dashes) {
    std::vector<double> reached{0};
    for (size_t i = 1; i < polyline.size(); ++i)
        reached.push_back(reached.back() + glm::distance(polyline[i - 1], polyline[i]));
    const auto count = size_t(std::round(reached.back() / period));
    size_t next = 1;
    const auto advance = [&](double periods, Polygon& passed) {
        const double length = periods * reached.back() / double(count);
        for (; reached[next] < length; ++next) passed.push_back(polyline[next]);
        const double share = (length - reached[next - 1]) / (reached[next] - reached[next - 1]);
        return snapped(glm::mix(polyline[next - 1], polyline[next], share));
    };
    Work::check_pieces(dashes.size() + count);
    for (size_t i = 0; i < count; ++i) {
        Polygon gap, dash{advance(double(i) + 0.25, gap)};
        const Vec2 end = advance(double(i) + 0.75, dash);
        dash.push_back(end);
        dashes.push_back(std::move(dash));
    }
}

}  // namespace

void paint_marks(std::vector<Mark> marks, Canvas& canvas) {
    std::stable_sort(marks.begin(), marks.end(), [](const Mark& a, const Mark& b) {
        return a.places.from.z + a.places.to.z > b.places.from.z + b.places.to.z;
    });
    drop_covered_points(marks, Vec2(canvas.width(), canvas.height()));
    if (marks.empty()) return;
    if (std::all_of(marks.begin(), marks.end(), [&](const Mark& mark) { return mark.pen == marks[0].pen; }))
        return paint_with_one_pen(marks, canvas);

    InkMap ink(canvas.width(), canvas.height());
    std::map<std::pair<int64_t, uint64_t>, std::vector<Mark>> groups;
    for (const Mark& mark : marks) groups[{-int64_t(ink.add(mark)), pen_key(mark.pen)}].push_back(mark);
    for (const auto& group : groups) paint_with_one_pen(group.second, canvas);
}

void paint_dashed(std::span<const Mark> hidden, std::span<const Mark> shown, Canvas& canvas) {
    if (hidden.empty()) return;
    const Pen pen = hidden[0].pen;
    std::vector<Polygon> dashes;
    for (const Polygon& polyline : in_pen_order(simplified(chain_strokes(flat_segments(hidden), flat_segments(shown)))))
        add_dashes(polyline, 4 + 4 * pen.width, dashes);
    stroke_all(dashes, pen, canvas);
}

}  // namespace rastrum::drawing
