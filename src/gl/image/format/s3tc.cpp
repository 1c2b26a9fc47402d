// The encoder takes a block's extremes along its principal axis, then refits them once by least squares.
#include "gl/image/format/s3tc.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <span>

#include "base/memory.h"
#include "gl/image/strips.h"

namespace rastrum::gl {
namespace {

constexpr int kBlockTexels = kS3tcBlockSize * kS3tcBlockSize;

using Rgba8 = std::array<uint8_t, 4>;
using TexelBlock = std::array<Rgba8, kBlockTexels>;
using Rgb = std::array<int64_t, 3>;

struct ColorBlock {
    uint16_t first, second;
    uint32_t codes;
};

constexpr bool has_alpha_block(S3tc kind) { return kind == S3tc::dxt3 || kind == S3tc::dxt5; }
constexpr size_t block_bytes(S3tc kind) { return has_alpha_block(kind) ? 16 : 8; }

// ---- Decoding

Rgba8 expand_565(int color) {
    const int red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    return {uint8_t(red << 3 | red >> 2), uint8_t(green << 2 | green >> 4), uint8_t(blue << 3 | blue >> 2), 255};
}

uint8_t weighted_mean(int a, int a_weight, int b, int b_weight) {
    const int total = a_weight + b_weight;
    return uint8_t((a * a_weight + b * b_weight + total / 2) / total);
}

bool has_four_colors(S3tc kind, const ColorBlock& block) { return block.first > block.second || has_alpha_block(kind); }

std::array<Rgba8, 4> color_palette(S3tc kind, const ColorBlock& block) {
    const Rgba8 a = expand_565(block.first), b = expand_565(block.second);
    const bool four = has_four_colors(kind, block);
    std::array<Rgba8, 4> palette{a, b};
    for (int c = 0; c < 4; ++c) {
        palette[2][c] = four ? weighted_mean(a[c], 2, b[c], 1) : weighted_mean(a[c], 1, b[c], 1);
        palette[3][c] = four ? weighted_mean(a[c], 1, b[c], 2) : 0;
    }
    return palette;
}

std::array<uint8_t, 8> alpha_palette(uint8_t a, uint8_t b) {
    std::array<uint8_t, 8> palette{a, b, 0, 0, 0, 0, 0, 255};
    const int steps = a > b ? 7 : 5;
    for (int i = 1; i < steps; ++i) palette[i + 1] = weighted_mean(a, steps - i, b, i);
    return palette;
}

void decode_alpha(S3tc kind, uint64_t bits, TexelBlock& texels) {
    const auto palette = alpha_palette(uint8_t(bits), uint8_t(bits >> 8));
    for (int i = 0; i < kBlockTexels; ++i)
        texels[i][3] = kind == S3tc::dxt3 ? uint8_t((bits >> 4 * i & 15) * 17) : palette[bits >> (16 + 3 * i) & 7];
}

TexelBlock decode_block(S3tc kind, const std::byte* block) {
    ColorBlock color;
    std::memcpy(&color, block + block_bytes(kind) - sizeof color, sizeof color);
    const auto palette = color_palette(kind, color);
    TexelBlock texels;
    for (int i = 0; i < kBlockTexels; ++i) texels[i] = palette[color.codes >> 2 * i & 3];
    if (has_alpha_block(kind)) {
        uint64_t alpha;
        std::memcpy(&alpha, block, sizeof alpha);
        decode_alpha(kind, alpha, texels);
    }
    return texels;
}

// ---- Encoding

bool is_transparent(S3tc kind, const Rgba8& texel) { return kind == S3tc::dxt1_rgba && texel[3] < 128; }

uint16_t nearest_565(const Rgb& color) {
    const auto level = [&](int c, int top) { return (std::clamp<int64_t>(color[c], 0, 255) * top + 127) / 255; };
    return uint16_t(level(0, 31) << 11 | level(1, 63) << 5 | level(2, 31));
}

Rgb rgb_of(const Rgba8& texel) { return {texel[0], texel[1], texel[2]}; }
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
ColorFit fit_codes(S3tc kind, const TexelBlock& texels, const Rgb& one_end, const Rgb& other_end, bool transparent) {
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
ColorFit refit(S3tc kind, const TexelBlock& texels, const ColorFit& fit) {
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

ColorBlock encode_color(S3tc kind, const TexelBlock& texels) {
    std::array<Rgb, kBlockTexels> storage;
    size_t count = 0;
    for (const Rgba8& texel : texels)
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

uint64_t encode_interpolated_alpha(const TexelBlock& texels) {
    const auto [low, high] =
        std::minmax_element(texels.begin(), texels.end(), [](const Rgba8& a, const Rgba8& b) { return a[3] < b[3]; });
    const auto palette = alpha_palette((*high)[3], (*low)[3]);
    uint64_t bits = palette[0] | palette[1] << 8;
    for (int i = 0; i < kBlockTexels; ++i) {
        const auto* nearest = std::min_element(palette.begin(), palette.end(), [&](int a, int b) {
            return std::abs(a - texels[i][3]) < std::abs(b - texels[i][3]);
        });
        bits |= uint64_t(nearest - palette.begin()) << (16 + 3 * i);
    }
    return bits;
}

void encode_block(S3tc kind, const TexelBlock& texels, std::byte* block) {
    const ColorBlock color = encode_color(kind, texels);
    std::memcpy(block + block_bytes(kind) - sizeof color, &color, sizeof color);
    if (!has_alpha_block(kind)) return;
    const uint64_t alpha = kind == S3tc::dxt3 ? encode_explicit_alpha(texels) : encode_interpolated_alpha(texels);
    std::memcpy(block, &alpha, sizeof alpha);
}

// Gives each block with the texels of the image that it covers.
template <class Visit>
void for_each_block(S3tc kind, const BlockRows& blocks, int width, int height, Visit visit) {
    for_each_strip(width * kS3tcBlockSize, divide_up(height, kS3tcBlockSize), [&](int first_row, int rows) {
        for (int row = first_row; row < first_row + rows; ++row) {
            std::byte* block = blocks.data + row * blocks.pitch;
            const int y = row * kS3tcBlockSize;
            for (int x = 0; x < width; x += kS3tcBlockSize, block += block_bytes(kind))
                visit(block, Rect{x, y, std::min(x + kS3tcBlockSize, width), std::min(y + kS3tcBlockSize, height)});
        }
    });
}

}  // namespace

size_t s3tc_row_bytes(S3tc kind, int width) { return divide_up<size_t>(width, kS3tcBlockSize) * block_bytes(kind); }

size_t s3tc_image_bytes(S3tc kind, int width, int height) {
    return s3tc_row_bytes(kind, width) * divide_up<size_t>(height, kS3tcBlockSize);
}

void decode_s3tc(S3tc kind, const BlockRows& blocks, const engine::PixelRows& texels, int width, int height) {
    for_each_block(kind, blocks, width, height, [&](const std::byte* block, const Rect& area) {
        const TexelBlock decoded = decode_block(kind, block);
        for (int y = 0; y < area.height(); ++y)
            std::memcpy(texels.at(area.x0, area.y0 + y), &decoded[y * kS3tcBlockSize], area.width() * sizeof(Rgba8));
    });
}

void encode_s3tc(S3tc kind, const engine::PixelRows& texels, const BlockRows& blocks, int width, int height) {
    for_each_block(kind, blocks, width, height, [&](std::byte* block, const Rect& area) {
        TexelBlock gathered;
        for (int i = 0; i < kBlockTexels; ++i) {
            const int x = i % kS3tcBlockSize % area.width(), y = i / kS3tcBlockSize % area.height();
            std::memcpy(&gathered[i], texels.at(area.x0 + x, area.y0 + y), sizeof(Rgba8));
        }
        encode_block(kind, gathered, block);
    });
}

}  // namespace rastrum::gl
