// The fragment kernel shades a list of quads. Each brings its own triangle, so small triangles fill a vector together.
// A large triangle has lists to itself, and a variant of the kernel that reads it once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "stages/blend.h"
#include "stages/compare.h"
#include "stages/resources.h"
#include "stages/shader_usage.h"

namespace rastrum::stages {

// Small enough that a list and its results stay in the first-level cache.
inline constexpr uint32_t kListQuads = 132;

using Quad = std::array<uint32_t, 4>;
using QuadColumn = std::array<Quad, kListQuads>;

struct alignas(64) QuadList {
    QuadColumn triangles;  // Triangle::vertices and Triangle::self, unless there is one triangle.
    QuadColumn pixels;     // x | y << 8, within the tile.
    // If the kernel merges: each pixel's offset in a plane of the tile. The top bit of `pixels` is then set if it is
    // covered. Quads of one lane group may cover the same pixel only if they just replace it.
    QuadColumn places;

    // The rest is written by a kernel that does not merge.
    QuadColumn samples;  // If the kernel kills: in each word, bit 4 * sample + pixel for those that live.
    QuadColumn depths;   // If the shader writes depth.
    std::array<std::array<QuadColumn, 4>, kMaxColorTargets> colors;  // A column for each word of the format.
};

struct FragmentArguments {
    Resources resources;
    const std::byte* scene = nullptr;
    QuadList* quads = nullptr;
    float alpha_reference = 0;
    std::array<int32_t, 2> tile_corner{};

    // If there is one triangle.
    const std::byte* triangle = nullptr;
    std::array<const std::byte*, 3> vertices{};

    // If the kernel merges.
    std::array<void*, kMaxColorTargets> targets{};
    std::array<float, 4> blend_constant{};
    void* depths = nullptr;
    std::array<float, 2> depth_range{};
};

enum class ListKind : uint8_t {
    many_triangles,
    // Only the covered pixels of such a list, for a shader that needs no neighbours and neither kills nor merges.
    // QuadList::places numbers them among the listed ones, and their colours are written without gaps.
    single_pixels,
    one_triangle,
    one_flat_triangle,  // With the same w all over.
};

// A depth test that must wait for the shader. The defaults do nothing.
struct LateDepthTest {
    Compare compare = Compare::always;
    bool writes = false;
    uint8_t bits = 0;  // 0 for floating point.
};

struct FragmentKey {
    // No format where nothing is written. A kernel that does not merge lists its colours in these formats.
    std::array<BlendKey, kMaxColorTargets> targets;
    SamplerKeys samplers;
    bool merges = false;       // It writes to the tile itself, which must have one sample.
    LateDepthTest late_depth;  // Only if it merges.
    ListKind list = ListKind::many_triangles;
    std::array<uint8_t, 4> constant_words{};  // For a flat triangle, a bit for each varying that its vertices agree on.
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

ir::Bool emit_alpha_test(Compare compare, bool is_8_bits, ir::F32 alpha);

void emit_fragment_kernel(const FragmentShader& shader, const FragmentUsage& usage, const FragmentKey& key);

}  // namespace rastrum::stages
