#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace rastrum::engine {

struct IdRange {
    uint32_t first, last;
};

// Widens indices of 1, 2 or 4 bytes to fill `ids`, and adds `base` to each.
void read_indices(const std::byte* indices, int index_bytes, uint32_t base, std::span<uint32_t> ids);

// The least and the greatest of `ids` and of `range`.
IdRange widen_range(std::span<const uint32_t> ids, IdRange range = {~0U, 0});

}  // namespace rastrum::engine
