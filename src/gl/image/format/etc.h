// The blocks of ETC2, which include ETC1's, and of EAC: OpenGL ES 3.0 §C.1.
#pragma once

#include "gl/image/format/blocks.h"

namespace rastrum::gl {

TexelBlock decode_etc(BlockFormat kind, const std::byte* block);
TexelBlock decode_eac(BlockFormat kind, const std::byte* block);

}  // namespace rastrum::gl
