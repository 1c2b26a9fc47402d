#pragma once

#include "features/scene.h"

namespace features {

constexpr PixelFormat kBgra8{"bgra8", GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE, 4};
constexpr PixelFormat kRgb8{"rgb8", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3};
constexpr PixelFormat kR8{"r8", GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
constexpr PixelFormat kSrgb8{"srgb8", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
constexpr PixelFormat kRgba16f{"rgba16f", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
constexpr PixelFormat kR32f{"r32f", GL_R32F, GL_RED, GL_FLOAT, 4};
constexpr PixelFormat kRgba32f{"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
constexpr PixelFormat kDepth{"depth", GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT, 4};

constexpr PixelFormat kTextureFormats[] = {
    kRgba8,
    kBgra8,
    kRgb8,
    kR8,
    {"rg8", GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
    {"luminance8", GL_LUMINANCE8, GL_LUMINANCE, GL_UNSIGNED_BYTE, 1},
    kSrgb8,
    {"rgb565", GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2},
    {"rgb10a2", GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4},
    {"r16", GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2},
    {"r11g11b10f", GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4},
    kRgba16f,
    kR32f,
    kRgba32f,
    kDepth,
};

struct BlockFormat {
    const char* name;
    GLenum internal;
    int block_size;

    size_t size(int width, int height) const { return size_t(block_size) * ((width + 3) / 4) * ((height + 3) / 4); }
};

constexpr BlockFormat kBlockFormats[] = {
    {"dxt1", GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8},
    {"dxt5", GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16},
    {"rgtc2", GL_COMPRESSED_RG_RGTC2, 16},
};

}  // namespace features
