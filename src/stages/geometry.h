// A geometry shader runs with a primitive in each lane, and leaves vertices in memory. Those are then drawn as any
// others are, by a vertex shader that only reads them back.
#pragma once

#include <array>
#include <cstdint>

#include "stages/resources.h"

namespace rastrum::stages {

// Of kPrimitiveSlot: not 0 in a vertex that starts a strip.
inline constexpr int kStartsStripComponent = 3;

struct GeometryArguments {
    Resources resources;
    const void* inputs = nullptr;              // Vertices as in GeometryUsage::inputs.
    std::array<const uint32_t*, 6> corners{};  // Indices into those, in the shader's order.
    const uint32_t* primitive_ids = nullptr;
    void* outputs = nullptr;     // max_vertices for each primitive.
    uint32_t* counts = nullptr;  // How many of them it emitted.
};

struct GeometryKey {
    SamplerKeys samplers;
    VaryingLayout outputs;
};

// `wanted`, and all that the pipeline itself reads.
VaryingLayout emitted_layout(VaryingLayout wanted, const OutputUsage& usage);

void emit_geometry_kernel(const GeometryShader& shader, const GeometryUsage& usage, const GeometryKey& key);

// The most primitives that a geometry kernel takes at once: few enough that what they emit stays in the cache.
inline constexpr uint32_t kShadedPrimitives = 64;

// Reads emitted vertices, which it takes for its uniforms. There is room in them for `max_vertices` of each primitive.
void replay_vertex(VertexInvocation& vertex, const VaryingLayout& emitted, const OutputUsage& usage, int max_vertices);

}  // namespace rastrum::stages
