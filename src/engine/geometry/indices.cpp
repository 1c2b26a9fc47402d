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

void deal_out(const uint32_t* HWY_RESTRICT triples, size_t count, uint32_t base, uint32_t* HWY_RESTRICT first,
              uint32_t* HWY_RESTRICT second, uint32_t* HWY_RESTRICT third) {
    for (size_t i = 0; i < count; ++i) {
        first[i] = triples[3 * i] - base;
        second[i] = triples[3 * i + 1] - base;
        third[i] = triples[3 * i + 2] - base;
    }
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

void deal_out_triples(const uint32_t* triples, size_t count, uint32_t base, const std::array<uint32_t*, 3>& rows) {
    RASTRUM_FOR_ISA(active_isa(), deal_out)(triples, count, base, rows[0], rows[1], rows[2]);
}

IdRange widen_range(std::span<const uint32_t> ids, IdRange range) {
    return RASTRUM_FOR_ISA(active_isa(), range_with)(ids, range);
}

}  // namespace rastrum::engine
#endif
