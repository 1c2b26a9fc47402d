// Plain loops, which the compiler vectorises once for each instruction set.
#include "engine/geometry/indices.h"

#include <algorithm>
#include <cstring>

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/geometry/indices.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::engine::HWY_NAMESPACE {

template <class Index>
void widen(const std::byte* HWY_RESTRICT indices, uint32_t base, uint32_t* HWY_RESTRICT ids, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        Index index;
        std::memcpy(&index, indices + i * sizeof index, sizeof index);
        ids[i] = index + base;
    }
}

void widen_indices(const std::byte* indices, int index_bytes, uint32_t base, std::span<uint32_t> ids) {
    const auto read = index_bytes == 1 ? widen<uint8_t> : index_bytes == 2 ? widen<uint16_t> : widen<uint32_t>;
    read(indices, base, ids.data(), ids.size());
}

IdRange range_with(std::span<const uint32_t> ids, IdRange range) {
    uint32_t first = range.first, last = range.last;
    for (const uint32_t id : ids) {
        first = std::min(first, id);
        last = std::max(last, id);
    }
    return {first, last};
}

}  // namespace rastrum::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::engine {

void read_indices(const std::byte* indices, int index_bytes, uint32_t base, std::span<uint32_t> ids) {
    RASTRUM_FOR_ISA(active_isa(), widen_indices)(indices, index_bytes, base, ids);
}

IdRange widen_range(std::span<const uint32_t> ids, IdRange range) {
    return RASTRUM_FOR_ISA(active_isa(), range_with)(ids, range);
}

}  // namespace rastrum::engine
#endif
