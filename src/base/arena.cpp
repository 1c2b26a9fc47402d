#include "base/arena.h"

#include <cstring>

namespace rastrum {
namespace {

constexpr size_t kBlockBytes = size_t{2} << 20;

}  // namespace

std::byte* Arena::copy_bytes(const void* data, size_t bytes) {
    std::byte* place = allocate(bytes);
    if (bytes != 0) std::memcpy(place, data, bytes);
    return place;
}

void Arena::reset() {
    large_blocks_.clear();
    blocks_in_use_ = used_ = 0;
    next_ = end_ = nullptr;
}

std::byte* Arena::allocate_in_new_block(size_t bytes) {
    if (bytes > kBlockBytes) {
        large_blocks_.push_back(std::make_unique<Memory>(bytes, Memory::Unfilled{}));
        used_ += bytes;
        return large_blocks_.back()->data();
    }
    if (blocks_in_use_ == blocks_.size()) blocks_.push_back(std::make_unique<Memory>(kBlockBytes));
    next_ = blocks_[blocks_in_use_++]->data();
    end_ = next_ + kBlockBytes;
    return allocate(bytes);
}

}  // namespace rastrum
