#include "base/memory.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

#include "base/pages.h"
#include "base/settings.h"

namespace rastrum {
namespace {

constexpr size_t kSmallestMapping = size_t{128} << 10, kSmallestHugeMapping = size_t{4} << 20;

}  // namespace

Memory::Memory(size_t size) : size_(size) {
    if (!allocate()) std::memset(data_, 0, size + kSlack);
}

// One call gets all the pages in a fraction of the time that a fault for each would take.
Memory::Memory(size_t size, Unfilled) : size_(size) {
    if (!allocate()) return;
    prefer_huge_pages();
    madvise(data_, size_, MADV_POPULATE_WRITE);
}

bool Memory::allocate() {
    if (size_ > kMaxSize) throw std::bad_alloc();
    static const bool guards = debug_enabled("guard-pages");
    if (guards) {
        source_ = Source::guarded_pages;
        data_ = take_guarded_pages(round_up(size_ + kSlack, kAlignment));
        return true;
    }
    source_ = size_ < kSmallestMapping ? Source::heap : Source::pages;
    if (source_ == Source::heap) {
        data_ = static_cast<std::byte*>(::operator new (size_ + kSlack, std::align_val_t{kAlignment}));
        return false;
    }
    const Pages pages = take_pages(size_ + kSlack);
    data_ = pages.data;
    return pages.are_fresh;
}

void Memory::prefer_huge_pages(size_t from) const {
    if (source_ == Source::pages && size_ >= from + kSmallestHugeMapping)
        madvise(data_ + from, size_ - from, MADV_HUGEPAGE);
}

Memory::~Memory() {
    if (source_ == Source::heap) ::operator delete (data_, std::align_val_t{kAlignment});
    if (source_ == Source::pages) give_pages_back(data_, size_ + kSlack);
    if (source_ == Source::guarded_pages) give_guarded_pages_back(data_, round_up(size_ + kSlack, kAlignment));
}

}  // namespace rastrum
