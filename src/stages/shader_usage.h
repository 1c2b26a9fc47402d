// What a shader asks for and gives, found by emitting it once with nothing behind its inputs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "stages/shader.h"

namespace rastrum::stages {

// How many of the bits below `index` are set: the place of a used slot among those in use.
constexpr int rank_of(uint64_t used, int index) { return std::popcount(used & ((uint64_t{1} << index) - 1)); }

constexpr bool is_linear(Interpolation i) { return i == Interpolation::linear || i == Interpolation::centroid_linear; }
constexpr bool is_centroid(Interpolation i) { return i >= Interpolation::centroid_perspective; }

// The outputs that the next stage reads. A shaded vertex holds just these, in order, padded to whole Vec4s.
struct VaryingLayout {
    std::array<uint8_t, kOutputSlots> components{};  // For each slot, bit 0 is x.

    void add(int slot, int component) { components[slot] |= 1 << component; }
    bool has(int slot, int component) const { return components[slot] >> component & 1; }
    int index_of(int slot, int component) const;
    uint32_t vertex_bytes() const;

    template <class Visit>
    void for_each(Visit visit) const {
        for (int slot = 0; slot < kOutputSlots; ++slot)
            for (int component = 0; component < 4; ++component)
                if (has(slot, component)) visit(slot, component);
    }
};

// Here and below, masks have a bit for each.
struct ResourceUsage {
    uint64_t textures = 0, blocks = 0;
};

// The outputs that the pipeline must act on.
struct OutputUsage {
    uint8_t clip_distances = 0;
    bool point_size = false;
};

struct VertexUsage : ResourceUsage {
    uint32_t attributes = 0;
    OutputUsage outputs;
};

struct GeometryUsage : ResourceUsage {
    VaryingLayout inputs;
    OutputUsage outputs;
};

struct FragmentUsage : ResourceUsage {
    VaryingLayout varyings;
    uint64_t flat_slots = 0;
    bool point_coordinates = false, centroids = false, discards = false, writes_depth = false;
};

VertexUsage find_usage(const VertexShader& shader);
GeometryUsage find_usage(const GeometryShader& shader);
FragmentUsage find_usage(const FragmentShader& shader);

}  // namespace rastrum::stages
