#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace rastrum::engine {

struct IdRange {
    uint32_t first, last;
};

// Widens indices of 1, 2 or 4 bytes to fill `ids`, and adds `base` to each.
void read_indices(const std::byte* indices, int index_bytes, uint32_t base, std::span<uint32_t> ids);

// Puts each number of a triple, less `base`, in a row of its own.
void deal_out_triples(const uint32_t* triples, size_t count, uint32_t base, const std::array<uint32_t*, 3>& rows);

// The least and the greatest of `ids` and of `range`.
IdRange widen_range(std::span<const uint32_t> ids, IdRange range = {~0U, 0});

}  // namespace rastrum::engine
