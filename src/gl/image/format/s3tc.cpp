// The encoder takes a block's extremes along its principal axis, then refits them once by least squares.
#include "gl/image/format/s3tc.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace rastrum::gl {
namespace {

using Rgb = std::array<float, 3>;

struct ColorBlock {
    uint16_t first, second;
    uint32_t codes;
};

constexpr bool has_alpha_block(BlockFormat kind) { return kind == BlockFormat::dxt3 || kind == BlockFormat::dxt5; }
constexpr size_t color_offset(BlockFormat kind) { return has_alpha_block(kind) ? 8 : 0; }

// ---- Decoding

TexelBytes expand_565(int color) {
    const int red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    return {uint8_t(red << 3 | red >> 2), uint8_t(green << 2 | green >> 4), uint8_t(blue << 3 | blue >> 2), 255};
}

uint8_t weighted_mean(unsigned a, unsigned a_weight, unsigned b, unsigned b_weight) {
    const unsigned total = a_weight + b_weight;
    return uint8_t((a * a_weight + b * b_weight + total / 2) / total);
}

bool has_four_colors(BlockFormat kind, const ColorBlock& block) {
    return block.first > block.second || has_alpha_block(kind);
}

std::array<TexelBytes, 4> color_palette(BlockFormat kind, const ColorBlock& block) {
    const TexelBytes a = expand_565(block.first), b = expand_565(block.second);
    const bool four = has_four_colors(kind, block);
    std::array<TexelBytes, 4> palette{a, b};
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) {
        palette[2][c] = four ? weighted_mean(a[c], 2, b[c], 1) : weighted_mean(a[c], 1, b[c], 1);
        palette[3][c] = four ? weighted_mean(a[c], 1, b[c], 2) : 0;
    }
    return palette;
}

// A ramp is one channel of a block: two ends, and a 3-bit code for each texel.
struct Ramp {
    int channel;
    bool is_signed = false;

    // Signed values are moved up by 127, so that both kinds run from 0 to top().
    int top() const { return is_signed ? 254 : 255; }
    int level(uint8_t byte) const { return is_signed ? std::max(int8_t(byte) + 127, 0) : byte; }
    uint8_t byte(int value) const { return uint8_t(is_signed ? value - 127 : value); }
};

constexpr Ramp kAlphaRamp{3};

std::array<int, 8> ramp_palette(const Ramp& ramp, uint8_t first, uint8_t second) {
    const int a = ramp.level(first), b = ramp.level(second);
    std::array<int, 8> palette{a, b, 0, 0, 0, 0, 0, ramp.top()};
    if (ramp.is_signed ? int8_t(first) > int8_t(second) : first > second) {
#pragma GCC unroll 6
        for (int i = 1; i < 7; ++i) palette[i + 1] = weighted_mean(a, 7 - i, b, i);
    } else {
#pragma GCC unroll 4
        for (int i = 1; i < 5; ++i) palette[i + 1] = weighted_mean(a, 5 - i, b, i);
    }
    return palette;
}

uint64_t little_endian_bits(const std::byte* bytes) {
    uint64_t bits;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
}

void decode_ramp(const Ramp& ramp, uint64_t bits, TexelBlock& texels) {
    const auto palette = ramp_palette(ramp, uint8_t(bits), uint8_t(bits >> 8));
#pragma GCC unroll 16
    for (int i = 0; i < kBlockTexels; ++i) texels[i][ramp.channel] = ramp.byte(palette[bits >> (16 + 3 * i) & 7]);
}

void decode_explicit_alpha(uint64_t bits, TexelBlock& texels) {
    for (int i = 0; i < kBlockTexels; ++i) texels[i][3] = uint8_t((bits >> 4 * i & 15) * 17);
}

int rgtc_channels(BlockFormat kind) { return kind >= BlockFormat::rgtc_rg ? 2 : 1; }
Ramp rgtc_ramp(BlockFormat kind, int channel) {
    return {channel, kind == BlockFormat::rgtc_signed_red || kind == BlockFormat::rgtc_signed_rg};
}

// ---- Encoding

// A value for each texel. Sums across a block are of whole numbers below 2^24, so they are exact in any order.
using BlockValues = std::array<float, kBlockTexels>;

float block_dot(const BlockValues& a, const BlockValues& b) {
    std::array<float, 4> sums;
#pragma omp simd
    for (int i = 0; i < 4; ++i)
        sums[i] = (a[i] * b[i] + a[4 + i] * b[4 + i]) + (a[8 + i] * b[8 + i] + a[12 + i] * b[12 + i]);
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

// A transparent texel is black here.
struct BlockColors {
    BlockColors(BlockFormat kind, const TexelBlock& texels) {
        const auto words = std::bit_cast<std::array<int32_t, kBlockTexels>>(texels);
        const int32_t always = kind == BlockFormat::dxt1_rgba ? 0 : -1;
#pragma omp simd
        for (int i = 0; i < kBlockTexels; ++i) {
            const int32_t shows = words[i] >> 31 | always, word = words[i] & shows;
            channels[0][i] = float(word & 0xff);
            channels[1][i] = float(word >> 8 & 0xff);
            channels[2][i] = float(word >> 16 & 0xff);
            opaque[i] = float(shows & 1);
        }
        count = block_dot(opaque, opaque);
    }

    Rgb at(int i) const { return {channels[0][i], channels[1][i], channels[2][i]}; }
    bool has_transparency() const { return count < kBlockTexels; }

    std::array<BlockValues, 3> channels;
    BlockValues opaque;
    float count;
};

uint16_t nearest_565(const Rgb& color) {
    const auto level = [&](int c, int top) {
        return (int(std::clamp(color[c], 0.0F, 255.0F) * (2 * top / 255.0F)) + 1) / 2;
    };
    return uint16_t(level(0, 31) << 11 | level(1, 63) << 5 | level(2, 31));
}

float dot_rgb(const Rgb& a, const Rgb& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// One step of power iteration on the covariance, from the row of the channel that varies most.
Rgb principal_axis(const BlockColors& colors) {
    Rgb sums;
    std::array<Rgb, 3> matrix;
    int widest = 0;
    for (int i = 0; i < 3; ++i) {
        sums[i] = block_dot(colors.channels[i], colors.opaque);
        for (int j = 0; j <= i; ++j)
            matrix[i][j] = matrix[j][i] =
                colors.count * block_dot(colors.channels[i], colors.channels[j]) - sums[i] * sums[j];
        if (matrix[i][i] > matrix[widest][widest]) widest = i;
    }
    return {dot_rgb(matrix[0], matrix[widest]), dot_rgb(matrix[1], matrix[widest]), dot_rgb(matrix[2], matrix[widest])};
}

// The opaque texels that lie lowest and highest along the axis.
std::array<Rgb, 2> extremes(const BlockColors& colors, const Rgb& axis) {
    float lowest = std::numeric_limits<float>::max(), highest = -lowest;
    int low = 0, high = 0;
    for (int i = 0; i < kBlockTexels; ++i) {
        if (colors.opaque[i] == 0) continue;
        const float along = dot_rgb(colors.at(i), axis);
        low = along < lowest ? i : low, high = along > highest ? i : high;
        lowest = std::min(lowest, along), highest = std::max(highest, along);
    }
    return {colors.at(low), colors.at(high)};
}

struct ColorFit {
    ColorBlock block;
    int error = 0;
};

// The order of the ends chooses between four colours, and three with transparency.
ColorFit fit_codes(BlockFormat kind, const BlockColors& colors, const std::array<Rgb, 2>& ends) {
    ColorFit fit{{nearest_565(ends[0]), nearest_565(ends[1]), 0}};
    if ((fit.block.first > fit.block.second) == colors.has_transparency()) std::swap(fit.block.first, fit.block.second);
    const auto palette = color_palette(kind, fit.block);
    BlockValues best;  // Four times the error, and the code.
    best.fill(std::numeric_limits<float>::max());
    for (int code = 0, choices = has_four_colors(kind, fit.block) ? 4 : 3; code < choices; ++code) {
        const float red = palette[code][0], green = palette[code][1], blue = palette[code][2];
#pragma omp simd
        for (int i = 0; i < kBlockTexels; ++i) {
            const float r = colors.channels[0][i] - red, g = colors.channels[1][i] - green,
                        b = colors.channels[2][i] - blue;
            const float rank = 4 * (r * r + g * g + b * b) + float(code);
            best[i] = rank < best[i] ? rank : best[i];
        }
    }
#pragma GCC unroll 16
    for (int i = 0; i < kBlockTexels; ++i) {
        const int rank = colors.opaque[i] == 0 ? 3 : int(best[i]);
        fit.error += rank >> 2;
        fit.block.codes |= uint32_t(rank & 3) << 2 * i;
    }
    return fit;
}

// The ends that suit the four-colour codes of `fit` best.
ColorFit refit(BlockFormat kind, const BlockColors& colors, const ColorFit& fit) {
    constexpr std::array<float, 4> kThirdsOfFirst{3, 0, 2, 1};
    BlockValues a, b;
    for (int i = 0; i < kBlockTexels; ++i) a[i] = kThirdsOfFirst[fit.block.codes >> 2 * i & 3], b[i] = 3 - a[i];
    const float aa = block_dot(a, a), ab = block_dot(a, b), bb = block_dot(b, b), determinant = aa * bb - ab * ab;
    if (determinant == 0) return fit;
    std::array<Rgb, 2> ends;
    for (int c = 0; c < 3; ++c) {
        const float a_sum = block_dot(a, colors.channels[c]), b_sum = block_dot(b, colors.channels[c]);
        ends[0][c] = (a_sum * bb - b_sum * ab) * (3 / determinant);
        ends[1][c] = (b_sum * aa - a_sum * ab) * (3 / determinant);
    }
    const ColorFit better = fit_codes(kind, colors, ends);
    return better.error < fit.error ? better : fit;
}

ColorBlock encode_color(BlockFormat kind, const TexelBlock& texels) {
    const BlockColors colors(kind, texels);
    if (colors.count == 0) return {0, 0, ~0U};
    const ColorFit fit = fit_codes(kind, colors, extremes(colors, principal_axis(colors)));
    return colors.has_transparency() || fit.error == 0 ? fit.block : refit(kind, colors, fit).block;
}

uint64_t encode_explicit_alpha(const TexelBlock& texels) {
    uint64_t bits = 0;
    for (int i = 0; i < kBlockTexels; ++i) bits |= uint64_t((texels[i][3] + 8) / 17) << 4 * i;
    return bits;
}

uint64_t encode_ramp(const Ramp& ramp, const TexelBlock& texels) {
    std::array<int16_t, kBlockTexels> levels, best;  // Eight times the error, and the code.
    int low = ramp.top(), high = 0;
    for (int i = 0; i < kBlockTexels; ++i) {
        levels[i] = int16_t(ramp.level(texels[i][ramp.channel]));
        low = std::min<int>(low, levels[i]), high = std::max<int>(high, levels[i]);
    }
    const auto palette = ramp_palette(ramp, ramp.byte(high), ramp.byte(low));
    best.fill(std::numeric_limits<int16_t>::max());
    for (int16_t code = 0; code < int16_t(palette.size()); ++code) {
        const auto level = int16_t(palette[code]);
#pragma omp simd simdlen(8)
        for (int i = 0; i < kBlockTexels; ++i) {
            const auto above = int16_t(levels[i] - level), below = int16_t(-above);
            const auto rank = int16_t((above > below ? above : below) * 8 + code);
            best[i] = rank < best[i] ? rank : best[i];
        }
    }
    uint64_t bits = ramp.byte(high) | ramp.byte(low) << 8;
#pragma GCC unroll 16
    for (int i = 0; i < kBlockTexels; ++i) bits |= uint64_t(best[i] & 7) << (16 + 3 * i);
    return bits;
}

}  // namespace

TexelBlock decode_s3tc(BlockFormat kind, const std::byte* block) {
    ColorBlock color;
    std::memcpy(&color, block + color_offset(kind), sizeof color);
    const auto palette = color_palette(kind, color);
    TexelBlock texels;
#pragma GCC unroll 16
    for (int i = 0; i < kBlockTexels; ++i) texels[i] = palette[color.codes >> 2 * i & 3];
    if (kind == BlockFormat::dxt3) decode_explicit_alpha(little_endian_bits(block), texels);
    if (kind == BlockFormat::dxt5) decode_ramp(kAlphaRamp, little_endian_bits(block), texels);
    return texels;
}

void encode_s3tc(BlockFormat kind, const TexelBlock& texels, std::byte* block) {
    const ColorBlock color = encode_color(kind, texels);
    std::memcpy(block + color_offset(kind), &color, sizeof color);
    if (!has_alpha_block(kind)) return;
    const uint64_t alpha = kind == BlockFormat::dxt3 ? encode_explicit_alpha(texels) : encode_ramp(kAlphaRamp, texels);
    std::memcpy(block, &alpha, sizeof alpha);
}

TexelBlock decode_rgtc(BlockFormat kind, const std::byte* block) {
    TexelBlock texels{};
    for (int channel = 0; channel < rgtc_channels(kind); ++channel)
        decode_ramp(rgtc_ramp(kind, channel), little_endian_bits(block + channel * sizeof(uint64_t)), texels);
    return texels;
}

void encode_rgtc(BlockFormat kind, const TexelBlock& texels, std::byte* block) {
    for (int channel = 0; channel < rgtc_channels(kind); ++channel) {
        const uint64_t bits = encode_ramp(rgtc_ramp(kind, channel), texels);
        std::memcpy(block + channel * sizeof bits, &bits, sizeof bits);
    }
}

}  // namespace rastrum::gl
