// Primitive assembly: from a stretch of a draw to the vertices to shade and the primitives that join them.
#pragma once

#include <array>
#include <cstdint>

#include "engine/commands.h"

namespace rastrum::engine {

// 1 for points, 2 for lines and 3 for polygons, which are all made of triangles.
constexpr int corners_of(Topology topology) {
    return topology == Topology::points ? 1 : topology < Topology::triangles ? 2 : 3;
}

uint32_t count_primitives(Topology topology, uint32_t vertices);

// Widens `count` indices of 1, 2 or 4 bytes, starting at index `first`.
void read_indices(const std::byte* indices, int index_bytes, size_t first, uint32_t count, uint32_t* output);

// A triangle's place in the polygon that the application drew.
struct PolygonPart {
    uint8_t edges;  // Bit i: the edge that starts at corner i is on the polygon's boundary.
    bool uses_edge_flags;
    bool is_first;
    int first_corner;  // The one that the application gave first.
};

PolygonPart polygon_part(const Draw& draw, uint32_t triangle);

class Assembly {
public:
    // Up to kBatchPrimitives, from an even `first`.
    void assemble(const Draw& draw, uint32_t first, uint32_t count);

    uint32_t vertex_count = 0;
    alignas(64) std::array<uint32_t, stages::kBatchVertices> vertex_ids{};
    // Places in vertex_ids. A triangle keeps its winding and has its provoking vertex first; a line has it last.
    alignas(64) std::array<std::array<uint32_t, stages::kBatchPrimitives>, 3> corners{};

private:
    void number_vertices(uint32_t elements);
    void merge_repeated_vertices(uint32_t elements);

    // First each element's vertex id, then its place in vertex_ids.
    std::array<uint32_t, stages::kBatchVertices> elements_{};
    std::array<uint16_t, 4096> recent_places_{};
};

}  // namespace rastrum::engine
