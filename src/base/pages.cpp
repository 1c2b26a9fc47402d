#include "base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <new>

#include "base/fork_safe_mutex.h"
#include "base/memory.h"

namespace rastrum {
namespace {

// Eight sizes to each doubling. The pages past a block's end are never touched.
size_t mapping_size(size_t size) { return round_up(size, std::bit_floor(size) / 8); }

// Zeroing a mapping for its next user must not bring in many pages that the last one never needed.
bool is_mostly_resident(std::byte* data, size_t size) {
    constexpr size_t kSmallestPage = 4096;
    std::array<unsigned char, kMostSpareBytes / kSmallestPage> states;
    const size_t pages = divide_up<size_t>(size, getpagesize());
    if (mincore(data, size, states.data()) != 0) return false;
    const size_t resident = std::count_if(states.begin(), states.begin() + pages, [](int state) { return state & 1; });
    return resident >= pages / 4 * 3;
}

class SpareMappings {
public:
    // Without one, it lets go of others, so that keeping them adds little to the process's peak.
    std::byte* take(size_t size) {
        constexpr size_t kAlwaysKept = size_t{8} << 20;
        const std::lock_guard lock(mutex_);
        for (size_t i = count_; i-- > 0;)
            if (mappings_[i].size == size) return remove(i).data;
        shrink_to(std::max(kAlwaysKept, bytes_ - std::min(bytes_, size)));
        return nullptr;
    }

    void keep(std::byte* data, size_t size) {
        const std::lock_guard lock(mutex_);
        shrink_to(kMostSpareBytes - size);
        if (count_ == mappings_.size()) unmap_oldest();
        mappings_[count_++] = {data, size};
        bytes_ += size;
    }

private:
    struct Mapping {
        std::byte* data;
        size_t size;
    };

    Mapping remove(size_t index) {
        const Mapping mapping = mappings_[index];
        std::shift_left(mappings_.begin() + index, mappings_.begin() + count_--, 1);
        bytes_ -= mapping.size;
        return mapping;
    }

    void unmap_oldest() {
        const Mapping oldest = remove(0);
        munmap(oldest.data, oldest.size);
    }

    void shrink_to(size_t bytes) {
        while (bytes_ > bytes) unmap_oldest();
    }

    ForkSafeMutex mutex_;
    std::array<Mapping, 64> mappings_{};  // From the oldest.
    size_t count_ = 0, bytes_ = 0;
};

constinit SpareMappings spare_mappings;

}  // namespace

Pages take_pages(size_t size) {
    const size_t mapped = mapping_size(size);
    if (std::byte* const spare = spare_mappings.take(mapped)) return {spare, false};
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return {static_cast<std::byte*>(pages), true};
}

void give_pages_back(std::byte* data, size_t size) noexcept {
    const size_t mapped = mapping_size(size);
    if (mapped <= kMostSpareBytes && is_mostly_resident(data, size)) return spare_mappings.keep(data, mapped);
    munmap(data, mapped);
}

std::byte* take_guarded_pages(size_t size) {
    const size_t page = getpagesize(), inside = round_up(size, page);
    void* mapping = mmap(nullptr, inside + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    std::byte* first = static_cast<std::byte*>(mapping) + page;
    if (mprotect(first, inside, PROT_READ | PROT_WRITE) == 0) return first + inside - size;
    munmap(mapping, inside + 2 * page);
    throw std::bad_alloc();
}

void give_guarded_pages_back(std::byte* data, size_t size) {
    const size_t page = getpagesize(), inside = round_up(size, page);
    munmap(data + size - inside - page, inside + 2 * page);
}

}  // namespace rastrum
