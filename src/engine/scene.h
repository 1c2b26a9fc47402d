// What geometry leaves for the tiles: triangles, shaded vertices, and for each tile a list of the triangles that may
// touch it. It all lies in one block, so that kernels reach it by 32-bit offsets.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/memory.h"
#include "base/rect.h"

namespace rastrum::engine {

// Some of 64 consecutive triangles of one draw, or a clear.
struct Run {
    uint64_t triangles;  // A bit for each.
    uint32_t first_triangle;
    uint16_t command;
    bool are_opaque;  // They are drawn with the PixelStage's opaque variant.
};

inline constexpr uint32_t kRunTriangles = 64;

// One thread's next few runs in one tile, which follow this in memory. Scattered primitives make a run each, and a
// list with a link for every run would miss the cache on every one.
struct alignas(16) RunPage {
    struct Entry {
        Run run;
        uint32_t chunk;  // Orders runs. Those of one chunk are added in order.
    };

    uint32_t next;
    uint16_t count, capacity;

    Entry* entries() { return reinterpret_cast<Entry*>(this + 1); }
};

// Thrown by SceneWriter when threads together overrun the block.
struct SceneFull {};

class Scene {
public:
    Scene();

    // Empties it, for a grid of tiles. Each tile that a scene touches is loaded and stored, and has `tile_bytes`.
    void reset(int tiles_across, int tiles_up, int layers, size_t tile_bytes);

    int tiles_across() const { return tiles_across_; }
    int layers() const { return layers_; }
    uint32_t tiles_in_layer() const { return tiles_in_layer_; }
    uint32_t tile_count() const { return tiles_in_layer_ * layers_; }
    size_t used() const { return used_.load(std::memory_order_relaxed); }
    // When it is not, what is there is rendered before more is made.
    bool is_comfortable() const;
    std::byte* data() const { return memory_.data(); }

    template <class T>
    T& at(uint32_t offset) const {
        return *reinterpret_cast<T*>(data() + offset);
    }

    // Any thread may call these two. The end of the parallel job publishes what they wrote, so relaxed order is enough.
    uint32_t allocate(size_t bytes);
    void add_page(uint32_t tile, uint32_t page) {
        const uint32_t older = at<RunPage>(page).next = newest_pages_[tile].exchange(page, std::memory_order_relaxed);
        if (older == 0) busy_tiles_.fetch_add(1, std::memory_order_relaxed);
    }

    bool has_runs(uint32_t tile) const { return newest_pages_[tile].load(std::memory_order_relaxed) != 0; }

    // A run's chunk, then its offset.
    enum class RunKey : uint64_t {};
    const Run& run(RunKey key) const { return at<Run>(uint32_t(key)); }
    // A tile's runs from chunks before `end_chunk`, in the order of submission.
    void collect_runs(uint32_t tile, uint32_t end_chunk, std::vector<RunKey>& runs) const;

private:
    Memory memory_;
    size_t tile_bytes_ = 0;
    std::atomic<size_t> used_ = 0, busy_tiles_ = 0;
    std::vector<std::atomic<uint32_t>> newest_pages_;
    int tiles_across_ = 0, layers_ = 0;
    uint32_t tiles_in_layer_ = 0;
};

// One thread's share of a scene, taken in pieces.
class SceneWriter {
public:
    explicit SceneWriter(Scene& scene) : scene_(scene) {}

    // After Scene::reset.
    void forget() { next_ = end_ = 0; }

    // `scribble` is how much may be written there: kernels fill whole lane groups.
    uint32_t allocate(size_t bytes, size_t scribble = 0);

private:
    Scene& scene_;
    size_t next_ = 0, end_ = 0;
};

}  // namespace rastrum::engine
