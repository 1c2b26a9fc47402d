#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <span>

#include "base/memory.h"

namespace rastrum::test {

// Bytes with one end against forbidden pages, so that a stray access there crashes the test.
class GuardedBytes {
public:
    enum class End { low, high };

    explicit GuardedBytes(size_t size, End end = End::high) : usable_(round_up<size_t>(size, getpagesize())) {
        mapping_ =
            static_cast<std::byte*>(mmap(nullptr, usable_ + 2 * kGuard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        mprotect(mapping_ + kGuard, usable_, PROT_READ | PROT_WRITE);
        bytes_ = {mapping_ + kGuard + (end == End::high ? usable_ - size : 0), size};
    }
    GuardedBytes(const GuardedBytes&) = delete;
    GuardedBytes& operator=(const GuardedBytes&) = delete;
    ~GuardedBytes() { munmap(mapping_, usable_ + 2 * kGuard); }

    std::span<std::byte> bytes() const { return bytes_; }
    std::byte* data() const { return bytes_.data(); }

private:
    static constexpr size_t kGuard = size_t{1} << 24;

    size_t usable_;
    std::byte* mapping_;
    std::span<std::byte> bytes_;
};

}  // namespace rastrum::test
