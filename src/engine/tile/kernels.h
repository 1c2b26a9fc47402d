// The inner loops of a tile that are compiled ahead of time, once for each instruction set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/commands.h"
#include "engine/tile_layout.h"

namespace rastrum::engine {

// The samples of one block that one triangle covers and that have passed the tests so far.
struct Fragment {
    uint32_t triangle;
    uint16_t block;
    PixelMask pixels;  // Those with any sample.
    SampleMasks samples;
};

using BlockDepths = std::array<float, kBlockPixels>;

// One draw in one tile.
struct RasterJob {
    const std::byte* scene = nullptr;
    uint32_t triangle_stride = 0;
    const RasterStage* raster = nullptr;
    int tile_x = 0, tile_y = 0;  // In pixels.
    // The pixels that may be drawn, by column and row of blocks, and a bit for each column that allows all.
    std::array<PixelMask, kBlocksPerRow> column_masks{}, row_masks{};
    uint32_t whole_columns = 0;

    const DepthStencilTest* test = nullptr;
    TilePlanes depth, stencil;  // Set if the test uses them.

    Fragment* output = nullptr;  // Moves on as they are made, if they are kept.
    const Fragment* output_end = nullptr;
    bool keeps_fragments = false, counts_samples = false;
    uint64_t samples_passed = 0;
};

struct TileKernels {
    // Covers and tests the triangles whose bits are set. Returns those that it left for lack of room in the output.
    uint64_t (*rasterize)(RasterJob& job, uint32_t first_triangle, uint64_t triangles);
    // Tests fragments after shading, with the shader's depths if it wrote any.
    void (*test_late)(RasterJob& job, std::span<Fragment> fragments, const BlockDepths* depths);

    // Between an area of a tile's sample 0 and rows. `rows.data` is the pixel at the tile's corner.
    void (*load)(const PixelRows& rows, const Rect& area, const TilePlanes& tile);
    // A streaming store goes around the caches, for an image too large to stay in them.
    void (*store)(const TilePlanes& tile, const Rect& area, const PixelRows& rows, bool streaming);
    void (*fill)(uint32_t* plane, uint32_t value);
};

const TileKernels& tile_kernels();

}  // namespace rastrum::engine
