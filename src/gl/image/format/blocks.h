// Compressed formats. Each stores blocks of 4 x 4 texels, which decode to one word a texel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/image.h"

namespace rastrum::gl {

enum class BlockFormat : uint8_t {
    dxt1_rgb,
    dxt1_rgba,
    dxt3,
    dxt5,  // These and RGTC decode to a byte a channel, in RGBA order.
    rgtc_red,
    rgtc_signed_red,
    rgtc_rg,
    rgtc_signed_rg,
    etc_rgb,
    etc_punchthrough,
    etc_rgba,
    eac_red,
    eac_signed_red,
    eac_rg,
    eac_signed_rg,  // These decode to 16 bits a channel.
};

constexpr bool is_s3tc(BlockFormat kind) { return kind <= BlockFormat::dxt5; }
constexpr bool can_encode(BlockFormat kind) { return kind < BlockFormat::etc_rgb; }

inline constexpr int kBlockSize = 4;
inline constexpr int kBlockTexels = kBlockSize * kBlockSize;

using TexelBytes = std::array<uint8_t, 4>;
using TexelBlock = std::array<TexelBytes, kBlockTexels>;  // Row by row.

// Rows of blocks in memory.
struct BlockRows {
    std::byte* data;
    size_t pitch;
};

size_t block_row_bytes(BlockFormat kind, int width);
size_t block_image_bytes(BlockFormat kind, int width, int height);

// The last blocks may hang over the width and height.
void decode_blocks(BlockFormat kind, const BlockRows& blocks, const engine::PixelRows& texels, int width, int height);
void encode_blocks(BlockFormat kind, const engine::PixelRows& texels, const BlockRows& blocks, int width, int height);

}  // namespace rastrum::gl
