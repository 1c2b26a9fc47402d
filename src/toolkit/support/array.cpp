#include "toolkit/support/array.h"

#include <atomic>
#include <exception>

namespace rastrum {

void for_each_task(size_t count, FunctionRef<void(size_t)> task) {
    if (count == 1) return task(0);
    std::vector<std::exception_ptr> failures(count);
    std::atomic<size_t> failed = count;
    parallel_for(count, thread_count(), [&](size_t index, int /*thread*/) {
        if (index > failed) return;
        try {
            task(index);
        } catch (...) {
            failures[index] = std::current_exception();
            failed = index;
        }
    });
    for (const std::exception_ptr& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

}  // namespace rastrum
