// A vertex shader runs as two kernels. The first makes positions for every vertex. The second makes varyings, and only
// for vertices whose primitives survive culling: in a dense mesh that is a small part of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "stages/resources.h"
#include "stages/shader_usage.h"
#include "stages/triangle.h"

namespace rastrum::stages {

// Geometry runs on this many triangles, lines or points at a time.
inline constexpr uint32_t kBatchPrimitives = 512;
// With room for padding, which also keeps parallel arrays from sharing cache sets.
inline constexpr uint32_t kBatchVertices = 3 * kBatchPrimitives + ir::kLaneGroup;

// Element i is at base + min(i - first, last) * stride. It is the vertex, or with a divisor, instance / divisor.
struct AttributeArguments {
    const std::byte* base = nullptr;
    uint32_t stride = 0, first = 0, last = 0, divisor = 0;
    std::array<float, 4> constant{};
};

struct ViewArguments {
    std::array<float, 3> scale{}, offset{};
    float near_z_per_w = -1;
    uint32_t clipping_outcodes = outcode::kAll;
};

struct VertexArguments {
    Resources resources;
    const AttributeArguments* attributes = nullptr;  // One for each attribute that the shader reads, in order.
    const ViewArguments* view = nullptr;
    const uint32_t* vertex_ids = nullptr;
    void* output = nullptr;  // Positions, or vertices as in VaryingLayout.
    uint32_t instance = 0;
};

struct alignas(64) Positions {
    using Column = std::array<float, kBatchVertices>;

    std::array<ScreenVertex, kBatchVertices> screen;
    std::array<Column, 4> clip;
    std::array<Column, kMaxClipDistances> distances;
    Column point_size;
};

struct VertexKey {
    std::array<Format, kMaxAttributes> attributes;  // No format for a constant.
    std::array<bool, kMaxAttributes> has_divisor;
    SamplerKeys samplers;
};

struct VaryingsKey {
    VertexKey inputs;
    VaryingLayout layout;
};

void emit_position_kernel(const VertexShader& shader, const VertexUsage& usage, const VertexKey& key);
void emit_varyings_kernel(const VertexShader& shader, const VertexUsage& usage, const VaryingsKey& key);

}  // namespace rastrum::stages
