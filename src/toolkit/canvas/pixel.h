// The canvas's pixels: r, g, b and a from the low byte up, with the colour premultiplied by alpha.
#pragma once

#include <algorithm>

#include "rastrum/color.h"

namespace rastrum::detail {

constexpr uint32_t multiply_bytes(uint32_t a, uint32_t b) { return (a * b + 127) / 255; }

constexpr uint32_t premultiplied(Rgba8 color) {
    return multiply_bytes(color.r, color.a) | multiply_bytes(color.g, color.a) << 8 |
           multiply_bytes(color.b, color.a) << 16 | uint32_t{color.a} << 24;
}

constexpr Rgba8 straight(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) {
        const uint32_t value = pixel >> shift & 255;
        return uint8_t(alpha == 255 || alpha == 0 ? value : std::min((value * 255 + alpha / 2) / alpha, 255U));
    };
    return {channel(0), channel(8), channel(16), uint8_t(alpha)};
}

}  // namespace rastrum::detail
