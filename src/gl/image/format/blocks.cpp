#include "gl/image/format/blocks.h"

#include <algorithm>
#include <cstring>

#include "base/memory.h"
#include "gl/image/format/etc.h"
#include "gl/image/format/s3tc.h"
#include "gl/image/strips.h"

namespace rastrum::gl {
namespace {

size_t block_bytes(BlockFormat kind) {
    switch (kind) {
        case BlockFormat::dxt3:
        case BlockFormat::dxt5:
        case BlockFormat::rgtc_rg:
        case BlockFormat::rgtc_signed_rg:
        case BlockFormat::etc_rgba:
        case BlockFormat::eac_rg:
        case BlockFormat::eac_signed_rg: return 16;
        default: return 8;
    }
}

TexelBlock decode_block(BlockFormat kind, const std::byte* block) {
    if (is_s3tc(kind)) return decode_s3tc(kind, block);
    if (kind < BlockFormat::etc_rgb) return decode_rgtc(kind, block);
    return kind < BlockFormat::eac_red ? decode_etc(kind, block) : decode_eac(kind, block);
}

// A copy of a fixed size is one instruction.
void copy_block_row(void* to, const void* from, int width) {
    if (width == kBlockSize) {
        std::memcpy(to, from, kBlockSize * sizeof(TexelBytes));
    } else {
        std::memcpy(to, from, width * sizeof(TexelBytes));
    }
}

// Gives each block with the texels of the image that it covers.
template <class Visit>
void for_each_block(BlockFormat kind, const BlockRows& blocks, int width, int height, Visit visit) {
    for_each_strip(width * kBlockSize, divide_up(height, kBlockSize), [&](int first_row, int rows) {
        for (int row = first_row; row < first_row + rows; ++row) {
            std::byte* block = blocks.data + row * blocks.pitch;
            const int y = row * kBlockSize;
            for (int x = 0; x < width; x += kBlockSize, block += block_bytes(kind))
                visit(block, Rect{x, y, std::min(x + kBlockSize, width), std::min(y + kBlockSize, height)});
        }
    });
}

}  // namespace

size_t block_row_bytes(BlockFormat kind, int width) { return divide_up<size_t>(width, kBlockSize) * block_bytes(kind); }

size_t block_image_bytes(BlockFormat kind, int width, int height) {
    return block_row_bytes(kind, width) * divide_up<size_t>(height, kBlockSize);
}

void decode_blocks(BlockFormat kind, const BlockRows& blocks, const engine::PixelRows& texels, int width, int height) {
    for_each_block(kind, blocks, width, height, [&](const std::byte* block, const Rect& area) {
        const TexelBlock decoded = decode_block(kind, block);
        for (int y = 0; y < area.height(); ++y)
            copy_block_row(texels.at(area.x0, area.y0 + y), &decoded[y * kBlockSize], area.width());
    });
}

void encode_blocks(BlockFormat kind, const engine::PixelRows& texels, const BlockRows& blocks, int width, int height) {
    for_each_block(kind, blocks, width, height, [&](std::byte* block, const Rect& area) {
        TexelBlock gathered;
        for (int y = 0; y < kBlockSize; ++y) {  // A block that hangs over repeats its texels.
            TexelBytes* const row = &gathered[y * kBlockSize];
            copy_block_row(row, texels.at(area.x0, area.y0 + (y < area.height() ? y : y % area.height())),
                           area.width());
            for (int x = area.width(); x < kBlockSize; ++x) row[x] = row[x - area.width()];
        }
        (is_s3tc(kind) ? encode_s3tc : encode_rgtc)(kind, gathered, block);
    });
}

}  // namespace rastrum::gl
