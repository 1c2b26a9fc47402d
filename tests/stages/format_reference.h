// The conversions of OpenGL 4.6 §2.3.4 and §2.3.5 in double precision, one bit at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/settings.h"

namespace rastrum::test {

using Color = std::array<double, 4>;

inline constexpr Format kPackedFloats{4, ChannelType::floating, {{{0, 11}, {11, 11}, {22, 10}, {}}}};
inline constexpr Format kSharedExponent{4, ChannelType::shared_exponent, {{{0, 9}, {9, 9}, {18, 9}, {}}}};

inline std::vector<Isa> runnable_isas() {
    std::vector<Isa> isas;
    for (int isa = 0; isa <= int(supported_isa()); ++isa) isas.push_back(Isa(isa));
    return isas;
}

inline std::string describe(const Format& format) {
    std::string text = std::to_string(format.bytes) + " bytes of type " + std::to_string(int(format.type));
    for (const Channel channel : format.channels)
        text += " " + std::to_string(channel.bits) + "@" + std::to_string(channel.offset);
    return text;
}

inline uint64_t read_bits(const std::byte* element, Channel channel) {
    uint64_t value = 0;
    for (int i = 0; i < channel.bits; ++i) {
        const int bit = channel.offset + i;
        value |= ((uint64_t(element[bit / 8]) >> (bit % 8)) & 1) << i;
    }
    return value;
}

inline double half_value(uint64_t half) {
    const int exponent = int(half >> 10) & 31;
    const auto mantissa = double(half & 1023);
    double magnitude = exponent == 0 ? std::ldexp(mantissa, -24) : std::ldexp(mantissa + 1024, exponent - 25);
    if (exponent == 31) magnitude = mantissa == 0 ? INFINITY : NAN;
    return half >> 15 ? -magnitude : magnitude;
}

inline double channel_value(ChannelType type, int bits, uint64_t field) {
    const double range = std::ldexp(1, bits), whole = double(field);
    const double with_sign = whole >= range / 2 ? whole - range : whole, unorm = whole / (range - 1);
    switch (type) {
        case ChannelType::unorm: return unorm;
        case ChannelType::srgb: return unorm <= 0.04045 ? unorm / 12.92 : std::pow((unorm + 0.055) / 1.055, 2.4);
        case ChannelType::snorm: return std::max(with_sign / std::max(range / 2 - 1, 1.0), -1.0);
        case ChannelType::legacy_snorm: return (2 * with_sign + 1) / (range - 1);
        case ChannelType::shared_exponent:
        case ChannelType::uscaled:
        case ChannelType::uint: return whole;
        case ChannelType::sscaled:
        case ChannelType::sint: return with_sign;
        default:
            if (bits <= 16) return half_value(bits == 16 ? field : field << (15 - bits));
            return bits == 32 ? std::bit_cast<float>(uint32_t(field)) : std::bit_cast<double>(field);
    }
}

inline ChannelType channel_type(const Format& format, int channel) {
    return format.type == ChannelType::srgb && channel == 3 ? ChannelType::unorm : format.type;
}

inline Color decode(const Format& format, const std::byte* element) {
    Color color{0, 0, 0, 1};
    for (int i = 0; i < 4; ++i)
        if (const Channel channel = format.channels[i]; channel.bits > 0)
            color[i] = channel_value(channel_type(format, i), channel.bits, read_bits(element, channel));
    for (int i = 0; i < 3 && format.type == ChannelType::shared_exponent; ++i)
        color[i] = std::ldexp(color[i], int(read_bits(element, {27, 5})) - 24);
    return color;
}

inline void randomize(std::span<std::byte> bytes, std::mt19937& random) {
    for (std::byte& byte : bytes) byte = std::byte(random());
}

// Channels in any order, with gaps, absent ones and ones that share bits.
inline Format random_format(std::mt19937& random) {
    Format format{0, ChannelType(random() % (int(ChannelType::floating) + 1))};
    const bool in_bytes = format.type == ChannelType::floating || random() % 2 == 0;
    int end = 0;
    for (Channel& channel : format.channels) {
        if (end > 0 && random() % 4 == 0) {
            channel = random() % 2 == 0 ? Channel{} : format.channels[0];
            continue;
        }
        const int narrowest = format.type == ChannelType::floating ? 16 : 8;
        const int bits = in_bytes ? narrowest << random() % 3 : int(random() % 32) + 1;
        channel = {uint8_t(in_bytes ? end : end + random() % 3), uint8_t(bits)};
        end = channel.offset + bits;
    }
    std::shuffle(format.channels.begin(), format.channels.end(), random);
    format.bytes = uint8_t((end + 7) / 8);
    return format;
}

}  // namespace rastrum::test
