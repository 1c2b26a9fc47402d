#include "engine/geometry/clipper.h"

#include <algorithm>
#include <cmath>

namespace rastrum::engine {
namespace {

constexpr double kClipLow = stages::kGuardBandLow - stages::kGuardBandMargin;
constexpr double kClipHigh = stages::kGuardBandHigh + stages::kGuardBandMargin;
// With no near and far planes, this keeps depth planes finite.
constexpr double kWildDepth = 1e12;

}  // namespace

Clipper::Clipper(const Draw& draw, const stages::Positions& positions, Purpose purpose)
    : positions_(positions),
      view_(draw.raster->view),
      distances_(draw.vertex->outputs.clip_distances),
      purpose_(purpose) {
    if (view_.clipping_outcodes & stages::outcode::kNear) planes_.add({2, 1, -view_.near_z_per_w});
    if (view_.clipping_outcodes & stages::outcode::kFar) planes_.add({2, -1, 1});
    for (int i = 0; i < stages::kMaxClipDistances; ++i)
        if (distances_ >> i & 1) planes_.add({kDistances + i, 1, 0});
    for (int axis = 0; axis < 2; ++axis) {
        const double scale = view_.scale[axis], offset = view_.offset[axis];
        const bool exact = purpose == Purpose::report;
        planes_.add(exact ? Plane{axis, 1, 1} : Plane{axis, scale, offset - kClipLow});
        planes_.add(exact ? Plane{axis, -1, 1} : Plane{axis, -scale, kClipHigh - offset});
    }
}

void Clipper::clip(std::span<const ClipInput> input, WindowPolygon& output) const {
    using namespace stages::outcode;
    output.count = 0;
    uint32_t outside_all = ~0U, outside_any = 0;
    for (const ClipInput& corner : input) {
        const stages::ScreenVertex& screen = positions_.screen[corner.vertex];
        const uint32_t distances = (screen.y & kAll) << kBits;
        outside_all &= (screen.x & kFrustum) | distances;
        outside_any |= (screen.x & kNeedsClipping) | distances;
    }
    if (outside_all != 0) return;
    if (outside_any == 0 && purpose_ == Purpose::rasterize) {
        for (const ClipInput& corner : input) output.add(snapped(corner, corner.starts_edge));
        return;
    }

    ClipPolygon polygon;
    if (!load(input, polygon)) return;
    for (size_t i = 0; i < planes_.count; ++i) cut(planes_.vertices[i], input.size() > 2, polygon);
    // Only the eye itself is inside all planes with a w of zero, and a polygon through the eye has no area.
    const auto at_eye = [](const ClipVertex& vertex) { return !(vertex.values[3] > 0); };
    if (polygon.count < input.size() || std::any_of(polygon.span().begin(), polygon.span().end(), at_eye)) return;
    for (const ClipVertex& vertex : polygon.span()) output.add(project(vertex));
}

bool Clipper::load(std::span<const ClipInput> input, ClipPolygon& polygon) const {
    for (const ClipInput& corner : input) {
        ClipVertex vertex{{}, &corner, corner.starts_edge};
        for (int i = 0; i < 4; ++i) vertex.values[i] = positions_.clip[i][corner.vertex];
        for (int i = 0; i < stages::kMaxClipDistances; ++i)
            if (distances_ >> i & 1) vertex.values[kDistances + i] = positions_.distances[i][corner.vertex];
        vertex.values[kWeights] = corner.weight1;
        vertex.values[kWeights + 1] = corner.weight2;
        if (!std::all_of(vertex.values.begin(), vertex.values.end(), [](double v) { return std::isfinite(v); }))
            return false;
        polygon.add(vertex);
    }
    return true;
}

void Clipper::cut(const Plane& plane, bool closed, ClipPolygon& polygon) {
    const auto is_inside = [&](const ClipVertex& vertex) { return plane.distance(vertex) >= 0; };
    if (std::all_of(polygon.span().begin(), polygon.span().end(), is_inside)) return;

    // Always measured from the inside, so that the direction in which an edge is walked changes nothing.
    const auto crossing = [&](const ClipVertex& inside, const ClipVertex& outside, bool starts_edge) {
        const double t = plane.distance(inside) / (plane.distance(inside) - plane.distance(outside));
        ClipVertex vertex{{}, nullptr, starts_edge};
        for (size_t i = 0; i < vertex.values.size(); ++i)
            vertex.values[i] = inside.values[i] + t * (outside.values[i] - inside.values[i]);
        return t == 0 ? ClipVertex{inside.values, inside.source, starts_edge} : vertex;
    };

    ClipPolygon kept;
    for (size_t i = 0; i < polygon.count; ++i) {
        const ClipVertex &from = polygon.vertices[i], &to = polygon.vertices[(i + 1) % polygon.count];
        if (is_inside(from)) kept.add(from);
        if (is_inside(from) == is_inside(to) || (!closed && i + 1 == polygon.count)) continue;
        // GL 4.6 compatibility §13.7: an edge made by clipping is a boundary edge.
        kept.add(is_inside(from) ? crossing(from, to, true) : crossing(to, from, from.starts_edge));
    }
    polygon.count = kept.count;
    std::copy_n(kept.vertices.begin(), kept.count, polygon.vertices.begin());
}

WindowVertex Clipper::snapped(const ClipInput& input, bool starts_edge) const {
    const stages::ScreenVertex& screen = positions_.screen[input.vertex];
    const auto pixels = [](int32_t packed) { return double(packed >> stages::outcode::kBits) / stages::kSubpixels; };
    return {pixels(screen.x), pixels(screen.y), screen.z, screen.inverse_w, input.weight1, input.weight2, starts_edge};
}

WindowVertex Clipper::project(const ClipVertex& vertex) const {
    const bool rasterizes = purpose_ == Purpose::rasterize;
    // A neighbour that needed no clipping uses the kernel's coordinates, so this corner must too.
    if (rasterizes && vertex.source && !(positions_.screen[vertex.source->vertex].x & stages::outcode::kGuardBand))
        return snapped(*vertex.source, vertex.starts_edge);

    const double w = vertex.values[3];
    const auto window = [&](int axis, double low, double high) {
        const double coordinate = vertex.values[axis] / w * view_.scale[axis] + view_.offset[axis];
        return rasterizes ? std::clamp(coordinate, low, high) : coordinate;
    };
    return {window(0, kClipLow, kClipHigh),
            window(1, kClipLow, kClipHigh),
            window(2, -kWildDepth, kWildDepth),
            1 / w,
            vertex.values[kWeights],
            vertex.values[kWeights + 1],
            vertex.starts_edge};
}

}  // namespace rastrum::engine
