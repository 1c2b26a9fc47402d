#pragma once

#include <array>

#include "stages/sampler.h"

namespace rastrum::stages {

// Which lanes are known to sample the same level. The more do, the cheaper its layout is to load.
enum class Sharing : uint8_t { all, quad, none };

// A LevelLayout in each lane.
struct Level {
    ir::U32 index;
    ir::U32 offset, pitch, layer_step;
    std::array<ir::I32, 3> size;
    bool is_base = false;  // Known to be so while generating.
};

Level emit_base_level(TextureShape shape, ir::Ptr arguments);

// Level `index` + `further`.
Level emit_level(TextureShape shape, ir::Ptr arguments, Sharing sharing, ir::U32 index, int further = 0);

}  // namespace rastrum::stages
