#include "gl/image/format/etc.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace rastrum::gl {
namespace {

using EtcColor = std::array<int, 3>;
using EtcPalette = std::array<TexelBytes, 4>;

// Eight bytes, the first of them the most significant. Their texels run column by column.
class EtcBits {
public:
    explicit EtcBits(const std::byte* bytes) {
        for (int i = 0; i < 8; ++i) bits_ = bits_ << 8 | uint64_t(bytes[i]);
    }

    int field(int high, int low) const { return int(bits_ >> low & ((1U << (high - low + 1)) - 1)); }
    int bit(int index) const { return field(index, index); }

    int color_code(int texel) const { return bit(16 + position(texel)) << 1 | bit(position(texel)); }
    int channel_code(int texel) const { return field(47 - 3 * position(texel), 45 - 3 * position(texel)); }

private:
    static int position(int texel) { return texel % kBlockSize * kBlockSize + texel / kBlockSize; }

    uint64_t bits_ = 0;
};

int widen_to_byte(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

EtcColor widen_color(EtcColor color, int bits) {
    for (int& channel : color) channel = widen_to_byte(channel, bits);
    return color;
}

uint8_t clamp_to_byte(int value) { return uint8_t(std::clamp(value, 0, 255)); }

TexelBytes brightened(const EtcColor& color, int by) {
    return {clamp_to_byte(color[0] + by), clamp_to_byte(color[1] + by), clamp_to_byte(color[2] + by), 255};
}

// Each half of the block has a palette. In a block that is not opaque, code 2 is transparent.
TexelBlock paint_halves(const EtcBits& bits, std::array<EtcPalette, 2> palettes, bool opaque) {
    if (!opaque) palettes[0][2] = palettes[1][2] = {};
    const bool flipped = bits.bit(32) != 0;
    TexelBlock texels;
    for (int i = 0; i < kBlockTexels; ++i)
        texels[i] = palettes[(flipped ? i / kBlockSize : i % kBlockSize) / 2][bits.color_code(i)];
    return texels;
}

// The individual and differential modes.
TexelBlock decode_halves(const EtcBits& bits, const EtcColor& first, const EtcColor& second, bool opaque) {
    constexpr std::array kSmall{2, 5, 9, 13, 18, 24, 33, 47}, kLarge{8, 17, 29, 42, 60, 80, 106, 183};
    const auto palette = [&](const EtcColor& base, int table) {
        const int small = opaque ? kSmall[table] : 0, large = kLarge[table];
        return EtcPalette{brightened(base, small), brightened(base, large), brightened(base, -small),
                          brightened(base, -large)};
    };
    return paint_halves(bits, {palette(first, bits.field(39, 37)), palette(second, bits.field(36, 34))}, opaque);
}

constexpr std::array kPaintDistances{3, 6, 11, 16, 23, 32, 41, 64};

TexelBlock decode_t_mode(const EtcBits& bits, bool opaque) {
    const EtcColor a =
        widen_color({bits.field(60, 59) << 2 | bits.field(57, 56), bits.field(55, 52), bits.field(51, 48)}, 4);
    const EtcColor b = widen_color({bits.field(47, 44), bits.field(43, 40), bits.field(39, 36)}, 4);
    const int distance = kPaintDistances[bits.field(35, 34) << 1 | bits.bit(32)];
    const EtcPalette palette{brightened(a, 0), brightened(b, distance), brightened(b, 0), brightened(b, -distance)};
    return paint_halves(bits, {palette, palette}, opaque);
}

TexelBlock decode_h_mode(const EtcBits& bits, bool opaque) {
    const EtcColor a = widen_color(
        {bits.field(62, 59), bits.field(58, 56) << 1 | bits.bit(52), bits.bit(51) << 3 | bits.field(49, 47)}, 4);
    const EtcColor b = widen_color({bits.field(46, 43), bits.field(42, 39), bits.field(38, 35)}, 4);
    const int distance = kPaintDistances[bits.bit(34) << 2 | bits.bit(32) << 1 | int(a >= b)];
    const EtcPalette palette{brightened(a, distance), brightened(a, -distance), brightened(b, distance),
                             brightened(b, -distance)};
    return paint_halves(bits, {palette, palette}, opaque);
}

TexelBlock decode_planar_mode(const EtcBits& bits) {
    const auto color = [](int red, int green, int blue) {
        return EtcColor{widen_to_byte(red, 6), widen_to_byte(green, 7), widen_to_byte(blue, 6)};
    };
    const EtcColor origin = color(bits.field(62, 57), bits.bit(56) << 6 | bits.field(54, 49),
                                  bits.bit(48) << 5 | bits.field(44, 43) << 3 | bits.field(41, 39));
    const EtcColor across = color(bits.field(38, 34) << 1 | bits.bit(32), bits.field(31, 25), bits.field(24, 19));
    const EtcColor down = color(bits.field(18, 13), bits.field(12, 6), bits.field(5, 0));
    TexelBlock texels;
    for (int i = 0; i < kBlockTexels; ++i) {
        const int x = i % kBlockSize, y = i / kBlockSize;
        EtcColor mixed;
        for (int c = 0; c < 3; ++c) mixed[c] = (x * across[c] + y * down[c] + (4 - x - y) * origin[c] + 2) >> 2;
        texels[i] = brightened(mixed, 0);
    }
    return texels;
}

// A differential colour that overflows selects one of the modes that ETC2 adds.
TexelBlock decode_etc_colors(const EtcBits& bits, bool punchthrough) {
    const bool flag = bits.bit(33) != 0, opaque = flag || !punchthrough;
    if (!flag && !punchthrough) {
        return decode_halves(bits, widen_color({bits.field(63, 60), bits.field(55, 52), bits.field(47, 44)}, 4),
                             widen_color({bits.field(59, 56), bits.field(51, 48), bits.field(43, 40)}, 4), true);
    }
    EtcColor first, second;
    for (int c = 0; c < 3; ++c) {
        first[c] = bits.field(63 - 8 * c, 59 - 8 * c);
        second[c] = first[c] + (bits.field(58 - 8 * c, 56 - 8 * c) ^ 4) - 4;
    }
    const auto overflows = [&](int c) { return second[c] < 0 || second[c] > 31; };
    if (overflows(0)) return decode_t_mode(bits, opaque);
    if (overflows(1)) return decode_h_mode(bits, opaque);
    if (overflows(2)) return decode_planar_mode(bits);
    return decode_halves(bits, widen_color(first, 5), widen_color(second, 5), opaque);
}

// Codes 0 to 3 give minus one of a table's steps, and codes 4 to 7 one less than the step.
int eac_modifier(const EtcBits& bits, int texel) {
    static constexpr std::array<std::array<uint8_t, 4>, 16> kSteps{{{3, 6, 9, 15},
                                                                    {3, 7, 10, 13},
                                                                    {2, 5, 8, 13},
                                                                    {2, 4, 6, 13},
                                                                    {3, 6, 8, 12},
                                                                    {3, 7, 9, 11},
                                                                    {4, 7, 8, 11},
                                                                    {3, 5, 8, 11},
                                                                    {2, 6, 8, 10},
                                                                    {2, 5, 8, 10},
                                                                    {2, 4, 8, 10},
                                                                    {2, 5, 7, 10},
                                                                    {3, 4, 7, 10},
                                                                    {1, 2, 3, 10},
                                                                    {4, 6, 8, 9},
                                                                    {3, 5, 7, 9}}};
    const int code = bits.channel_code(texel), step = kSteps[bits.field(51, 48)][code % 4];
    return code < 4 ? -step : step - 1;
}

// Eleven bits, widened to sixteen.
uint16_t eac_value(const EtcBits& bits, int texel, bool is_signed) {
    const int base = bits.field(63, 56), change = eac_modifier(bits, texel) * std::max(8 * bits.field(55, 52), 1);
    if (!is_signed) {
        const int value = std::clamp(8 * base + 4 + change, 0, 2047);
        return uint16_t(value << 5 | value >> 6);
    }
    const int value = std::clamp(8 * std::max((base ^ 128) - 128, -127) + change, -1023, 1023);
    const int magnitude = std::abs(value) << 5 | std::abs(value) >> 5;
    return uint16_t(value < 0 ? -magnitude : magnitude);
}

}  // namespace

TexelBlock decode_etc(BlockFormat kind, const std::byte* block) {
    if (kind != BlockFormat::etc_rgba) return decode_etc_colors(EtcBits(block), kind == BlockFormat::etc_punchthrough);
    const EtcBits alpha(block);
    TexelBlock texels = decode_etc_colors(EtcBits(block + 8), false);
    for (int i = 0; i < kBlockTexels; ++i)
        texels[i][3] = clamp_to_byte(alpha.field(63, 56) + eac_modifier(alpha, i) * alpha.field(55, 52));
    return texels;
}

TexelBlock decode_eac(BlockFormat kind, const std::byte* block) {
    const bool is_signed = kind == BlockFormat::eac_signed_red || kind == BlockFormat::eac_signed_rg;
    TexelBlock texels{};
    for (size_t channel = 0; channel < (kind >= BlockFormat::eac_rg ? 2U : 1U); ++channel) {
        const EtcBits bits(block + 8 * channel);
        for (int i = 0; i < kBlockTexels; ++i) {
            const uint16_t value = eac_value(bits, i, is_signed);
            std::memcpy(&texels[i][channel * sizeof value], &value, sizeof value);
        }
    }
    return texels;
}

}  // namespace rastrum::gl
