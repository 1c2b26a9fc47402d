// Turns many small primitives into few draws.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/draw_call.h"

namespace rastrum::gl {

// What one glBegin and glEnd enclose.
struct Primitive {
    engine::Topology topology;
    uint32_t first, count;
};

// `count` entries from `first`, of the vertices themselves or of the merged indices.
struct MergedDraw : Primitive {
    bool indexed = false;
};

// Whether no two of its primitives share a vertex.
bool is_independent(engine::Topology topology);

// Without the last vertices, if they complete nothing.
uint32_t usable_vertex_count(engine::Topology topology, uint32_t count);

// Appends a primitive that has only usable vertices and follows the previous one's. Independent ones just grow.
void append_primitive(std::vector<Primitive>& primitives, const Primitive& primitive);

// Makes one draw of each run of primitives that become points, lines or triangles alike. They keep their order, winding
// and provoking vertices. A primitive that is alone in its run needs no indices.
void merge_primitives(std::span<const Primitive> primitives, std::vector<MergedDraw>& draws,
                      std::vector<uint32_t>& indices);

}  // namespace rastrum::gl
