#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "base/format.h"
#include "base/memory.h"

namespace rastrum::engine {

// Without a geometry shader, adjacent vertices are ignored.
enum class Topology : uint8_t {
    points,
    lines,
    line_loop,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan,
    quads,
    quad_strip,
    polygon,
    lines_adjacency,
    line_strip_adjacency,
    triangles_adjacency,
    triangle_strip_adjacency,
};

// Where vertices or indices are. With a buffer, `address` is an offset into it, and reads stay inside it.
// Without, it is a pointer to the application's memory, which is not read once Renderer::draw has returned.
struct DataSource {
    std::shared_ptr<Memory> buffer;
    uintptr_t address = 0;
};

struct VertexInput {
    Format format;  // With no format, every vertex has `constant`.
    DataSource source;
    uint32_t stride = 0;
    std::array<float, 4> constant{0, 0, 0, 1};
    uint32_t divisor = 0;  // If not 0, the element is base_instance + instance / divisor.
};

struct DrawCall {
    Topology topology = Topology::triangles;
    uint32_t first = 0;  // The first vertex, where there are no indices.
    uint32_t count = 0;
    int index_bytes = 0;  // 1, 2, 4, or 0 for no indices.
    DataSource indices;
    int32_t base_vertex = 0;                // Added to each index.
    std::optional<uint32_t> restart_index;  // Compared before that.
    uint32_t instances = 1, base_instance = 0;
    // Flat varyings come from a primitive's last vertex unless this is set. A quad's always do, and a polygon's never.
    bool first_vertex_provokes = false;
};

// One word of each captured vertex: an output of the last stage before clipping, from any of stages::kOutputSlots.
// The layer and the primitive's id must be copied to varyings to be captured.
struct CapturedWord {
    uint8_t slot, component;
};

struct CaptureTarget {
    std::span<const CapturedWord> words;
    std::span<std::byte> space;  // Vertices are written one after another from its start.
};

// Points, lines or triangles. A primitive is written only if every target has room for all of it.
struct CaptureCounts {
    uint64_t generated = 0, written = 0;
};

}  // namespace rastrum::engine
