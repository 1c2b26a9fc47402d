#pragma once

#include <array>
#include <span>

#include "engine/tile/kernels.h"
#include "engine/tile/tile_surface.h"
#include "engine/tile/transfer_list.h"
#include "stages/fragment.h"

namespace rastrum::engine {

using TileSurfaces = std::array<TileSurface, kSurfaces>;

// Shades the fragments of one draw in one tile, once for each pixel, and merges them into its colour surfaces.
class Shading {
public:
    // `job` gives the scene and the tile, and serves for the late test if the draw has one.
    void shade(const Draw& draw, std::span<Fragment> fragments, RasterJob& job, TileSurfaces& surfaces);

private:
    // Where each quad of a fragment's block is in the list. One with no pixels points anywhere.
    using Placement = std::array<uint8_t, kBlockQuads>;

    // Takes fragments until the list is full. Returns those taken.
    std::span<Fragment> list_quads(std::span<Fragment> fragments, const RasterJob& job);
    void apply_kills(std::span<Fragment> fragments, int positions) const;
    void test_late(std::span<Fragment> fragments, RasterJob& job, bool shader_writes_depth);
    void replace(std::span<const Fragment> fragments, int target, const TilePlanes& tile) const;
    void blend(std::span<const Fragment> fragments, int target, const PixelStage& stage, const TilePlanes& tile);

    stages::QuadList quads_{};
    uint32_t quad_count_ = 0;
    std::array<Placement, stages::kListQuads> placements_{};
    alignas(64) std::array<BlockDepths, stages::kListQuads> depths_;
    TransferList transfers_;
};

}  // namespace rastrum::engine
