// The blocks of EXT_texture_compression_s3tc.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/image.h"

namespace rastrum::gl {

enum class S3tc : uint8_t { dxt1_rgb, dxt1_rgba, dxt3, dxt5 };

inline constexpr int kS3tcBlockSize = 4;

// Rows of blocks in memory.
struct BlockRows {
    std::byte* data;
    size_t pitch;
};

size_t s3tc_row_bytes(S3tc kind, int width);
size_t s3tc_image_bytes(S3tc kind, int width, int height);

// Texels are four bytes in RGBA order. The last blocks may hang over the width and height.
void decode_s3tc(S3tc kind, const BlockRows& blocks, const engine::PixelRows& texels, int width, int height);
void encode_s3tc(S3tc kind, const engine::PixelRows& texels, const BlockRows& blocks, int width, int height);

}  // namespace rastrum::gl
