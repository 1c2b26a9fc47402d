// Kernels that work on a vector of triangles: one to reject them, one to make planes for those that are left.
#pragma once

#include <array>
#include <cstdint>

#include "stages/triangle.h"

namespace rastrum::stages {

// What the cull kernel decides for a triangle.
namespace verdict {
inline constexpr uint32_t kDrop = 0;
inline constexpr uint32_t kKeep = 0x100;     // Fill it as it is. The low byte holds its triangle_flags.
inline constexpr uint32_t kInspect = 0x200;  // It needs clipping, or is not plainly filled.
}  // namespace verdict

struct CullState {
    std::array<uint32_t, 2> verdicts{};  // For anticlockwise and clockwise triangles.
    std::array<int32_t, 2> first_pixel{}, last_pixel{};
};

struct CullArguments {
    const CullState* state = nullptr;
    const ScreenVertex* vertices = nullptr;
    std::array<const uint32_t*, 3> corners{};  // Indices into `vertices`.
    uint32_t* verdicts = nullptr;
};

struct CullKey {
    uint8_t samples = 1;  // Distinct positions in a pixel.
};

void emit_cull_kernel(const CullKey& key);

struct SetupArguments {
    const RawTriangle* input = nullptr;  // None has zero area.
    void* output = nullptr;
    const CullState* state = nullptr;
    uint32_t output_offset = 0;  // In the scene, as is the next.
    uint32_t vertices_offset = 0, vertex_bytes = 0;
    float offset_factor = 0, offset_units = 0;
};

struct SetupKey {
    bool interpolates = false, has_outline = false, offsets_depth = false;
    uint8_t samples = 1;
    uint8_t depth_bits = 0;  // 0 for floating point.
};

void emit_setup_kernel(const SetupKey& key);

}  // namespace rastrum::stages
