// The blocks of EXT_texture_compression_s3tc, and those of ARB_texture_compression_rgtc, which are DXT5's alpha.
#pragma once

#include "gl/image/format/blocks.h"

namespace rastrum::gl {

TexelBlock decode_s3tc(BlockFormat kind, const std::byte* block);
void encode_s3tc(BlockFormat kind, const TexelBlock& texels, std::byte* block);

TexelBlock decode_rgtc(BlockFormat kind, const std::byte* block);
void encode_rgtc(BlockFormat kind, const TexelBlock& texels, std::byte* block);

}  // namespace rastrum::gl
