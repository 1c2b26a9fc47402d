// The fragment kernel shades a list of quads. Each brings its own triangle, so small triangles fill a vector together.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "stages/compare.h"
#include "stages/resources.h"
#include "stages/shader_usage.h"

namespace rastrum::stages {

// Small enough that a list and its results stay in the first-level cache.
inline constexpr uint32_t kListQuads = 132;

using Quad = std::array<uint32_t, 4>;
using QuadColumn = std::array<Quad, kListQuads>;

struct alignas(64) QuadList {
    QuadColumn triangles;  // Triangle::vertices and Triangle::self.
    QuadColumn pixels;     // x | y << 16

    QuadColumn samples;  // Out, if the kernel kills: in each word, bit 4 * sample + pixel for those that live.
    QuadColumn depths;   // Out, if the shader writes depth.
    std::array<std::array<QuadColumn, 4>, kMaxColorTargets> colors;  // Out: a column for each word of the format.
};

struct FragmentArguments {
    Resources resources;
    const std::byte* scene = nullptr;
    QuadList* quads = nullptr;
    float alpha_reference = 0;
};

struct FragmentKey {
    std::array<Format, kMaxColorTargets> outputs;  // No format where nothing is written.
    SamplerKeys samplers;
    Compare alpha_compare = Compare::always;
    bool alpha_is_8_bits = false;  // The test then compares what would be stored.
    uint8_t alpha_to_coverage_samples = 0;
    bool alpha_to_one = false;
    bool smooths = false;
    bool outputs_second_color = false;  // In the place of target 1.
    uint8_t centroid_samples = 0;
};

// Whether the kernel can remove samples.
inline bool kills_samples(const FragmentUsage& usage, const FragmentKey& key) {
    return usage.discards || key.alpha_compare != Compare::always || key.alpha_to_coverage_samples != 0 || key.smooths;
}

void emit_fragment_kernel(const FragmentShader& shader, const FragmentUsage& usage, const FragmentKey& key);

}  // namespace rastrum::stages
