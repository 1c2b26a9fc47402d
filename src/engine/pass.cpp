#include "engine/pass.h"

#include <algorithm>

namespace rastrum::engine {
namespace {

constexpr size_t kMaxCommands = 16384;  // A Run names its command in 16 bits.
constexpr size_t kMaxRecordedBytes = size_t{8} << 20;
constexpr size_t kMaxAbandonedBytes = size_t{32} << 20;

}  // namespace

bool Pass::is_full() {
    if (commands_.size() >= kMaxCommands || arena_.used() >= kMaxRecordedBytes) return true;
    if (unchecked_bytes_ < kMaxAbandonedBytes) return false;
    // Storage that the application has since replaced lives on only for this pass.
    unchecked_bytes_ = 0;
    size_t abandoned = 0;
    for (const auto& [address, reference] : references_)
        if (reference.owner.use_count() == 1) abandoned += reference.bytes;
    return abandoned >= kMaxAbandonedBytes;
}

void Pass::note_read(const std::shared_ptr<Memory>& memory, Range range) {
    Range& read = reference_to(memory, memory->size()).read;
    read = {std::min(read.begin, range.begin), std::max(read.end, range.end)};
}

// So many would go far towards filling the pass anyway. The slack is sure to be readable only on the last byte's page.
const std::byte* Pass::take_client_bytes(const std::byte* bytes, size_t size) {
    constexpr size_t kSmallestPage = 4096;
    const size_t last_in_page = (reinterpret_cast<uintptr_t>(bytes) + size - 1) % kSmallestPage;
    if (size < kMaxRecordedBytes / 2 || size > Memory::kMaxSize || last_in_page + Memory::kSlack >= kSmallestPage)
        return arena_.copy_bytes(bytes, size);
    borrows_ = true;
    return bytes;
}

bool Pass::reads(const Memory& memory, Range range) const {
    const auto found = references_.find(&memory);
    return found != references_.end() && found->second.read.begin < range.end && range.begin < found->second.read.end;
}

bool Pass::writes(const Image& image) const {
    bool found = false;
    if (!empty()) for_each_image(framebuffer_, [&](const Image& target) { found = found || &target == &image; });
    return found;
}

void Pass::reset() {
    framebuffer_ = {};
    commands_.clear();
    arena_.reset();
    references_.clear();
    latest_ = nullptr;
    unchecked_bytes_ = 0;
    borrows_ = false;
}

}  // namespace rastrum::engine
