#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/scene.h"
#include "engine/tile/kernels.h"
#include "engine/tile/tile_surface.h"

namespace rastrum::engine {

// What all the tiles of a scene share.
struct TileWork {
    const Framebuffer& framebuffer;
    std::span<const Command> commands;
    const Scene& scene;
    uint32_t end_chunk;
};

// One thread's way from a tile's runs to its pixels. Depth and stencil are settled for as many triangles as possible
// first, leaving a list of fragments. What later ones hide is then struck out, and only the rest is shaded.
class TileWorker {
public:
    void render(const TileWork& work, uint32_t tile);

private:
    void draw(const Draw& draw, const Run& run);
    void begin_draw(const Draw& draw);
    void end_draw();
    void use_test(const DepthStencilTest& test);
    void limit_area(const Rect& area);
    void shade_pending();
    void shade(const Draw& draw, FragmentRange fragments);
    void merge_listed(const PixelStage& stage);
    void test_late(const PixelStage& stage);
    void merge(const PixelStage& stage, int target);

    const TileKernels& kernels_ = tile_kernels();
    std::vector<const Run*> runs_;
    std::array<TileSurface, kSurfaces> surfaces_;
    RasterJob job_;
    Rect area_;  // The one that the job's masks are for.
    const Draw* draw_ = nullptr;
    std::vector<FragmentGroup> groups_;
    FragmentStore store_;
    ShadedList list_{};
    alignas(64) std::array<BlockDepths, stages::kListQuads> depths_;
    TransferList transfers_;
};

}  // namespace rastrum::engine
