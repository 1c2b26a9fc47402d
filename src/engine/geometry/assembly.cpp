#include "engine/geometry/assembly.h"

#include <algorithm>
#include <numeric>

#include "base/memory.h"
#include "engine/geometry/indices.h"

namespace rastrum::engine {
namespace {

// Primitives come in pairs, since strips alternate and a quad is two triangles.
struct Pattern {
    uint32_t step;                              // Elements from one pair to the next.
    std::array<std::array<int, 3>, 2> corners;  // Elements, from the pair's first.
};

constexpr int kHub = -1;  // Element 0 of the draw.

constexpr Pattern pattern_of(Topology topology, bool first_vertex_provokes) {
    if (first_vertex_provokes && topology == Topology::triangle_strip) return {2, {{{0, 1, 2}, {1, 3, 2}}}};
    if (first_vertex_provokes && topology == Topology::triangle_fan) return {2, {{{1, 2, kHub}, {2, 3, kHub}}}};
    switch (topology) {
        case Topology::points: return {2, {{{0, 0, 0}, {1, 1, 1}}}};
        case Topology::lines: return {4, {{{0, 1, 1}, {2, 3, 3}}}};
        case Topology::line_loop:
        case Topology::line_strip: return {2, {{{0, 1, 1}, {1, 2, 2}}}};
        case Topology::triangles: return {6, {{{0, 1, 2}, {3, 4, 5}}}};
        case Topology::triangle_strip: return {2, {{{2, 0, 1}, {3, 2, 1}}}};
        case Topology::triangle_fan: return {2, {{{2, kHub, 1}, {3, kHub, 2}}}};
        case Topology::quads: return {4, {{{3, 0, 1}, {3, 1, 2}}}};
        case Topology::quad_strip: return {2, {{{3, 0, 1}, {3, 2, 0}}}};
        default: return {2, {{{kHub, 1, 2}, {kHub, 2, 3}}}};
    }
}

// A primitive's elements, in the order of Assembly::corners. GL 4.6 core §10.1.11 to §10.1.14.
std::array<uint32_t, 6> elements_with_adjacency(const Draw& draw, uint32_t primitive) {
    if (corners_of(draw.topology) == 2) {
        const uint32_t e = draw.topology == Topology::lines_adjacency ? 4 * primitive : primitive;
        return {e + 1, e + 2, e, e + 3};
    }
    const bool is_strip = draw.topology == Topology::triangle_strip_adjacency, is_odd = is_strip && primitive % 2 == 1;
    const uint32_t e = (is_strip ? 2 : 6) * primitive;
    const uint32_t before = primitive == 0 ? 1 : e - 2, after = primitive + 1 == draw.primitives ? e + 5 : e + 6;
    std::array<uint32_t, 6> elements{e, e + 2, e + 4, e + 1, e + 3, e + 5};
    if (is_strip)
        elements = is_odd ? std::array{e + 2, e, e + 4, before, e + 3, after}
                          : std::array{e, e + 2, e + 4, before, after, e + 3};
    const int provoking = draw.first_vertex_provokes ? is_odd : 2;
    for (auto* half : {&elements[0], &elements[3]}) std::rotate(half, half + provoking, half + 3);
    return elements;
}

void read_elements(const Draw& draw, uint32_t first, uint32_t count, uint32_t* output) {
    if (draw.index_bytes == 0) return std::iota(output, output + count, draw.first + first);
    read_indices(draw.indices + size_t{first} * draw.index_bytes, draw.index_bytes, draw.first, {output, count});
}

}  // namespace

uint32_t count_primitives(Topology topology, uint32_t vertices) {
    if (vertices < uint32_t(vertices_of(topology))) return 0;
    switch (topology) {
        case Topology::points:
        case Topology::line_loop: return vertices;
        case Topology::lines: return vertices / 2;
        case Topology::line_strip: return vertices - 1;
        case Topology::triangles: return vertices / 3;
        case Topology::quads: return vertices / 4 * 2;
        case Topology::quad_strip: return (vertices - 2) / 2 * 2;
        case Topology::lines_adjacency: return vertices / 4;
        case Topology::line_strip_adjacency: return vertices - 3;
        case Topology::triangles_adjacency: return vertices / 6;
        case Topology::triangle_strip_adjacency: return (vertices - 4) / 2;
        default: return vertices - 2;
    }
}

PolygonPart polygon_part(const Draw& draw, uint32_t triangle) {
    triangle = draw.place_in_instance(triangle);
    const bool even = triangle % 2 == 0, first = triangle == 0, last = triangle + 1 == draw.primitives_in_instance();
    switch (draw.topology) {
        case Topology::quads: return {uint8_t(even ? 0b011 : 0b110), true, even};
        case Topology::quad_strip: return {uint8_t(even ? 0b110 : 0b011), false, even};
        case Topology::polygon: return {uint8_t(first | 0b010 | last << 2), true, first};
        default: return {0b111, draw.topology == Topology::triangles, true};
    }
}

void Assembly::assemble(const Draw& draw, uint32_t first, uint32_t count) {
    primitive_count = count;
    if (draw.topology >= Topology::lines_adjacency) return assemble_with_adjacency(draw, first, count);
    if (draw.packed_primitives != 0) return assemble_packed(draw, first, count);
    assemble_instance(draw, first, count);
}

// One instance is assembled, and then repeated.
void Assembly::assemble_packed(const Draw& draw, uint32_t first, uint32_t count) {
    const uint32_t primitives = draw.packed_primitives, skipped = first % primitives;
    assemble_instance(draw, 0, primitives);
    const uint32_t vertices = vertex_count, instances = divide_up(skipped + count, primitives);
    vertex_count *= instances;
    for (uint32_t i = 0, instance = draw.first_instance + first / primitives; i < vertex_count; ++instance) {
        for (uint32_t vertex = 0; vertex < vertices; ++vertex, ++i) {
            ids.vertices[i] = ids.vertices[vertex];
            ids.instances[i] = instance;
        }
    }
    for (int corner = 0; corner < corners_of(draw.topology); ++corner) {
        uint32_t* row = corners[corner].data();
        for (uint32_t i = 0; i < skipped; ++i) row[i] += vertices;
        std::rotate(row, row + skipped, row + primitives);
        for (uint32_t i = primitives; i < count; ++i) row[i] = row[i - primitives] + vertices;
    }
}

void Assembly::assemble_instance(const Draw& draw, uint32_t first, uint32_t count) {
    const Pattern pattern = pattern_of(draw.topology, draw.first_vertex_provokes);
    const std::array<int, 3>& last = pattern.corners[(count - 1) % 2];
    const uint32_t start = first / 2 * pattern.step;
    uint32_t elements = (count - 1) / 2 * pattern.step + *std::max_element(last.begin(), last.end()) + 1;

    // The draw's first element follows the others, where a fan needs its hub or a loop closes.
    const bool closes = elements > draw.vertices - start;
    const uint32_t hub = elements - closes;
    read_elements(draw, start, hub, elements_.data());
    if (closes || draw.topology == Topology::triangle_fan || draw.topology == Topology::polygon) {
        read_elements(draw, 0, 1, &elements_[hub]);
        elements = hub + 1;
    }
    const uint32_t base = number_vertices(elements);
    if (draw.topology == Topology::triangles) {
        const auto row = [&](int element) {
            return corners[draw.first_vertex_provokes ? element : (element + 1) % 3].data();
        };
        return deal_out_triples(elements_.data(), count, base, {row(0), row(1), row(2)});
    }

    for (int corner = 0; corner < corners_of(draw.topology); ++corner) {
        const auto place = [&](int element) { return elements_.data() + (element == kHub ? hub : element); };
        const uint32_t *even = place(pattern.corners[0][corner]), *odd = place(pattern.corners[1][corner]);
        const size_t step = pattern.corners[0][corner] == kHub ? 0 : pattern.step;
        uint32_t* row = corners[corner].data();
        for (size_t i = 0; i < count; i += 2, even += step, odd += step) {
            row[i] = *even - base;
            row[i + 1] = *odd - base;
        }
        // Kernels read whole lane groups, and what an odd count leaves here is not a vertex.
        if (count % 2 == 1) row[count] = 0;
    }
}

void Assembly::assemble_with_adjacency(const Draw& draw, uint32_t first, uint32_t count) {
    const uint32_t listed = draw.geometry ? vertices_of(draw.topology) : corners_of(draw.topology);
    for (uint32_t i = 0; i < count; ++i) {
        const std::array<uint32_t, 6> elements = elements_with_adjacency(draw, first + i);
        for (uint32_t corner = 0; corner < listed; ++corner)
            read_elements(draw, elements[corner], 1, &elements_[corner * count + i]);
    }
    const uint32_t base = number_vertices(listed * count);
    for (uint32_t corner = 0; corner < listed; ++corner)
        for (uint32_t i = 0; i < count; ++i) corners[corner][i] = elements_[corner * count + i] - base;
}

uint32_t Assembly::number_vertices(uint32_t elements) {
    const IdRange range = widen_range({elements_.data(), elements});
    if (range.last - range.first >= elements) {
        merge_repeated_vertices(elements);
        return 0;
    }
    vertex_count = range.last - range.first + 1;
    std::iota(ids.vertices.begin(), ids.vertices.begin() + vertex_count, range.first);
    return range.first;
}

// A direct-mapped table that is never cleared: an entry counts only if it leads to the same id. A miss costs a second
// shading of the vertex, and nothing else.
void Assembly::merge_repeated_vertices(uint32_t elements) {
    constexpr uint32_t kFibonacci = 0x9e3779b1, kTableBits = 12;
    static_assert(std::tuple_size_v<decltype(recent_places_)> == 1 << kTableBits);
    uint32_t count = 0;
    for (uint32_t i = 0; i < elements; ++i) {
        const uint32_t id = elements_[i];
        uint16_t& recent = recent_places_[id * kFibonacci >> (32 - kTableBits)];
        ids.vertices[count] = id;
        const bool known = (recent < count) & (ids.vertices[recent] == id);
        elements_[i] = recent = known ? recent : count;
        count += !known;
    }
    vertex_count = count;
}

}  // namespace rastrum::engine
