// Conversion between a Format's bits and four channels. Channels of integer formats travel as the bits of an F32.
#pragma once

#include <span>

#include "base/format.h"
#include "ir/ir.h"

namespace rastrum::stages {

// `words` holds format.words() words. Bits past the format's size may hold anything.
ir::Vec4 emit_unpack(const Format& format, std::span<const ir::U32> words);

// Reads one element at base + offset and unpacks it. It may read up to 16 bytes past the element.
ir::Vec4 emit_fetch(const Format& format, ir::Ptr base, ir::U32 offset);

// Clamps to the format's range and rounds to nearest. Fills format.words() words; unused bits are zero. A format of
// more than four words takes a second call, with `first_word` 4.
ir::Words emit_pack(const Format& format, const ir::Vec4& channels, int first_word = 0);

// Whether packing stores this channel: it is present, and no earlier one names the same bits.
bool is_stored(const Format& format, int channel);

// What an absent channel reads as: 1 for alpha and 0 for a colour.
ir::F32 emit_absent_channel(const Format& format, int channel);

}  // namespace rastrum::stages
