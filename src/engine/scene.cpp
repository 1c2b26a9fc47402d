#include "engine/scene.h"

#include <algorithm>

namespace rastrum::engine {
namespace {

constexpr size_t kScenePieceBytes = size_t{64} << 10;
constexpr size_t kSceneAlignment = 32;

}  // namespace

void Scene::reset(int tiles_across, int tiles_up, int layers) {
    tiles_across_ = tiles_across;
    layers_ = layers;
    tiles_in_layer_ = tiles_across * tiles_up;
    if (newest_runs_.size() < tile_count()) newest_runs_ = std::vector<std::atomic<uint32_t>>(tile_count());
    for (uint32_t tile = 0; tile < tile_count(); ++tile) newest_runs_[tile].store(0, std::memory_order_relaxed);
    used_ = Memory::kAlignment;  // Offset 0 ends a list.
}

uint32_t Scene::allocate(size_t bytes) {
    const size_t offset = used_.fetch_add(bytes, std::memory_order_relaxed);
    if (offset + bytes > memory_.size()) throw SceneFull{};
    return uint32_t(offset);
}

void Scene::collect_runs(uint32_t tile, uint32_t end_chunk, std::vector<const Run*>& runs) const {
    runs.clear();
    for (uint32_t run = newest_runs_[tile].load(std::memory_order_relaxed); run != 0; run = at<Run>(run).next)
        if (at<Run>(run).chunk < end_chunk) runs.push_back(&at<Run>(run));
    std::reverse(runs.begin(), runs.end());
    // Threads take chunks in order, so few runs are out of place, and an insertion sort is the quickest.
    const auto earlier = [](const Run* a, const Run* b) { return a->chunk < b->chunk; };
    for (auto run = runs.begin(); run != runs.end(); ++run)
        if (run != runs.begin() && earlier(*run, run[-1]))
            std::rotate(std::upper_bound(runs.begin(), run, *run, earlier), run, run + 1);
}

uint32_t SceneWriter::allocate(size_t bytes, size_t scribble) {
    bytes = round_up(bytes, kSceneAlignment);
    const size_t needed = std::max(bytes, scribble);
    if (needed > end_ - next_) {
        const size_t piece = round_up(std::max(needed, kScenePieceBytes), Memory::kAlignment);
        next_ = scene_.allocate(piece);
        end_ = next_ + piece;
    }
    next_ += bytes;
    return uint32_t(next_ - bytes);
}

}  // namespace rastrum::engine
