#include "gl/draw/primitives.h"

#include <algorithm>

namespace rastrum::gl {
namespace {

using engine::Topology;

Topology simplest_topology(Topology topology) {
    if (topology == Topology::points || topology >= Topology::lines_adjacency) return topology;
    return topology < Topology::triangles ? Topology::lines : Topology::triangles;
}

// The triangles are those that the engine would make, corner for corner, so that merging changes no bit.
void append_indices(const Primitive& primitive, std::vector<uint32_t>& indices) {
    const uint32_t count = primitive.count;
    const size_t start = indices.size();
    indices.resize(start + size_t{count} * 3);  // No kind has more corners for each vertex.
    uint32_t* next = &indices[start];
    const auto add = [&, first = primitive.first](auto... corners) { ((*next++ = first + corners), ...); };
    switch (primitive.topology) {
        case Topology::line_loop:
        case Topology::line_strip:
            for (uint32_t i = 1; i < count; ++i) add(i - 1, i);
            if (primitive.topology == Topology::line_loop) add(count - 1, 0U);
            break;
        case Topology::triangle_strip:
            for (uint32_t i = 2; i < count; ++i) add(i - 2 + i % 2, i - 1 - i % 2, i);
            break;
        case Topology::triangle_fan:
            for (uint32_t i = 2; i < count; ++i) add(0U, i - 1, i);
            break;
        case Topology::quads:
            for (uint32_t i = 0; i < count; i += 4) add(i, i + 1, i + 3, i + 1, i + 2, i + 3);
            break;
        case Topology::quad_strip:
            for (uint32_t i = 0; i + 2 < count; i += 2) add(i, i + 1, i + 3, i + 2, i, i + 3);
            break;
        case Topology::polygon:
            for (uint32_t i = 2; i < count; ++i) add(i - 1, i, 0U);
            break;
        default:
            for (uint32_t i = 0; i < count; ++i) add(i);
    }
    indices.resize(next - indices.data());
}

}  // namespace

bool is_independent(Topology topology) {
    return topology == Topology::quads ||
           (topology == simplest_topology(topology) && topology < Topology::lines_adjacency);
}

uint32_t usable_vertex_count(Topology topology, uint32_t count) {
    switch (topology) {
        case Topology::points: return count;
        case Topology::lines: return count - count % 2;
        case Topology::line_loop:
        case Topology::line_strip: return count < 2 ? 0 : count;
        case Topology::triangles: return count - count % 3;
        case Topology::lines_adjacency:
        case Topology::quads: return count - count % 4;
        case Topology::quad_strip: return count < 4 ? 0 : count - count % 2;
        case Topology::line_strip_adjacency: return count < 4 ? 0 : count;
        case Topology::triangles_adjacency: return count - count % 6;
        case Topology::triangle_strip_adjacency: return count < 6 ? 0 : count - count % 2;
        default: return count < 3 ? 0 : count;
    }
}

void append_primitive(std::vector<Primitive>& primitives, const Primitive& primitive) {
    if (primitive.count == 0) return;
    if (!primitives.empty() && primitives.back().topology == primitive.topology && is_independent(primitive.topology)) {
        primitives.back().count += primitive.count;
    } else {
        primitives.push_back(primitive);
    }
}

void merge_primitives(std::span<const Primitive> primitives, std::vector<MergedDraw>& draws,
                      std::vector<uint32_t>& indices) {
    for (auto run = primitives.begin(); run != primitives.end();) {
        const Topology topology = simplest_topology(run->topology);
        const auto end = std::find_if(run, primitives.end(),
                                      [&](auto& each) { return simplest_topology(each.topology) != topology; });
        if (end - run == 1 || topology >= Topology::lines_adjacency) {
            while (run != end) draws.push_back({*run++});
            continue;
        }
        const auto first = uint32_t(indices.size());
        for (; run != end; ++run) append_indices(*run, indices);
        draws.push_back({{topology, first, uint32_t(indices.size()) - first}, true});
    }
}

}  // namespace rastrum::gl
