#include "toolkit/vector/work.h"

#include <algorithm>

#include "base/workers.h"
#include "toolkit/support/check.h"

namespace rastrum::drawing {
namespace {

constexpr uint64_t kBaseSteps = uint64_t{1} << 28, kStepsPerPrimitive = 4096;

[[noreturn]] void refuse_tangle() {
    detail::fail({"too many of the scene's faces overlap or cross for the vector renderer; use raster or ray"});
}

}  // namespace

Work::Work(size_t primitives, int threads)
    : allowance_(kBaseSteps + kStepsPerPrimitive * primitives), threads_(threads) {}

void Work::spend(uint64_t steps) {
    if (spent_.fetch_add(steps, std::memory_order_relaxed) + steps > allowance_) refuse_tangle();
}

void Work::check_pieces(size_t count) {
    if (count > kMaxPieces) refuse_tangle();
}

void Work::in_batches(size_t items, FunctionRef<void(const Batch&)> task) const {
    parallel_for(batch_count(items), threads_, [&](size_t number, int) {
        task({number, uint32_t(number * kBatchSize), uint32_t(std::min(items, (number + 1) * kBatchSize))});
    });
}

}  // namespace rastrum::drawing
