// The one description of how values lie in memory. Images, client pixels and vertex attributes all use it, and
// stages/format_codec.h generates every conversion from it.
#pragma once

#include <array>
#include <cstdint>

namespace rastrum {

enum class ChannelType : uint8_t {
    unorm,         // 0 to 1
    snorm,         // -1 to 1 as c / (2^(bits-1) - 1)
    legacy_snorm,  // -1 to 1 as (2c + 1) / (2^bits - 1), the rule for vertices before OpenGL 4.2
    srgb,          // unorm, with red, green and blue on the sRGB curve
    uscaled,       // an integer read as a float
    sscaled,
    uint,  // an integer that stays one
    sint,
    floating,         // 16, 32 or 64 bits, or 10 or 11 with no sign
    shared_exponent,  // 9 bits, scaled by an exponent in the top 5 of the word
    fixed,            // signed, with 16 bits after the point
};

struct Channel {
    uint8_t offset = 0;  // In bits, from the least significant bit of the first byte.
    uint8_t bits = 0;    // 0 if absent: a colour then reads as 0, and alpha as 1.

    bool operator==(const Channel&) const = default;
};

struct Format {
    uint8_t bytes = 0;  // 0 means no format.
    ChannelType type = ChannelType::unorm;
    // Red, green, blue, alpha. Several may name the same bits, as in luminance; packing stores the first of them.
    std::array<Channel, 4> channels{};

    constexpr bool is_integer() const { return type == ChannelType::uint || type == ChannelType::sint; }
    constexpr int words() const { return (bytes + 3) / 4; }
    bool operator==(const Format&) const = default;
};

// `count` channels of `bits` each, in RGBA order with no gaps.
constexpr Format array_format(ChannelType type, int bits, int count) {
    Format format{uint8_t(bits / 8 * count), type};
    for (int i = 0; i < count; ++i) format.channels[i] = {uint8_t(i * bits), uint8_t(bits)};
    return format;
}

// The formats that images are stored in. Each takes 1, 2, 4, 8 or 16 bytes.
namespace formats {

inline constexpr Format kRgba8 = array_format(ChannelType::unorm, 8, 4);
inline constexpr Format kRgbx8{4, ChannelType::unorm, {{{0, 8}, {8, 8}, {16, 8}, {}}}};
inline constexpr Format kBgra8{4, ChannelType::unorm, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}};
inline constexpr Format kBgrx8{4, ChannelType::unorm, {{{16, 8}, {8, 8}, {0, 8}, {}}}};
inline constexpr Format kRgb565{2, ChannelType::unorm, {{{11, 5}, {5, 6}, {0, 5}, {}}}};
inline constexpr Format kRgba16 = array_format(ChannelType::unorm, 16, 4);
inline constexpr Format kRgba32f = array_format(ChannelType::floating, 32, 4);

// Depth is always one word, and stencil an image of its own, so that each is cleared and stored alone.
inline constexpr Format kDepth16{4, ChannelType::unorm, {{{0, 16}}}};
inline constexpr Format kDepth24{4, ChannelType::unorm, {{{0, 24}}}};
inline constexpr Format kDepth32f = array_format(ChannelType::floating, 32, 1);
inline constexpr Format kStencil8 = array_format(ChannelType::uint, 8, 1);

}  // namespace formats
}  // namespace rastrum
