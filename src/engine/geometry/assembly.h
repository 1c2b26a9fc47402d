// Primitive assembly: from a stretch of a draw to the vertices to shade and the primitives that join them.
#pragma once

#include <array>
#include <cstdint>

#include "engine/commands.h"

namespace rastrum::engine {

// 1 for points, 2 for lines and 3 for polygons, which are all made of triangles.
constexpr int corners_of(Topology topology) {
    if (topology >= Topology::lines_adjacency) return topology < Topology::triangles_adjacency ? 2 : 3;
    return topology == Topology::points ? 1 : topology < Topology::triangles ? 2 : 3;
}

// The same with adjacent vertices.
constexpr int vertices_of(Topology topology) {
    return corners_of(topology) * (topology >= Topology::lines_adjacency ? 2 : 1);
}

constexpr bool is_quads(Topology topology) { return topology == Topology::quads || topology == Topology::quad_strip; }

// Counts the application's primitives: a quad or a polygon has one id for all its triangles.
inline uint32_t primitive_id(const Draw& draw, uint32_t primitive) {
    if (draw.primitive_ids) return draw.primitive_ids[primitive];
    primitive = draw.place_in_instance(primitive);
    return draw.first_primitive_id + (draw.topology == Topology::polygon ? 0 : primitive >> is_quads(draw.topology));
}

// Which of an Assembly's corners the application gave first.
inline int first_corner(const Draw& draw) {
    return corners_of(draw.topology) == 3 && draw.topology != Topology::polygon &&
           (is_quads(draw.topology) || !draw.first_vertex_provokes);
}

uint32_t count_primitives(Topology topology, uint32_t vertices);

// A triangle's place in the polygon that the application drew.
struct PolygonPart {
    uint8_t edges;  // Bit i: the edge that starts at corner i is on the polygon's boundary.
    bool uses_edge_flags;
    bool is_first;
};

PolygonPart polygon_part(const Draw& draw, uint32_t triangle);

class Assembly {
public:
    // Up to kBatchPrimitives, or half as many with adjacent vertices, from an even `first`. Those are listed only for a
    // geometry shader.
    void assemble(const Draw& draw, uint32_t first, uint32_t count);

    uint32_t vertex_count = 0, primitive_count = 0;
    stages::VertexIds ids{};
    // Places in `ids`. A triangle keeps its winding and has its provoking vertex first; a line keeps its
    // direction. The adjacent vertices follow: the one across the edge that starts at each corner, or beyond each end
    // of a line.
    alignas(64) std::array<std::array<uint32_t, stages::kBatchPrimitives>, 6> corners{};

private:
    void assemble_instance(const Draw& draw, uint32_t first, uint32_t count);
    void assemble_packed(const Draw& draw, uint32_t first, uint32_t count);
    void assemble_with_adjacency(const Draw& draw, uint32_t first, uint32_t count);
    // Returns what is still to be subtracted from each element.
    uint32_t number_vertices(uint32_t elements);
    void merge_repeated_vertices(uint32_t elements);

    // Each element's vertex id, or its place in `ids`.
    std::array<uint32_t, stages::kBatchVertices> elements_{};
    std::array<uint16_t, 4096> recent_places_{};
};

}  // namespace rastrum::engine
