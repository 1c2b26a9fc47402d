#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/pass.h"
#include "engine/scene.h"

namespace rastrum::engine {

class GeometryWorker;
class TileWorker;

// Renders passes. Commands are laid end to end and cut into chunks of equal cost, which threads turn into a scene.
// When the chunks run out or the scene is full, threads take its tiles. Where a scene ends changes no pixel.
class Scheduler {
public:
    Scheduler();
    ~Scheduler();

    void render(const Pass& pass);

private:
    // Each returns the first chunk that is still to do.
    uint64_t fill_scene_in_parallel(uint64_t first_chunk);
    uint64_t fill_scene_alone(uint64_t first_chunk, uint64_t end_chunk);

    void process_chunk(uint64_t chunk, uint32_t order, int thread, FunctionRef<void()> make_room);
    void reset_scene();
    void render_tiles(uint32_t end_order);

    const Pass* pass_ = nullptr;
    std::vector<uint64_t> command_ends_;  // On the line that the commands are laid on.
    uint64_t chunks_ = 0;
    size_t tile_bytes_ = 0;  // What a tile loads and stores. A multisampled surface is rendered where it lies.
    Scene scene_;
    std::vector<uint32_t> busy_tiles_;
    std::vector<std::unique_ptr<GeometryWorker>> geometry_workers_;
    std::vector<std::unique_ptr<TileWorker>> tile_workers_;
};

}  // namespace rastrum::engine
