#pragma once

#include <cstdint>
#include <vector>

#include "engine/commands.h"
#include "engine/scene.h"

namespace rastrum::engine {

// Puts runs in the lists of the tiles that they touch. Each thread has its own.
class Binner {
public:
    Binner(Scene& scene, SceneWriter& writer) : scene_(scene), writer_(writer) {}

    void begin(uint32_t chunk, uint32_t command);
    void bin_triangles(const Draw& draw, uint32_t first_triangle, uint32_t count);
    void bin_area(const Rect& area, uint32_t layer);

private:
    void mark(int tile_x, int tile_y, uint64_t bit) {
        const uint32_t tile = tile_y * scene_.tiles_across() + tile_x;
        touched_[touched_count_] = tile;
        touched_count_ += masks_[tile] == 0;
        masks_[tile] |= bit;
    }
    void mark_large(const stages::Triangle& triangle, const Rect& tiles, uint64_t bit);
    void add_runs(uint32_t first_triangle, uint32_t layer);

    Scene& scene_;
    SceneWriter& writer_;
    uint32_t chunk_ = 0, command_ = 0;
    std::vector<uint64_t> masks_;  // By tile of a layer: the triangles of the present run that touch it.
    std::vector<uint32_t> touched_;
    uint32_t touched_count_ = 0;
};

}  // namespace rastrum::engine
