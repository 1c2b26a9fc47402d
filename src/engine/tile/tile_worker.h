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
    bool streams;  // The targets are too large to stay in the caches.
};

// One thread's way from a tile's runs to its pixels. Depth and stencil are settled for as many triangles as possible
// first, leaving a list of fragments. What later ones hide is then struck out, and only the rest is shaded.
class TileWorker {
public:
    void render(const TileWork& work, uint32_t tile);

private:
    // Consecutive runs of one command, as a number of triangles.
    struct Stretch {
        uint32_t triangles;
        uint16_t command;
        bool are_opaque;
    };

    void list_triangles(const TileWork& work);
    void draw(const Draw& draw, const PixelStage& stage, std::span<const uint32_t> triangles);
    void begin_draw(const Draw& draw, const PixelStage& stage);
    void end_draw(const PixelStage& stage);
    void use_test(const DepthStencilTest& test);
    void limit_area(const Rect& area);
    void shade_pending();
    void shade_groups();
    void shade(const Draw& draw, const PixelStage& stage, FragmentRange fragments);
    const jit::Routine& choose_kernel(const Draw& draw, const PixelStage& stage,
                                      stages::FragmentArguments& arguments) const;
    bool shade_single_pixels(const Draw& draw, const PixelStage& stage, const stages::FragmentArguments& arguments);
    void prefetch_targets(const PixelStage& stage);
    void merge_listed(const PixelStage& stage);
    void test_late(const PixelStage& stage);
    void merge(const PixelStage& stage, int target);

    const TileKernels& kernels_ = tile_kernels();
    std::vector<Scene::RunKey> runs_;
    std::vector<Stretch> stretches_;
    std::vector<uint32_t> triangles_;
    std::array<TileSurface, kSurfaces> surfaces_;
    RasterJob job_;
    DepthBounds depth_bounds_;
    Rect area_;  // The one that the job's masks are for.
    std::vector<FragmentGroup> groups_;
    FragmentStore store_;
    ShadedList list_{};
    alignas(64) std::array<BlockDepths, stages::kListQuads> depths_;
    TransferList transfers_;
};

}  // namespace rastrum::engine
