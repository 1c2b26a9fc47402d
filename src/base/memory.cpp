#include "base/memory.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace rastrum {
namespace {

constexpr size_t kSmallestMapping = size_t{128} << 10, kSmallestHugeMapping = size_t{4} << 20;

}  // namespace

Memory::Memory(size_t size) : size_(size), source_(size < kSmallestMapping ? Source::heap : Source::pages) {
    if (size > kMaxSize) throw std::bad_alloc();
    if (source_ == Source::heap) {
        data_ = static_cast<std::byte*>(::operator new (size + kSlack, std::align_val_t{kAlignment}));
        std::memset(data_, 0, size + kSlack);
        return;
    }
    void* pages = mmap(nullptr, size + kSlack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<std::byte*>(pages);
}

void Memory::prefer_huge_pages(size_t from) const {
    if (source_ == Source::pages && size_ >= from + kSmallestHugeMapping)
        madvise(data_ + from, size_ - from, MADV_HUGEPAGE);
}

Memory::~Memory() {
    if (source_ == Source::heap) ::operator delete (data_, std::align_val_t{kAlignment});
    if (source_ == Source::pages) munmap(data_, size_ + kSlack);
}

}  // namespace rastrum
