// Colours as pictures hold them, and the curves between stored values and light.
#pragma once

#include <cstdint>
#include <string_view>

#include "rastrum/vector.h"

namespace rastrum {

// An sRGB pixel with straight alpha.
struct Rgba8 {
    uint8_t r = 0, g = 0, b = 0, a = 0;
    bool operator==(const Rgba8&) const = default;
};

// An sRGB colour with straight alpha, each part from 0 to 1.
struct Color {
    double r = 0, g = 0, b = 0, a = 1;

    // "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", "transparent", "orange", or one of the 16 basic CSS names.
    static Color parse(std::string_view text);
    static Color from_rgb(Vec3 rgb, double alpha = 1) { return {rgb.r, rgb.g, rgb.b, alpha}; }
    static Color from_rgba8(Rgba8 pixel) {
        return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0};
    }

    Vec3 rgb() const { return {r, g, b}; }
    Color with_alpha(double alpha) const { return {r, g, b, alpha}; }
    // Clamped and rounded. NaN throws.
    Rgba8 to_rgba8() const;
    bool operator==(const Color&) const = default;
};

inline constexpr Color kTransparent{0, 0, 0, 0}, kBlack{0, 0, 0}, kWhite{1, 1, 1};

// From `from` at 0 to `to` at 1, in stored values, as an SVG gradient goes.
inline Color mix(const Color& from, const Color& to, double t) {
    return Color::from_rgb(glm::mix(from.rgb(), to.rgb(), t), glm::mix(from.a, to.a, t));
}

// The curve between stored values and linear light. It is mirrored for negative values, and goes on above 1.
class Transfer {
public:
    static Transfer linear() { return gamma(1); }
    static Transfer srgb() { return Transfer(0); }
    // Light is the stored value to this power.
    static Transfer gamma(double exponent);

    double decode(double stored) const;
    double encode(double light) const;
    Vec3 decode(Vec3 stored) const { return {decode(stored.r), decode(stored.g), decode(stored.b)}; }
    Vec3 encode(Vec3 light) const { return {encode(light.r), encode(light.g), encode(light.b)}; }

private:
    explicit Transfer(double exponent) : exponent_(exponent) {}

    double exponent_;  // 0 for sRGB's curve of two parts
};

}  // namespace rastrum
