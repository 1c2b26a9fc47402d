#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/scene.h"
#include "engine/tile/shading.h"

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
    // The fragments of one draw.
    struct Group {
        const Draw* draw;
        Fragment *begin, *end;
    };

    void draw(const Draw& draw, const Run& run);
    void begin_draw(const Draw& draw);
    void end_draw();
    void use_test(const DepthStencilTest& test);
    void limit_area(const Rect& area);
    void shade_pending();
    void remove_hidden();

    static constexpr size_t kMaxFragments = 4096;

    const TileKernels& kernels_ = tile_kernels();
    std::vector<const Run*> runs_;
    TileSurfaces surfaces_;
    RasterJob job_;
    Rect area_;  // The one that the job's masks are for.
    const Draw* draw_ = nullptr;
    std::vector<Group> groups_;
    std::array<Fragment, kMaxFragments> fragments_;
    std::array<SampleMasks, kTileBlocks> hidden_;
    Shading shading_;
};

}  // namespace rastrum::engine
