// The inner loops of a tile that are compiled ahead of time, once for each instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/commands.h"
#include "engine/tile/fragments.h"
#include "engine/tile/transfer_list.h"
#include "engine/tile_layout.h"
#include "stages/fragment.h"

namespace rastrum::engine {

using BlockDepths = std::array<float, kBlockPixels>;

// For each block, a depth that none of its samples is farther than.
struct DepthBounds {
    int direction = 0;         // That of the tests which they are for, or 0 if they are not known.
    size_t blocks_filled = 0;  // By large triangles in this tile.
    std::array<float, kTileBlocks> farthest;
};

// One draw in one tile.
struct RasterJob {
    const std::byte* scene = nullptr;
    const RasterStage* raster = nullptr;
    int tile_x = 0, tile_y = 0;  // In pixels.
    // The pixels that may be drawn, by column and row of blocks, and a bit for each that allows all.
    std::array<PixelMask, kBlocksPerRow> column_masks{}, row_masks{};
    uint32_t whole_columns = 0, whole_rows = 0;

    const DepthStencilTest* test = nullptr;
    TilePlanes depth, stencil;  // Set if the test uses them.
    DepthBounds* depth_bounds = nullptr;

    FragmentStore* store = nullptr;
    uint32_t output = 0;  // Moves on as fragments are made, if they are kept.
    bool keeps_fragments = false, counts_samples = false;
    uint64_t samples_passed = 0;
};

// Where a fragment's quads are in a QuadList: those that had any pixel, in order.
struct Placement {
    uint8_t first;
    uint8_t quads;  // A bit for each.

    constexpr uint32_t index_of(int quad) const { return first + std::popcount(quads & ((1U << quad) - 1)); }
};

// Fragments on their way through the fragment kernel.
struct ShadedList {
    stages::QuadList quads;
    std::array<Placement, stages::kListQuads> placements;  // Only if they are merged later.
    FragmentRange fragments;
    uint32_t quad_count;
    bool has_one_triangle;
    LaneGroups groups;
};

// A triangle was written long before it is read, and often by another core.
inline constexpr size_t kTrianglesFetchedAhead = 12;
inline void prefetch_triangle(const std::byte* triangle) {
    __builtin_prefetch(triangle);
    __builtin_prefetch(triangle + offsetof(stages::Triangle, end_y));
    __builtin_prefetch(triangle + sizeof(stages::Triangle) - 1);
}

struct TileKernels {
    // Covers and tests the triangles at these offsets, and returns how many the output had room for. It fetches ahead,
    // so kTrianglesFetchedAhead more offsets must be readable.
    size_t (*rasterize)(RasterJob& job, std::span<const uint32_t> triangles);
    // Tests fragments after shading, with the shader's depths if it wrote any.
    void (*test_late)(RasterJob& job, FragmentRange fragments, const BlockDepths* depths);

    // Strikes out the samples that later opaque fragments replace, and moves `begin` past fragments left with none.
    // Returns true if the tile has one sample and they replace every pixel.
    bool (*remove_hidden)(FragmentStore* store, std::span<FragmentGroup> groups, int samples);
    // Takes as many fragments as suit one list, and at least one.
    void (*list_quads)(const RasterJob& job, FragmentRange fragments, Merging merging, ShadedList& list);

    // For a list that is merged later. Numbers its covered pixels in QuadList::places, and returns how many they are.
    uint32_t (*list_pixels)(const FragmentStore& store, ShadedList& list);

    // For a list whose kernel did not merge it.
    void (*prefetch_samples)(FragmentStore* store, FragmentRange fragments, const TilePlanes& tile);
    void (*apply_kills)(const RasterJob& job, const ShadedList& list, int positions);
    void (*replace)(FragmentStore* store, const ShadedList& list, int target, const TilePlanes& tile);
    void (*blend)(FragmentStore* store, const ShadedList& list, const TilePlanes& tile, TransferList& transfers);

    // Between an area of a tile's sample 0 and rows. `rows.data` is the pixel at the tile's corner.
    void (*load)(const PixelRows& rows, const Rect& area, const TilePlanes& tile);
    // A streaming store goes around the caches, for an image too large to stay in them.
    void (*store)(const TilePlanes& tile, const Rect& area, const PixelRows& rows, bool streaming);
    void (*fill)(uint32_t* plane, uint32_t value);
};

const TileKernels& tile_kernels();

}  // namespace rastrum::engine
