#pragma once

#include <cstdint>
#include <vector>

#include "engine/commands.h"
#include "engine/edges.h"
#include "engine/scene.h"

namespace rastrum::engine {

// Puts runs in the lists of the tiles that they touch. Each thread has its own.
class Binner {
public:
    Binner(Scene& scene, SceneWriter& writer) : scene_(scene), writer_(writer) {}

    // After Scene::reset.
    void forget_scene() { ++scenes_seen_; }

    void begin(uint32_t chunk, uint32_t command);
    void bin_triangles(const Draw& draw, uint32_t first_triangle, uint32_t count, bool are_opaque);
    void bin_area(const Rect& area, uint32_t layer);

private:
    void mark(int tile_x, int tile_y, uint64_t bit) {
        const uint32_t tile = tile_y * scene_.tiles_across() + tile_x;
        touched_[touched_count_] = tile;
        touched_count_ += masks_[tile] == 0;
        masks_[tile] |= bit;
    }
    void mark_all(const Rect& tiles, uint64_t bit);
    template <size_t Count>
    void mark_touched(const std::array<Edge, Count>& edges, const Rect& tiles, uint64_t bit);
    void add_runs(uint32_t first_triangle, uint32_t layer);
    RunPage& page_with_room(uint32_t tile);

    struct OpenPage {
        uint32_t tile = 0, offset = 0;
        uint64_t scene = 0;
    };

    Scene& scene_;
    SceneWriter& writer_;
    uint32_t chunk_ = 0;
    uint16_t command_ = 0;
    bool are_opaque_ = false;
    std::vector<uint64_t> masks_;  // By tile of a layer: the triangles of the present run that touch it.
    std::vector<uint32_t> touched_;
    uint32_t touched_count_ = 0;
    std::array<OpenPage, 2048> open_pages_;  // By tile. Where tiles share an entry, pages are just left emptier.
    uint64_t scenes_seen_ = 1;
};

}  // namespace rastrum::engine
