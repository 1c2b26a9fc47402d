// How a kernel reads and writes memory. Offsets are in bytes and below 2^31; nothing needs alignment.
//
// No branch guards a load: it runs in inactive lanes too, and one that depends only on uniforms is made before any
// branch. So a generator must clamp every offset it computes, and name only pointers that are valid. Stores honour
// control flow, and land in the order of their items. A kernel never loads what it stores, except through load_quads.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ir/values.h"

namespace rastrum::ir {

// Up to four consecutive words.
using Words = std::array<U32, 4>;

// The pointer that the routine was called with.
Ptr arguments();

// Which of the call's items this lane works on, from 0.
U32 item_index();

Ptr operator+(Ptr base, size_t displacement);

// One value for all lanes. It must not change during the call.
Ptr load_pointer(Ptr address);
U32 load_word(Ptr address);

template <class T>
T load(Ptr address) {
    return as<T>(load_word(address));
}

// `count` words, 1 to 4, at base + item_index() * stride. Three words may be read as four.
Words load_items(Ptr base, size_t stride, int count);
void store_items(Ptr base, size_t stride, std::span<const U32> words);

// The same for an array with one word per item.
inline U32 load_item(Ptr base) { return load_items(base, sizeof(uint32_t), 1)[0]; }
inline void store_item(Ptr base, U32 word) { store_items(base, sizeof(uint32_t), {&word, 1}); }

// `count` words, 1 to 4, at base + offset. Three words may be read as four.
Words gather(Ptr base, U32 offset, int count);

// Four consecutive words for each quad, one to a lane, at base + the `offsets` of the quad's lane `lane`.
U32 load_quads(Ptr base, U32 offsets, int lane);

// Writes the lanes where `enabled` holds. Quads of one lane group may share an address if their enabled lanes differ,
// and load_quads through the same pointer sees what earlier lane groups stored. The other lanes may be read and written
// back unchanged.
void store_quads(Ptr base, U32 offsets, int lane, U32 value, Bool enabled);

}  // namespace rastrum::ir
