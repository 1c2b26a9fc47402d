// What a shader asks for and gives, found by emitting it once with nothing behind its inputs.
#pragma once

#include <array>
#include <cstdint>

#include "stages/shader.h"

namespace rastrum::stages {

// The varyings that a fragment shader reads. A shaded vertex holds just these, in order, padded to whole Vec4s.
struct VaryingLayout {
    std::array<uint8_t, kMaxVaryings> components{};  // For each slot, bit 0 is x.

    bool has(int slot, int component) const { return components[slot] >> component & 1; }
    int index_of(int slot, int component) const;
    uint32_t vertex_bytes() const;
};

struct VertexUsage {
    uint32_t attributes = 0, textures = 0, clip_distances = 0;  // A bit for each.
    bool point_size = false;
};

struct FragmentUsage {
    VaryingLayout varyings;
    uint32_t flat_slots = 0, textures = 0;
    bool point_coordinates = false, discards = false, writes_depth = false;
};

VertexUsage find_usage(const VertexShader& shader);
FragmentUsage find_usage(const FragmentShader& shader);

}  // namespace rastrum::stages
