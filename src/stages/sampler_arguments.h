// The memory that a generated sampler reads. engine::Texture fills it in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace rastrum::stages {

inline constexpr int kMaxLevels = 15;
inline constexpr int kCubeFaces = 6;

// Positions in texels, levels of detail and the weights taken from them are fixed-point numbers.
inline constexpr int kFractionBits = 16;
inline constexpr float kFixedOne = 1 << kFractionBits;
// Levels of detail and biases stay within this of zero, so that their sums cannot overflow.
inline constexpr float kLargestLod = 1000;

// Offsets are in bytes from SamplerArguments::texels, and steps wrap, so they may stand for negative ones. Sizes leave
// out the border. A plane needs the first four words and a cube the four from `offset`, so each takes one load.
struct alignas(32) LevelLayout {
    uint32_t height;
    uint32_t offset;  // Of texel (0, 0, 0), which is inside the border.
    uint32_t pitch;
    uint32_t width;
    uint32_t layer_step;  // To the next slice or face.
    uint32_t depth;
};

// The line of texels that lies just past one side of a cube's face, on its neighbour.
struct Seam {
    uint32_t offset, step;
};

// For each face: the sides of lowest x, highest x, lowest y and highest y.
using CubeSeams = std::array<std::array<Seam, 4>, kCubeFaces>;

struct SamplerArguments {
    // The last level is there twice, so that every level has a next one.
    std::array<LevelLayout, kMaxLevels + 1> levels;
    const std::byte* texels;
    // The same plus a row, a slice and both, of the base level. All the rows of a lookup can then share its offsets.
    std::array<uintptr_t, 3> texels_beside;
    std::array<uint32_t, 4> border_texel;
    int32_t lod_bias, min_lod, max_lod;
    int32_t min_level, max_level;  // The same two limits, brought within the levels that exist.
    float max_anisotropy;
    uint32_t last_level;
    std::array<CubeSeams, kMaxLevels + 1> seams;  // Only for seamless cubes.
};

}  // namespace rastrum::stages
