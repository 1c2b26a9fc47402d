// A kernel that says whether a fragment shader is sure to keep its fragments and give them an alpha of 1, on triangles
// whose vertices all have the same varyings.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/program.h"
#include "stages/fragment.h"

namespace rastrum::stages {

struct OpacityKey {
    SamplerKeys samplers;
    Compare alpha_compare = Compare::always;
    bool alpha_is_8_bits = false, alpha_to_one = false;
    uint8_t blended_targets = 0;  // A bit for each whose alpha matters.
};

struct OpacityArguments {
    FragmentArguments fragment;  // Only its resources and its reference for alpha are read.
    const std::byte* vertex = nullptr;
    uint32_t* verdicts = nullptr;  // For a lane group. Not zero if opaque.
};

void emit_opacity_kernel(const FragmentShader& shader, const FragmentUsage& usage, const OpacityKey& key);

// For the kernel once optimised: the offsets in a vertex of the words that its verdict depends on, or nothing if that
// also depends on which pixel or primitive is shaded.
std::optional<std::vector<uint32_t>> words_deciding_opacity(const ir::Program& program);

}  // namespace rastrum::stages
