// A vertex shader runs as two kernels. The first makes positions for every vertex. The second makes varyings, and only
// for vertices whose primitives survive culling: in a dense mesh that is a small part of them.
#pragma once

#include <algorithm>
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
// Instances of up to this many primitives would leave most lanes idle, so a batch takes many of them.
inline constexpr uint32_t kMaxPackedPrimitives = 24;
// With room for a part of an instance at each end, and for padding, which also keeps parallel arrays from sharing cache
// sets.
inline constexpr uint32_t kBatchVertices = 3 * (kBatchPrimitives + 2 * kMaxPackedPrimitives) + 2 * ir::kLaneGroup;

struct alignas(64) VertexIds {
    std::array<uint32_t, kBatchVertices> vertices;
    std::array<uint32_t, kBatchVertices> instances;  // Only where they are packed.
};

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
    const VertexIds* ids = nullptr;
    void* output = nullptr;  // Positions, or vertices as in VaryingLayout.
    uint32_t instance = 0;   // Unless they are packed.
};

struct alignas(64) Positions {
    using Column = std::array<float, kBatchVertices>;

    std::array<ScreenVertex, kBatchVertices> screen;
    std::array<Column, 4> clip;
    std::array<Column, kMaxClipDistances> distances;
    Column point_size;
};

// What picks an attribute's element.
enum class Stepping : uint8_t { vertex, instance, instance_over_divisor };

constexpr Stepping stepping_of(uint32_t divisor) { return Stepping(std::min(divisor, 2U)); }

struct VertexKey {
    std::array<Format, kMaxAttributes> attributes;  // No format for a constant.
    std::array<Stepping, kMaxAttributes> steppings;
    SamplerKeys samplers;
    bool packs_instances = false;
};

struct VaryingsKey {
    VertexKey inputs;
    VaryingLayout layout;
};

void emit_position_kernel(const VertexShader& shader, const VertexUsage& usage, const VertexKey& key);
void emit_varyings_kernel(const VertexShader& shader, const VertexUsage& usage, const VaryingsKey& key);

}  // namespace rastrum::stages
