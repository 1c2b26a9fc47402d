#include "engine/geometry/primitives.h"

#include <algorithm>
#include <cmath>

namespace rastrum::engine {
namespace {

// The normal of a polygon by Newell's method, taken from its first corner to lose no precision.
std::array<double, 3> polygon_normal(std::span<const WindowVertex> corners) {
    std::array<double, 3> normal{};
    const WindowVertex& o = corners[0];
    for (size_t i = 2; i < corners.size(); ++i) {
        const WindowVertex &a = corners[i - 1], &b = corners[i];
        normal[0] += (a.y - o.y) * (b.z - o.z) - (a.z - o.z) * (b.y - o.y);
        normal[1] += (a.z - o.z) * (b.x - o.x) - (a.x - o.x) * (b.z - o.z);
        normal[2] += (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
    }
    return normal;
}

float depth_slope(std::span<const WindowVertex> corners) {
    const auto [x, y, z] = polygon_normal(corners);
    return z == 0 ? 0 : float(std::max(std::abs(x), std::abs(y)) / std::abs(z));
}

}  // namespace

double polygon_area(std::span<const WindowVertex> corners) { return polygon_normal(corners)[2]; }

void run_vertex_kernel(const jit::Routine& kernel, const Draw& draw, const stages::VertexIds& ids, uint32_t count,
                       void* output) {
    const stages::VertexArguments arguments{
        draw.resources_of(Stage::vertex), draw.attributes, &draw.raster->view, &ids, output, draw.first_instance};
    draw.run_shader(kernel, &arguments, count);
}

void shade_positions(const Draw& draw, const Assembly& assembly, stages::Positions& positions) {
    run_vertex_kernel(*draw.vertex->positions, draw, assembly.ids, assembly.vertex_count, &positions);
}

void shade_varyings(const Draw& draw, const stages::VertexIds& ids, uint32_t count, void* output) {
    run_vertex_kernel(*draw.vertex->varyings, draw, ids, count, output);
}

PrimitiveRouter::PrimitiveRouter(const Draw& draw, uint32_t first, const Assembly& assembly,
                                 const stages::Positions& positions, Clipper::Purpose purpose, PrimitiveSink& sink)
    : draw_(draw),
      state_(draw.raster->state),
      first_(first),
      assembly_(assembly),
      positions_(positions),
      clipper_(draw, positions, purpose),
      sink_(sink) {}

void PrimitiveRouter::route(uint32_t index) {
    switch (corners_of(draw_.topology)) {
        case 1: return route_point(index);
        case 2: return route_line(index);
        default: return route_triangle(index);
    }
}

float PrimitiveRouter::point_size(uint32_t vertex) const {
    return draw_.vertex->outputs.point_size ? positions_.point_size[vertex] : state_.point_size;
}

void PrimitiveRouter::route_point(uint32_t index) {
    const uint32_t vertex = assembly_.corners[0][index];
    clipper_.clip(std::array{ClipInput{vertex, 0, 0, true}}, clipped_);
    if (clipped_.count != 0)
        sink_.point({{vertex, vertex, vertex}, primitive_id(draw_, first_ + index)}, clipped_.vertices[0],
                    point_size(vertex));
}

void PrimitiveRouter::route_line(uint32_t index) {
    const bool is_alone = draw_.topology == Topology::lines || draw_.topology == Topology::lines_adjacency;
    if (is_alone || draw_.place_in_instance(first_ + index) == 0) sink_.restart_stipple();
    const uint32_t from = assembly_.corners[0][index], to = assembly_.corners[1][index];
    const bool forwards = draw_.first_vertex_provokes;
    clipper_.clip(std::array{ClipInput{from, double(!forwards), 0, true}, ClipInput{to, double(forwards), 0, true}},
                  clipped_);
    const PrimitiveSource source{forwards ? std::array{from, to, from} : std::array{to, from, to},
                                 primitive_id(draw_, first_ + index)};
    if (clipped_.count != 0) sink_.line(source, clipped_.vertices[0], clipped_.vertices[1]);
}

void PrimitiveRouter::route_triangle(uint32_t index) {
    const PolygonPart part = polygon_part(draw_, first_ + index);
    if (part.is_first) sink_.restart_stipple();
    // Only outlines and traces show the order of corners. Otherwise a triangle is cut the same whatever its topology.
    const bool ordered = clipper_.purpose() == Clipper::Purpose::report || state_.front.mode != PolygonMode::fill ||
                         state_.back.mode != PolygonMode::fill;
    const int start = ordered ? first_corner(draw_) : 0;
    PrimitiveSource source{{}, primitive_id(draw_, first_ + index)};
    std::array<ClipInput, 3> input;
    for (int i = 0; i < 3; ++i) {
        const int corner = (start + i) % 3;
        const uint32_t vertex = source.vertices[corner] = assembly_.corners[corner][index];
        const bool hidden = part.uses_edge_flags && (positions_.screen[vertex].x & stages::outcode::kHiddenEdge);
        input[i] = {vertex, double(corner == 1), double(corner == 2), (part.edges >> corner & 1) && !hidden};
    }
    clipper_.clip(input, clipped_);
    if (clipped_.count == 0) return;

    const double area = polygon_area(clipped_.span());
    const bool back_facing = state_.front_is_clockwise ? area > 0 : area < 0;
    const FaceState& face = back_facing ? state_.back : state_.front;
    if (face.culled) return;
    if (back_facing) source.flags |= stages::triangle_flag::kBackFacing;
    if (face.mode != PolygonMode::fill) return outline(source, face.mode, clipped_.span());
    source.flags |= draw_.raster->fill_flags;
    sink_.polygon(source, clipped_.span());
}

void PrimitiveRouter::outline(PrimitiveSource source, PolygonMode mode, std::span<const WindowVertex> corners) {
    if (state_.offset_enabled[size_t(mode)]) {
        source.flags |= stages::triangle_flag::kOffset;
        source.depth_slope = depth_slope(corners);
    }
    for (size_t i = 0; i < corners.size(); ++i) {
        const WindowVertex& corner = corners[i];
        if (!corner.starts_edge) continue;
        const uint32_t nearest = source.vertices[corner.weight1 > 0.5 ? 1 : corner.weight2 > 0.5 ? 2 : 0];
        if (mode == PolygonMode::point)
            sink_.point(source, corner, point_size(nearest));
        else
            sink_.line(source, corner, corners[(i + 1) % corners.size()]);
    }
}

}  // namespace rastrum::engine
