#include "toolkit/vector/chains.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace rastrum::drawing {
namespace {

constexpr double kGridPerPixel = 100;

using GridPoint = uint64_t;
using GridEdge = std::pair<GridPoint, GridPoint>;

GridPoint on_grid(Vec2 point) {
    const auto step = [](double value) { return uint32_t(int32_t(std::floor(value * kGridPerPixel + 0.5))); };
    return uint64_t(step(point.y)) << 32 | step(point.x);
}

Vec2 off_grid(GridPoint point) { return Vec2(int32_t(point), int32_t(point >> 32)) / kGridPerPixel; }

// Edges that are used up as they are walked.
class Web {
public:
    Web(std::span<const GridEdge> edges, bool both_ways) : walked_(edges.size()) {
        for (uint32_t i = 0; i < edges.size(); ++i) {
            links_.push_back({edges[i].first, edges[i].second, i});
            if (both_ways) links_.push_back({edges[i].second, edges[i].first, i});
        }
        std::sort(links_.begin(), links_.end(),
                  [](const Link& a, const Link& b) { return a.from != b.from ? a.from < b.from : a.edge < b.edge; });
        for (uint32_t i = 0; i < links_.size(); ++i) {
            if (knots_.empty() || knots_.back().point != links_[i].from) knots_.push_back({links_[i].from, i, i});
            ++knots_.back().end;
        }
    }

    // A walk that starts where an odd number of edges meet ends at another such point, which lifts the pen least.
    void walk_between_odd_points(std::vector<Polygon>& walks) {
        for (Knot& knot : knots_) {
            const auto open = std::count_if(links_.begin() + knot.begin, links_.begin() + knot.end,
                                            [&](const Link& link) { return !walked_[link.edge]; });
            if (open % 2 == 1) walks.push_back(walk(&knot));
        }
    }

    void walk_loops(std::vector<Polygon>& walks) {
        for (Knot& knot : knots_)
            while (has_way_out(knot)) walks.push_back(walk(&knot));
    }

private:
    struct Link {
        GridPoint from, to;
        uint32_t edge;
    };
    struct Knot {
        GridPoint point;
        uint32_t begin, end;
    };

    bool has_way_out(Knot& knot) {
        while (knot.begin < knot.end && walked_[links_[knot.begin].edge]) ++knot.begin;
        return knot.begin < knot.end;
    }

    // Only a few are compared, since thousands can meet at the hub of a fan.
    const Link& straightest(const Knot& knot, Vec2 heading) const {
        const auto straightness = [&](const Link& link) {
            return walked_[link.edge] ? -kMaxMagnitude
                                      : glm::dot(heading, glm::normalize(off_grid(link.to) - off_grid(link.from)));
        };
        return *std::max_element(links_.begin() + knot.begin, links_.begin() + std::min(knot.end, knot.begin + 8),
                                 [&](const Link& a, const Link& b) { return straightness(a) < straightness(b); });
    }

    Polygon walk(Knot* knot) {
        Polygon points{off_grid(knot->point)};
        for (Vec2 heading(0); has_way_out(*knot);) {
            const Link& link = straightest(*knot, heading);
            walked_[link.edge] = true;
            heading = off_grid(link.to) - points.back();
            points.push_back(off_grid(link.to));
            knot =
                &*std::partition_point(knots_.begin(), knots_.end(), [&](const Knot& k) { return k.point < link.to; });
        }
        return points;
    }

    std::vector<Link> links_;
    std::vector<Knot> knots_;
    std::vector<bool> walked_;
};

std::vector<GridEdge> distinct_edges(std::span<const Segment2> segments) {
    std::vector<GridEdge> edges;
    for (const Segment2& segment : segments) {
        const GridPoint from = on_grid(segment.from), to = on_grid(segment.to);
        if (from != to) edges.emplace_back(std::min(from, to), std::max(from, to));
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

// An edge that two polygons share runs once each way, and the two cancel.
std::vector<GridEdge> unshared_edges(std::span<const Corners> polygons) {
    std::vector<GridEdge> rising, falling, edges;
    for (const Corners corners : polygons) {
        GridPoint from = on_grid(corners.back());
        for (const Vec2 corner : corners) {
            const GridPoint to = on_grid(corner);
            if (from != to) (from < to ? rising : falling).emplace_back(std::min(from, to), std::max(from, to));
            from = to;
        }
    }
    std::sort(rising.begin(), rising.end());
    std::sort(falling.begin(), falling.end());
    std::set_difference(falling.begin(), falling.end(), rising.begin(), rising.end(), std::back_inserter(edges));
    for (GridEdge& edge : edges) std::swap(edge.first, edge.second);
    std::set_difference(rising.begin(), rising.end(), falling.begin(), falling.end(), std::back_inserter(edges));
    return edges;
}

double squared_distance(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 chord = to - from, offset = point - from;
    const double along = from == to ? 0 : std::clamp(glm::dot(offset, chord) / glm::dot(chord, chord), 0.0, 1.0);
    return glm::dot(offset - chord * along, offset - chord * along);
}

// Douglas and Peucker, 1973. Adds the corners that are kept after the first.
void keep_corners(Corners run, double tolerance, Polygon& kept) {
    size_t farthest = 0;
    double greatest = tolerance * tolerance;
    for (size_t i = 1; i + 1 < run.size(); ++i) {
        const double distance = squared_distance(run[i], run.front(), run.back());
        if (distance > greatest) std::tie(farthest, greatest) = std::pair(i, distance);
    }
    if (farthest == 0) return kept.push_back(run.back());
    keep_corners(run.first(farthest + 1), tolerance, kept);
    keep_corners(run.subspan(farthest), tolerance, kept);
}

}  // namespace

Vec2 snapped(Vec2 point) { return off_grid(on_grid(point)); }

std::vector<Polygon> chain_strokes(std::span<const Segment2> segments, std::span<const Segment2> except) {
    const std::vector<GridEdge> all = distinct_edges(segments), unwanted = distinct_edges(except);
    std::vector<GridEdge> edges;
    std::set_difference(all.begin(), all.end(), unwanted.begin(), unwanted.end(), std::back_inserter(edges));
    Web web(edges, true);
    std::vector<Polygon> polylines;
    web.walk_between_odd_points(polylines);
    web.walk_loops(polylines);
    return polylines;
}

std::vector<Polygon> merged_outline(std::span<const Corners> polygons) {
    std::vector<Polygon> loops;
    Web(unshared_edges(polygons), false).walk_loops(loops);
    return loops;
}

void simplify(Polygon& polyline, double tolerance) {
    constexpr size_t kLongestRun = 256;  // bounds the recursion, and its quadratic worst case
    Polygon kept{polyline.front()};
    for (size_t start = 0; start + 1 < polyline.size(); start += kLongestRun)
        keep_corners(Corners(polyline).subspan(start, std::min(kLongestRun + 1, polyline.size() - start)), tolerance,
                     kept);
    polyline = std::move(kept);
}

}  // namespace rastrum::drawing
