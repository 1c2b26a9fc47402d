#pragma once

#include <cstddef>

#include "base/function_ref.h"

namespace rastrum {

// Calls `work(0)` on this thread, and `work(1)` up to `work(threads - 1)` on whichever workers are free before it
// returns. So `work` must claim its tasks from a shared counter, and finish them all if nobody helps. Workers start on
// first need. An exception on any thread is thrown here, once all have stopped.
void run_in_parallel(int threads, FunctionRef<void(int thread)> work);

// Calls `task` once for each index below `count`, on up to `threads` threads. Each thread begins with the same part of
// the indices in every call, so where they number an image's rows or tiles, it finds its pixels in its own cache.
void parallel_for(size_t count, int threads, FunctionRef<void(size_t index, int thread)> task);

}  // namespace rastrum
