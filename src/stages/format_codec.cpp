// The conversions of OpenGL 4.6 §2.3.4 and §2.3.5, and the sRGB curve of §8.24 and §17.3.7.
#include "stages/format_codec.h"

#include <algorithm>
#include <limits>

#include "ir/polynomial.h"

namespace rastrum::stages {
namespace {

using ir::as;
using ir::F32;
using ir::I32;
using ir::U32;

constexpr int kAlpha = 3;
constexpr int kFloatPrecision = 24;
constexpr uint32_t kSignBit = 0x80000000;
constexpr int kDoubleBias = 1023, kFloatBias = 127;
constexpr uint32_t kSharedShift = 27;
constexpr int kSharedBias = 15 + 9;  // With the bits of the significand.

constexpr uint32_t low_bits(int count) { return uint32_t((uint64_t{1} << count) - 1); }

template <class T>
T shifted_left(T value, int count) {
    return count == 0 ? value : value << T(count);
}

template <class T>
T shifted_right(T value, int count) {
    return count == 0 ? value : value >> T(count);
}

// A word that holds a channel from bit `shift` up, among other bits.
struct Window {
    U32 word;
    int shift;
};

Window window_on(Channel channel, std::span<const U32> words) {
    const int index = channel.offset / 32, shift = channel.offset % 32;
    if (shift + channel.bits <= 32) return {words[index], shift};
    return {shifted_right(words[index], shift) | shifted_left(words[index + 1], 32 - shift), 0};
}

U32 unsigned_field(Channel channel, std::span<const U32> words) {
    const auto [word, shift] = window_on(channel, words);
    if (shift + channel.bits == 32) return shifted_right(word, shift);
    if (shift > 0 && shift % 8 == 0 && channel.bits == 8) return ir::shuffle_bytes(word, {shift / 8, -1, -1, -1});
    return shifted_right(word, shift) & low_bits(channel.bits);
}

I32 signed_field(Channel channel, std::span<const U32> words) {
    const auto [word, shift] = window_on(channel, words);
    return shifted_right(shifted_left(as<I32>(word), 32 - shift - channel.bits), 32 - channel.bits);
}

F32 unsigned_field_as_float(Channel channel, std::span<const U32> words) {
    const U32 field = unsigned_field(channel, words);
    return channel.bits < 32 ? ir::to_float(as<I32>(field)) : ir::to_float(field);
}

// Multiplies by the reciprocal where that still gives exactly 1 at the top and lets every value round back.
F32 divide_by_largest(F32 value, int bits) {
    const auto largest = float(std::max(low_bits(bits), 1U));
    const float reciprocal = 1 / largest;
    const bool is_exact_enough = largest * reciprocal == 1 && (bits <= 16 || bits > kFloatPrecision);
    return is_exact_enough ? value * reciprocal : value / largest;
}

// The powers are minimax fits, for relative error, to a power of a root. They are written around 1, so that white
// stays exact.
F32 srgb_to_linear(F32 x) {
    constexpr std::array kPowerFourFifths{1.0F,          0.800053656F, -0.0783531815F, 0.0491339862F,
                                          0.0659067482F, 0.221851468F, 0.262449324F,   0.151210338F};
    const F32 base = ir::fma(x - 1.0F, 1 / 1.055F, 1.0F);
    return ir::select(x <= 0.04045F, x * (1 / 12.92F),
                      ir::polynomial(ir::sqrt(base) - 1.0F, kPowerFourFifths) * (base * base));
}

F32 linear_to_srgb(F32 x) {
    constexpr std::array kPowerFiveThirds{1.66657817F,   0.553322554F,  -0.0811838061F, -0.0598574467F,
                                          -0.183218509F, -0.186536849F, -0.0922444761F};
    const F32 root = ir::sqrt(ir::sqrt(x)) - 1.0F;
    return ir::select(x < 0.0031308F, x * 12.92F, ir::fma(ir::polynomial(root, kPowerFiveThirds), root * 1.055F, 1.0F));
}

F32 power_of_two(I32 exponent) { return as<F32>((exponent + kFloatBias) << 23); }

// The top 31 bits of the significand, the last of them sticky, round as the whole would.
F32 double_to_float(U32 low, U32 high) {
    constexpr uint32_t kLeadingOne = 1U << 30;
    const I32 exponent = as<I32>((high >> 20U) & 0x7ffU);
    const U32 sticky = ir::min(low & low_bits(22), U32(1U));
    const U32 significand = ((high & low_bits(20)) << 10U) | (low >> 22U) | sticky | kLeadingOne;
    const I32 scale = ir::clamp(exponent - (kDoubleBias + 30), I32(-252), I32(254));
    const F32 rounded = ir::select(exponent == 0, F32(0.0F), ir::to_float(as<I32>(significand)));
    const F32 magnitude = rounded * power_of_two(scale >> 1) * power_of_two(scale - (scale >> 1));
    const ir::Bool is_nan = (exponent == 0x7ff) & (significand != kLeadingOne);
    return ir::select(is_nan, F32(std::numeric_limits<float>::quiet_NaN()),
                      as<F32>(as<U32>(magnitude) | (high & kSignBit)));
}

std::array<U32, 2> float_to_double(F32 x) {
    constexpr uint32_t kRebias = kDoubleBias - kFloatBias;
    const F32 magnitude = ir::abs(x);
    const ir::Bool is_denormal = magnitude < std::numeric_limits<float>::min();
    const U32 bits = as<U32>(ir::select(is_denormal, magnitude * 0x1p32F, magnitude));
    U32 rebias = ir::select(is_denormal, U32(kRebias - 32), U32(kRebias));
    rebias = ir::select(bits >= 0x7f800000U, U32(2 * kRebias), rebias);
    const U32 high = ir::select(bits == 0U, bits, (bits >> 3U) + (rebias << 20U));
    return {bits << 29U, high | (as<U32>(x) & kSignBit)};
}

std::array<Channel, 2> words_of_double(Channel channel) {
    return {{{channel.offset, 32}, {uint8_t(channel.offset + 32), 32}}};
}

F32 unpack_floating(Channel channel, std::span<const U32> words) {
    // The short ones are halves without a sign and the last bits.
    if (channel.bits <= 16)
        return ir::half_to_float(shifted_left(unsigned_field(channel, words), std::max(15 - channel.bits, 0)));
    if (channel.bits == 32) return as<F32>(unsigned_field(channel, words));
    const auto [low, high] = words_of_double(channel);
    return double_to_float(unsigned_field(low, words), unsigned_field(high, words));
}

F32 unpack_channel(ChannelType type, Channel channel, std::span<const U32> words) {
    switch (type) {
        case ChannelType::unorm: return divide_by_largest(unsigned_field_as_float(channel, words), channel.bits);
        case ChannelType::srgb: return srgb_to_linear(unpack_channel(ChannelType::unorm, channel, words));
        case ChannelType::snorm:
            return ir::max(divide_by_largest(ir::to_float(signed_field(channel, words)), channel.bits - 1), -1.0F);
        case ChannelType::legacy_snorm:
            return divide_by_largest(ir::fma(ir::to_float(signed_field(channel, words)), 2.0F, 1.0F), channel.bits);
        case ChannelType::uscaled: return unsigned_field_as_float(channel, words);
        case ChannelType::sscaled: return ir::to_float(signed_field(channel, words));
        case ChannelType::fixed: return ir::to_float(signed_field(channel, words)) * 0x1p-16F;
        case ChannelType::uint: return as<F32>(unsigned_field(channel, words));
        case ChannelType::sint: return as<F32>(signed_field(channel, words));
        case ChannelType::shared_exponent:
            return unsigned_field_as_float(channel, words) *
                   power_of_two(as<I32>(words[0] >> kSharedShift) - kSharedBias);
        default: return unpack_floating(channel, words);
    }
}

// A channel's value from bit 0 up. Bits from `clean_bits` up may hold anything.
struct Encoded {
    U32 value;
    int clean_bits = 32;
};

Encoded round_unsigned(F32 x, int bits) {
    if (bits <= kFloatPrecision) return {as<U32>(ir::round_to_int(ir::clamp(x, 0.0F, float(low_bits(bits)))))};
    return {ir::min(ir::truncate_to_uint(ir::round_even(x)), U32(low_bits(bits)))};
}

Encoded round_signed(F32 x, int bits) {
    const auto largest = int32_t(low_bits(bits - 1));
    const I32 rounded = ir::round_to_int(ir::max(ir::select(x == x, x, 0.0F), float(-largest - 1)));
    return {as<U32>(ir::select(x >= float(largest), I32(largest), rounded)), bits};
}

// Adding 2^23 leaves the nearest integer in a float's low bits.
Encoded encode_unorm(F32 x, int bits) {
    const auto largest = float(low_bits(bits));
    if (bits >= kFloatPrecision) return round_unsigned(x * largest, bits);
    return {as<U32>(ir::fma(ir::saturate(x), largest, 0x1p23F)), kFloatPrecision};
}

// OpenGL 4.6 §2.3.4.3: negative numbers give 0, and finite ones never round up to infinity.
U32 float_to_unsigned_small(F32 x, int bits) {
    const uint32_t dropped = 15 - bits, infinity = 0x7c00U >> dropped;
    const U32 finite =
        ir::min((ir::float_to_half(ir::max(x, 0.0F)) + (1U << (dropped - 1))) >> dropped, U32(infinity - 1));
    return ir::select(x != x, U32(infinity + 1),
                      ir::select(x == std::numeric_limits<float>::infinity(), U32(infinity), finite));
}

// OpenGL 4.6 §8.5.2.
U32 encode_shared_exponent(const Format& format, ir::Vec4 channels) {
    constexpr float kLargest = 511.0F / 512 * 65536;
    for (F32& channel : channels) channel = ir::clamp(channel, 0.0F, kLargest);
    const F32 largest = ir::max(ir::max(channels[0], channels[1]), channels[2]);
    const auto significand = [](F32 x, I32 exponent) {
        return ir::truncate_to_int(ir::fma(x, power_of_two(kSharedBias - exponent), 0.5F));
    };
    I32 exponent = ir::max((as<I32>(largest) >> 23) - (kFloatBias - 16), I32(0));
    exponent = exponent + (significand(largest, exponent) >> 9);
    U32 word = as<U32>(exponent) << kSharedShift;
    for (int i = 0; i < 3; ++i)
        word = word | shifted_left(as<U32>(significand(channels[i], exponent)), format.channels[i].offset);
    return word;
}

Encoded encode(ChannelType type, int bits, F32 x) {
    const auto largest_signed = int32_t(low_bits(bits - 1));
    switch (type) {
        case ChannelType::unorm: return encode_unorm(x, bits);
        case ChannelType::srgb: return encode_unorm(linear_to_srgb(ir::saturate(x)), bits);
        case ChannelType::snorm: return round_signed(ir::max(-1.0F, x) * float(std::max(largest_signed, 1)), bits);
        case ChannelType::legacy_snorm: return round_signed(ir::fma(x, float(low_bits(bits)) / 2, -0.5F), bits);
        case ChannelType::uscaled: return round_unsigned(x, bits);
        case ChannelType::sscaled: return round_signed(x, bits);
        case ChannelType::fixed: return round_signed(x * 0x1p16F, bits);
        case ChannelType::uint: return {ir::min(as<U32>(x), U32(low_bits(bits)))};
        case ChannelType::sint: return {as<U32>(ir::clamp(as<I32>(x), -largest_signed - 1, largest_signed)), bits};
        default: return {bits < 16 ? float_to_unsigned_small(x, bits) : bits == 16 ? ir::float_to_half(x) : as<U32>(x)};
    }
}

// Collects fields into the words of one element.
class Packer {
public:
    void add(Channel channel, Encoded field) {
        const int index = channel.offset / 32, shift = channel.offset % 32;
        const bool straddles = shift + channel.bits > 32;
        const bool needs_mask = straddles || shift + field.clean_bits < 32;
        const U32 value = needs_mask ? field.value & low_bits(channel.bits) : field.value;
        merge(index, shifted_left(value, shift));
        if (straddles) merge(index + 1, shifted_right(value, 32 - shift));
    }

    U32 word(int index) const { return is_used(index) ? words_[index] : U32(0U); }

private:
    bool is_used(int index) const { return words_[index].id != ir::ValueId::none; }
    void merge(int index, U32 bits) { words_[index] = is_used(index) ? words_[index] | bits : bits; }

    std::array<U32, 8> words_;
};

ChannelType type_of_channel(const Format& format, int channel) {
    return format.type == ChannelType::srgb && channel == kAlpha ? ChannelType::unorm : format.type;
}

}  // namespace

bool is_stored(const Format& format, int channel) {
    const auto* self = &format.channels[channel];
    return self->bits > 0 && std::find(format.channels.data(), self, *self) == self;
}

F32 emit_absent_channel(const Format& format, int channel) {
    if (channel != kAlpha) return 0.0F;
    return format.is_integer() ? as<F32>(U32(1U)) : F32(1.0F);
}

ir::Vec4 emit_unpack(const Format& format, std::span<const U32> words) {
    ir::Vec4 result;
    for (int i = 0; i < 4; ++i) {
        const Channel channel = format.channels[i];
        result[i] = channel.bits == 0 ? emit_absent_channel(format, i)
                                      : unpack_channel(type_of_channel(format, i), channel, words);
    }
    return result;
}

ir::Vec4 emit_fetch(const Format& format, ir::Ptr base, U32 offset) {
    std::array<U32, 8> words;
    for (int first = 0; first < format.words(); first += 4) {
        const int count = std::min(4, format.words() - first);
        std::copy_n(ir::gather(base + first * sizeof(uint32_t), offset, count).begin(), count, &words[first]);
    }
    return emit_unpack(format, words);
}

ir::Words emit_pack(const Format& format, const ir::Vec4& channels, int first_word) {
    if (format.type == ChannelType::shared_exponent) return {encode_shared_exponent(format, channels), 0U, 0U, 0U};
    Packer packer;
    for (int i = 0; i < 4; ++i) {
        if (!is_stored(format, i)) continue;
        const Channel channel = format.channels[i];
        if (channel.bits == 64) {
            const std::array<U32, 2> halves = float_to_double(channels[i]);
            for (int half = 0; half < 2; ++half) packer.add(words_of_double(channel)[half], {halves[half]});
        } else {
            packer.add(channel, encode(type_of_channel(format, i), channel.bits, channels[i]));
        }
    }
    ir::Words words;
    for (int i = 0; i < 4; ++i) words[i] = packer.word(first_word + i);
    return words;
}

}  // namespace rastrum::stages
