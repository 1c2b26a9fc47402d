#include "engine/scene.h"

#include <algorithm>

#include "base/settings.h"

namespace rastrum::engine {
namespace {

constexpr size_t kScenePieceBytes = size_t{64} << 10;
constexpr size_t kSceneAlignment = 16;
constexpr int kMostThreadsForInsertion = 8;

// A small scene stays in the last-level cache. A large one is for many threads, or for primitives so scattered that
// each scene would move the whole target.
constexpr size_t kLeastComfortableBytes = size_t{8} << 20, kMostComfortableBytes = size_t{64} << 20;
constexpr size_t kComfortableBytesForAThread = size_t{1} << 20, kMostBytesForTiles = size_t{32} << 20;
// One batch adds at most 8 runs to each of 65536 tiles, on pages that come to 24 MiB, and under 1 MiB besides.
constexpr size_t kBytesOfABatch = size_t{32} << 20;
// Only a scene that grows past this pays for clearing huge pages.
constexpr size_t kBytesOnSmallPages = size_t{2} << 20;

}  // namespace

Scene::Scene() : memory_(kMostComfortableBytes + kBytesOfABatch) { memory_.prefer_huge_pages(kBytesOnSmallPages); }

bool Scene::is_comfortable() const {
    const size_t for_tiles =
        std::min(2 * tile_bytes_ * busy_tiles_.load(std::memory_order_relaxed), kMostBytesForTiles);
    const size_t for_threads = std::min(thread_count() * kComfortableBytesForAThread, kMostComfortableBytes);
    return used() < std::max({kLeastComfortableBytes, for_tiles, for_threads});
}

void Scene::reset(int tiles_across, int tiles_up, int layers, size_t tile_bytes) {
    tile_bytes_ = tile_bytes;
    busy_tiles_ = 0;
    tiles_across_ = tiles_across;
    layers_ = layers;
    tiles_in_layer_ = tiles_across * tiles_up;
    if (newest_pages_.size() < tile_count()) newest_pages_ = std::vector<std::atomic<uint32_t>>(tile_count());
    for (uint32_t tile = 0; tile < tile_count(); ++tile) newest_pages_[tile].store(0, std::memory_order_relaxed);
    used_ = Memory::kAlignment;  // Offset 0 ends a list.
}

uint32_t Scene::allocate(size_t bytes) {
    const size_t offset = used_.fetch_add(bytes, std::memory_order_relaxed);
    if (offset + bytes > memory_.size()) throw SceneFull{};
    return uint32_t(offset);
}

void Scene::collect_runs(uint32_t tile, uint32_t end_chunk, std::vector<RunKey>& runs) const {
    runs.clear();
    for (uint32_t offset = newest_pages_[tile].load(std::memory_order_relaxed); offset != 0;) {
        auto& page = at<RunPage>(offset);
        __builtin_prefetch(&at<RunPage>(page.next));
        for (uint32_t i = page.count; i-- > 0;) {
            const uint64_t chunk = page.entries()[i].chunk;
            if (chunk < end_chunk)
                runs.push_back(RunKey{chunk << 32 | (offset + sizeof page + i * sizeof(RunPage::Entry))});
        }
        offset = page.next;
    }
    std::reverse(runs.begin(), runs.end());
    // Threads take chunks in order, so a run is out of place by at most a page of each of the others.
    if (thread_count() > kMostThreadsForInsertion) return std::sort(runs.begin(), runs.end());
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        const RunKey key = *run;
        auto place = run;
        for (; place != runs.begin() && key < place[-1]; --place) *place = place[-1];
        *place = key;
    }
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
