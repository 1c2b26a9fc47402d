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

// Clamps to the format's range and rounds to nearest. Fills format.words() words; unused bits are zero.
ir::Words emit_pack(const Format& format, const ir::Vec4& channels);

}  // namespace rastrum::stages
