#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/format.h"
#include "base/memory.h"

namespace rastrum::engine {

// Flat varyings come from a primitive's last vertex, or a polygon's first.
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
};

// Where vertices or indices are. With a buffer, `address` is an offset into it, and reads stay inside it.
// Without, it is a pointer to the application's memory, and Renderer::draw copies what it needs.
struct DataSource {
    std::shared_ptr<Memory> buffer;
    uintptr_t address = 0;
};

struct VertexInput {
    Format format;  // With no format, every vertex has `constant`.
    DataSource source;
    uint32_t stride = 0;
    std::array<float, 4> constant{0, 0, 0, 1};
};

struct DrawCall {
    Topology topology = Topology::triangles;
    uint32_t first = 0;  // The first vertex, where there are no indices.
    uint32_t count = 0;
    int index_bytes = 0;  // 1, 2, 4, or 0 for no indices.
    DataSource indices;
};

}  // namespace rastrum::engine
