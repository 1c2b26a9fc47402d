// The encoder takes a block's extremes along its principal axis, then refits them once by least squares.
#include "gl/image/format/s3tc.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <span>

namespace rastrum::gl {
namespace {

using Rgb = std::array<int64_t, 3>;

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

uint8_t weighted_mean(int a, int a_weight, int b, int b_weight) {
    const int total = a_weight + b_weight;
    return uint8_t((a * a_weight + b * b_weight + total / 2) / total);
}

bool has_four_colors(BlockFormat kind, const ColorBlock& block) {
    return block.first > block.second || has_alpha_block(kind);
}

std::array<TexelBytes, 4> color_palette(BlockFormat kind, const ColorBlock& block) {
    const TexelBytes a = expand_565(block.first), b = expand_565(block.second);
    const bool four = has_four_colors(kind, block);
    std::array<TexelBytes, 4> palette{a, b};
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
    const int steps = (ramp.is_signed ? int8_t(first) > int8_t(second) : first > second) ? 7 : 5;
    for (int i = 1; i < steps; ++i) palette[i + 1] = weighted_mean(a, steps - i, b, i);
    return palette;
}

uint64_t little_endian_bits(const std::byte* bytes) {
    uint64_t bits;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
}

void decode_ramp(const Ramp& ramp, uint64_t bits, TexelBlock& texels) {
    const auto palette = ramp_palette(ramp, uint8_t(bits), uint8_t(bits >> 8));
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

bool is_transparent(BlockFormat kind, const TexelBytes& texel) {
    return kind == BlockFormat::dxt1_rgba && texel[3] < 128;
}

uint16_t nearest_565(const Rgb& color) {
    const auto level = [&](int c, int top) { return (std::clamp<int64_t>(color[c], 0, 255) * top + 127) / 255; };
    return uint16_t(level(0, 31) << 11 | level(1, 63) << 5 | level(2, 31));
}

Rgb rgb_of(const TexelBytes& texel) { return {texel[0], texel[1], texel[2]}; }
int64_t dot_rgb(const Rgb& a, const Rgb& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

std::array<Rgb, 3> covariance(std::span<const Rgb> colors) {
    Rgb sum{};
    std::array<Rgb, 3> result{};
    for (const Rgb& color : colors) {
        for (int i = 0; i < 3; ++i) {
            sum[i] += color[i];
            for (int j = 0; j < 3; ++j) result[i][j] += color[i] * color[j];
        }
    }
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j) result[i][j] -= sum[i] * sum[j] / int64_t(colors.size());
    return result;
}

// One step of power iteration from the row of the channel that varies most. Entries stay below 2^40.
Rgb principal_axis(std::span<const Rgb> colors) {
    const auto matrix = covariance(colors);
    int widest = 0;
    for (int i = 1; i < 3; ++i)
        if (matrix[i][i] > matrix[widest][widest]) widest = i;
    return {dot_rgb(matrix[0], matrix[widest]), dot_rgb(matrix[1], matrix[widest]), dot_rgb(matrix[2], matrix[widest])};
}

struct ColorFit {
    ColorBlock block;
    int64_t error = 0;
};

// The order of the ends chooses between four colours, and three with transparency.
ColorFit fit_codes(BlockFormat kind, const TexelBlock& texels, const Rgb& one_end, const Rgb& other_end,
                   bool transparent) {
    ColorFit fit{{nearest_565(one_end), nearest_565(other_end), 0}};
    if ((fit.block.first > fit.block.second) == transparent) std::swap(fit.block.first, fit.block.second);
    const auto palette = color_palette(kind, fit.block);
    const int choices = has_four_colors(kind, fit.block) ? 4 : 3;
    for (int i = 0; i < kBlockTexels; ++i) {
        std::pair<int64_t, uint32_t> best{is_transparent(kind, texels[i]) ? 0 : INT64_MAX, 3};
        for (int code = 0; code < choices && best.first > 0; ++code) {
            const Rgb difference{texels[i][0] - palette[code][0], texels[i][1] - palette[code][1],
                                 texels[i][2] - palette[code][2]};
            best = std::min(best, {dot_rgb(difference, difference), code});
        }
        fit.error += best.first;
        fit.block.codes |= best.second << 2 * i;
    }
    return fit;
}

// The ends that suit the four-colour codes of `fit` best.
ColorFit refit(BlockFormat kind, const TexelBlock& texels, const ColorFit& fit) {
    constexpr std::array<int, 4> kThirdsOfFirst{3, 0, 2, 1};
    int64_t aa = 0, ab = 0, bb = 0;
    Rgb a_sum{}, b_sum{};
    for (int i = 0; i < kBlockTexels; ++i) {
        const int a = kThirdsOfFirst[fit.block.codes >> 2 * i & 3], b = 3 - a;
        aa += a * a, ab += a * b, bb += b * b;
        for (int c = 0; c < 3; ++c) a_sum[c] += 3 * a * texels[i][c], b_sum[c] += 3 * b * texels[i][c];
    }
    const int64_t determinant = aa * bb - ab * ab;
    if (determinant == 0) return fit;
    Rgb first, second;
    for (int c = 0; c < 3; ++c) {
        first[c] = (a_sum[c] * bb - b_sum[c] * ab + determinant / 2) / determinant;
        second[c] = (b_sum[c] * aa - a_sum[c] * ab + determinant / 2) / determinant;
    }
    const ColorFit better = fit_codes(kind, texels, first, second, false);
    return better.error < fit.error ? better : fit;
}

ColorBlock encode_color(BlockFormat kind, const TexelBlock& texels) {
    std::array<Rgb, kBlockTexels> storage;
    size_t count = 0;
    for (const TexelBytes& texel : texels)
        if (!is_transparent(kind, texel)) storage[count++] = rgb_of(texel);
    if (count == 0) return {0, 0, ~0U};
    const std::span<const Rgb> colors(storage.data(), count);
    const Rgb axis = principal_axis(colors);
    const auto [low, high] = std::minmax_element(
        colors.begin(), colors.end(), [&](const Rgb& a, const Rgb& b) { return dot_rgb(a, axis) < dot_rgb(b, axis); });
    const bool transparent = count < kBlockTexels;
    const ColorFit fit = fit_codes(kind, texels, *low, *high, transparent);
    return transparent || fit.error == 0 ? fit.block : refit(kind, texels, fit).block;
}

uint64_t encode_explicit_alpha(const TexelBlock& texels) {
    uint64_t bits = 0;
    for (int i = 0; i < kBlockTexels; ++i) bits |= uint64_t((texels[i][3] + 8) / 17) << 4 * i;
    return bits;
}

uint64_t encode_ramp(const Ramp& ramp, const TexelBlock& texels) {
    std::array<int, kBlockTexels> levels;
    for (int i = 0; i < kBlockTexels; ++i) levels[i] = ramp.level(texels[i][ramp.channel]);
    const auto [low, high] = std::minmax_element(levels.begin(), levels.end());
    const auto palette = ramp_palette(ramp, ramp.byte(*high), ramp.byte(*low));
    uint64_t bits = ramp.byte(*high) | ramp.byte(*low) << 8;
    for (int i = 0; i < kBlockTexels; ++i) {
        const auto* nearest = std::min_element(palette.begin(), palette.end(), [&](int a, int b) {
            return std::abs(a - levels[i]) < std::abs(b - levels[i]);
        });
        bits |= uint64_t(nearest - palette.begin()) << (16 + 3 * i);
    }
    return bits;
}

}  // namespace

TexelBlock decode_s3tc(BlockFormat kind, const std::byte* block) {
    ColorBlock color;
    std::memcpy(&color, block + color_offset(kind), sizeof color);
    const auto palette = color_palette(kind, color);
    TexelBlock texels;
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
