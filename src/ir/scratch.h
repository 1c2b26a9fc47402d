#pragma once

#include <cstddef>

namespace rastrum::ir {

// At least `size` bytes, aligned to 64, for the kernel that this thread is about to run: a caller's stack may be small.
// They are valid until the thread's next call. Throws std::bad_alloc.
std::byte* thread_scratch(size_t size);

}  // namespace rastrum::ir
