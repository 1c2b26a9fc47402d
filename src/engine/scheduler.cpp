#include "engine/scheduler.h"

#include <algorithm>

#include "base/workers.h"
#include "engine/geometry/geometry_worker.h"
#include "engine/tile/tile_worker.h"

namespace rastrum::engine {
namespace {

// In primitives. Both are even, so that a chunk never parts the two triangles of a quad.
constexpr uint64_t kChunkCost = stages::kBatchPrimitives, kCommandCost = 16;
constexpr uint64_t kMaxChunksInScene = uint64_t{1} << 31;

// About the size of a last-level cache.
constexpr size_t kCacheBytes = size_t{28} << 20;

// Less work than this is done before another thread could wake.
constexpr uint64_t kChunksWorthAThread = 4;
constexpr size_t kSceneBytesWorthAThread = 128 << 10, kBusyTilesWorthAThread = 3;

// A clear is as one instance of one primitive.
uint32_t primitives_of(const Command& command) { return command.draw ? command.draw->primitives : 1; }
uint64_t cost_of_instance(const Command& command) {
    return kCommandCost + round_up<uint64_t>(primitives_of(command), 2);
}
uint64_t cost_of(const Command& command) {
    return cost_of_instance(command) * (command.draw ? command.draw->instances : 1);
}

// A stipple's phase passes from each line to the next.
bool needs_order(const Command& command) { return command.draw && command.draw->raster->stipples_lines; }

void lower_to(std::atomic<uint32_t>& least, uint32_t value) {
    uint32_t held = least;
    while (value < held && !least.compare_exchange_weak(held, value)) {
    }
}

}  // namespace

Scheduler::Scheduler() : geometry_workers_(thread_count()), tile_workers_(thread_count()) {}

Scheduler::~Scheduler() = default;

void Scheduler::render(const Pass& pass) {
    pass_ = &pass;
    tile_bytes_ = 0;
    for_each_image(pass.framebuffer(), [&](Image& image) {
        image.become_target();
        if (image.samples() == 1) tile_bytes_ += size_t{kTilePixels} * image.format().bytes;
    });
    uint64_t length = 0;
    command_ends_.clear();
    for (const Command& command : pass.commands()) command_ends_.push_back(length += cost_of(command));
    chunks_ = divide_up(length, kChunkCost);

    const bool in_order = std::any_of(pass.commands().begin(), pass.commands().end(), needs_order);
    for (uint64_t chunk = 0; chunk < chunks_;) {
        const uint64_t next = in_order ? chunk : fill_scene_in_parallel(chunk);
        chunk = next > chunk ? next : fill_scene_alone(chunk, in_order ? chunks_ : chunk + 1);
    }
}

uint64_t Scheduler::fill_scene_in_parallel(uint64_t first_chunk) {
    reset_scene();
    const auto count = uint32_t(std::min(chunks_ - first_chunk, kMaxChunksInScene));
    std::atomic<uint32_t> next = 0, first_failed = count;
    const auto threads = int(std::min<uint64_t>(divide_up<uint64_t>(count, kChunksWorthAThread), kMaxThreads));
    run_in_parallel(threads, [&](int thread) {
        for (uint32_t order; scene_.is_comfortable() && (order = next++) < count;) {
            try {
                process_chunk(first_chunk + order, order, thread, [] {});
            } catch (const SceneFull&) {
                lower_to(first_failed, order);
            }
        }
    });
    // What a failed chunk and those after it left in the scene is ignored, and made again for the next.
    const uint32_t done = std::min(next.load(), first_failed.load());
    if (done > 0) render_tiles(done);
    return first_chunk + done;
}

// With one thread the scene can be rendered in the middle of a chunk, so this gets past a chunk of any size.
uint64_t Scheduler::fill_scene_alone(uint64_t first_chunk, uint64_t end_chunk) {
    reset_scene();
    const auto make_room = [&] {
        if (scene_.is_comfortable()) return;
        render_tiles(1);
        reset_scene();
    };
    for (uint64_t chunk = first_chunk; chunk < end_chunk; ++chunk) process_chunk(chunk, 0, 0, make_room);
    render_tiles(1);
    return end_chunk;
}

void Scheduler::process_chunk(uint64_t chunk, uint32_t order, int thread, FunctionRef<void()> make_room) {
    std::unique_ptr<GeometryWorker>& worker = geometry_workers_[thread];
    if (!worker) worker = std::make_unique<GeometryWorker>(scene_);
    const uint64_t begin = chunk * kChunkCost, end = begin + kChunkCost;
    auto index = uint32_t(std::upper_bound(command_ends_.begin(), command_ends_.end(), begin) - command_ends_.begin());
    for (uint64_t position = begin; position < end && index < command_ends_.size();) {
        const Command& command = pass_->commands()[index];
        const uint64_t into_command = position - (index == 0 ? 0 : command_ends_[index - 1]),
                       cost = cost_of_instance(command);
        const uint64_t first = into_command % cost, length = std::min(cost - first, end - position);
        if (first < primitives_of(command)) {
            const auto count = uint32_t(std::min(length, primitives_of(command) - first));
            worker->process({command, index, order, uint32_t(into_command / cost), uint32_t(first), count}, make_room);
        }
        position += length;
        index += position == command_ends_[index];
    }
}

void Scheduler::reset_scene() {
    const Rect tiles = tiles_touching(shared_bounds(pass_->framebuffer()));
    scene_.reset(tiles.width(), tiles.height(), pass_->framebuffer().layers, tile_bytes_);
    for (const auto& worker : geometry_workers_)
        if (worker) worker->forget_scene();
}

void Scheduler::render_tiles(uint32_t end_order) {
    busy_tiles_.clear();
    for (uint32_t tile = 0; tile < scene_.tile_count(); ++tile)
        if (scene_.has_runs(tile)) busy_tiles_.push_back(tile);
    const size_t threads =
        std::max(divide_up(busy_tiles_.size(), kBusyTilesWorthAThread), scene_.used() / kSceneBytesWorthAThread + 1);
    const TileWork work{pass_->framebuffer(), pass_->commands(), scene_, end_order,
                        tile_bytes_ * scene_.tiles_in_layer() > kCacheBytes};
    parallel_for(busy_tiles_.size(), int(threads), [&](size_t index, int thread) {
        if (!tile_workers_[thread]) tile_workers_[thread] = std::make_unique<TileWorker>();
        tile_workers_[thread]->render(work, busy_tiles_[index]);
    });
}

}  // namespace rastrum::engine
