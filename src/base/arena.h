#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/memory.h"

namespace rastrum {

// Allocates by moving a pointer, and frees everything at once. Its blocks have Memory's slack.
class Arena {
public:
    static constexpr size_t kAlignment = 16;

    std::byte* allocate(size_t bytes) {
        bytes = round_up(bytes, kAlignment);
        if (bytes > size_t(end_ - next_)) return allocate_in_new_block(bytes);
        used_ += bytes;
        next_ += bytes;
        return next_ - bytes;
    }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
    }

    template <class T>
    T* copy(const T& value) {
        return make<T>(value);
    }

    std::byte* copy_bytes(const void* data, size_t bytes);

    size_t used() const { return used_; }

    // Keeps ordinary blocks for the next use.
    void reset();

private:
    std::byte* allocate_in_new_block(size_t bytes);

    std::vector<std::unique_ptr<Memory>> blocks_, large_blocks_;
    size_t blocks_in_use_ = 0, used_ = 0;
    std::byte *next_ = nullptr, *end_ = nullptr;
};

}  // namespace rastrum
