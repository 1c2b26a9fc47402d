// A face is bisected until its shading is close to linear on each triangle, and those are cut along the contours of
// their brightness. Contours run on from one triangle to the next, so the bands of a whole surface merge.
#include "toolkit/vector/tiles.h"

#include <algorithm>

namespace rastrum::drawing {
namespace {

// In pixels. An edge is always divided above the longest, in case its ends and middle miss a highlight.
constexpr double kShortestTileEdge = 4, kLongestTileEdge = 32;

// Contours lie between whole levels, so that a band's middle is one.
constexpr double kFirstContour = -1.5;

// For shading that changes by `slope` levels in a pixel. Steps between wide bands are easily seen, and narrow bands
// only add bytes. The steepest shading gets none.
std::optional<double> band_step(double slope) {
    if (slope > 8) return {};
    return slope > 2.5 ? 2 * kBandLevels : slope > 0.1 ? kBandLevels : 1;
}

double brightness_of(Vec4 color) { return std::max({color.r, color.g, color.b}); }
double greatest_part(Vec4 color) { return std::max(brightness_of(color), color.a); }

// Visits the parts of a polygon between contours `step` apart.
template <class Scratch, class Visit>
void cut_bands(Corners corners, const Linear& quantity, double step, Scratch& scratch, Visit visit) {
    constexpr double kTolerance = 1e-3;
    const Interval range = Interval::of(quantity, corners);
    double level = kFirstContour + step * std::floor((range.low - kFirstContour + 2 * kTolerance) / step);
    for (; level + step < range.high - 2 * kTolerance; level += step) {
        split(corners, quantity - (level + step), kTolerance, scratch.above, scratch.below);
        visit(scratch.below);
        scratch.rest.swap(scratch.above);
        corners = scratch.rest;
    }
    visit(corners);
}

}  // namespace

void Tiler::add(Corners corners, uint32_t coat, bool grainy, Shade shade) {
    grainy_ = grainy;
    coat_ = coat;
    samples_.clear();
    for (const Vec2 corner : corners) samples_.push_back({corner, shade(corner)});
    for (size_t i = 2; i < samples_.size(); ++i) refine({samples_[0], samples_[i - 1], samples_[i]}, shade);
}

// Whether an edge is divided depends on it alone, so that neighbours agree. The area halves at each level.
void Tiler::refine(const Samples& triangle, Shade shade) {
    const auto length = [&](int i) { return glm::distance(triangle[i].point, triangle[(i + 1) % 3].point); };
    const std::array lengths{length(0), length(1), length(2)};
    const double area = cross(triangle[1].point - triangle[0].point, triangle[2].point - triangle[0].point) / 2;
    std::array edges{0, 1, 2};
    std::sort(edges.begin(), edges.end(),
              [&](int a, int b) { return std::pair(lengths[a], a) > std::pair(lengths[b], b); });
    for (const int edge : edges) {
        if (lengths[edge] < kShortestTileEdge || area < std::min(1.0, 16 / lengths[edge])) break;
        const Sample &from = triangle[edge], &to = triangle[(edge + 1) % 3], &apex = triangle[(edge + 2) % 3];
        const Vec2 point = (from.point + to.point) / 2.0;
        const Sample middle{point, shade(point)};
        const double error = greatest_part(glm::abs(middle.color - (from.color + to.color) / 2.0));
        if (lengths[edge] < kLongestTileEdge && error < kBandLevels / 2) continue;
        refine({from, middle, apex}, shade);
        return refine({middle, to, apex}, shade);
    }
    if (area > 0) add_gradient(triangle, !grainy_ || lengths[edges[0]] > 1.5 * kShortestTileEdge);
}

void Tiler::add_gradient(const Samples& triangle, bool banded) {
    const Sample &a = triangle[0], &b = triangle[1], &c = triangle[2];
    const std::array corners{a.point, b.point, c.point};
    const Vec4 mean = (a.color + b.color + c.color) / 3.0;
    if (greatest_part(glm::abs(a.color - mean) + glm::abs(b.color - mean)) < 1e-3) return add_tile(corners, mean, 0);
    if (!banded || cross(b.point - a.point, c.point - a.point) < kThin) return add_tile(corners, mean, kBandLevels);

    const auto across = [&](auto part) {
        return Linear::through({a.point, part(a.color)}, {b.point, part(b.color)}, {c.point, part(c.color)});
    };
    std::array<Linear, 4> channels;
    double steepest = 0;
    for (int i = 0; i < 4; ++i) {
        channels[i] = across([i](Vec4 color) { return color[i]; });
        steepest = std::max(steepest, glm::length(channels[i].slope));
    }
    const std::optional<double> step = band_step(steepest);
    if (!step) return add_tile(corners, mean, kBandLevels);
    cut_bands(corners, across(brightness_of), *step, scratch_[0],
              [&](Corners band) { add_band(band, channels, *step, 0); });
}

// A change of hue or of alpha can run along a band of brightness.
void Tiler::add_band(Corners corners, const std::array<Linear, 4>& channels, double step, int channel) {
    for (; channel < 4; ++channel) {
        const Interval range = Interval::of(channels[channel], corners);
        if (range.high - range.low <= 2 * step) continue;
        return cut_bands(corners, channels[channel], step, scratch_[channel + 1],
                         [&](Corners band) { add_band(band, channels, step, channel + 1); });
    }
    const Vec2 middle = mean_of(corners);
    add_tile(corners, {channels[0](middle), channels[1](middle), channels[2](middle), channels[3](middle)}, step);
}

void Tiler::add_tile(Corners corners, Vec4 color, double step) {
    if (color.a < 0.5) return;
    Vec3 rgb = color;
    // Takes the brightness of the middle of its band, as its neighbours there will.
    if (const double brightness = brightness_of(color); step > 0 && brightness > 0)
        rgb *= (std::floor((brightness - kFirstContour) / step) * step + kFirstContour + step / 2) / brightness;
    tiles_.shapes.add(corners);
    tiles_.paints.push_back({stored_bytes({rgb, color.a}), step < kBandLevels, coat_});
}

}  // namespace rastrum::drawing
