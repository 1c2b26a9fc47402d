#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/function_ref.h"

namespace rastrum::drawing {

// Overlaps, crossings and pieces can grow as the square of the faces. No drawing holds more of any than this.
inline constexpr size_t kMaxPieces = size_t{1} << 24;

// Shares a drawing's work among threads and counts it, so that a hopeless tangle is refused on every machine alike.
class Work {
public:
    // The allowance grows with the number of triangles, lines and points.
    Work(size_t primitives, int threads);

    // A step is one test of a box or a face. Throws past the allowance.
    void spend(uint64_t steps);
    uint64_t spent() const { return spent_.load(std::memory_order_relaxed); }

    static void check_pieces(size_t count);

    struct Batch {
        size_t number;
        uint32_t begin, end;
    };
    static size_t batch_count(size_t items) { return (items + kBatchSize - 1) / kBatchSize; }
    // Batches do not depend on the number of threads.
    void in_batches(size_t items, FunctionRef<void(const Batch&)> task) const;

private:
    static constexpr size_t kBatchSize = 512;

    std::atomic<uint64_t> spent_ = 0;  // only a sum, so it orders nothing
    uint64_t allowance_;
    int threads_;
};

// The results of batches, end to end.
template <class Item>
std::vector<Item> joined(const std::vector<std::vector<Item>>& batches) {
    std::vector<Item> all;
    for (const std::vector<Item>& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
    return all;
}

}  // namespace rastrum::drawing
