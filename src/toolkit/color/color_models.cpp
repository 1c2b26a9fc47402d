// HSV and HLS: Smith, "Color gamut transform pairs", 1978, and Joblove and Greenberg, "Color spaces for computer
// graphics", 1978. Both are a hue and the least and greatest channel, under different names. Luma weights are those of
// ITU-R BT.601, BT.709 and BT.2020.
#include "rastrum/color_models.h"

#include <algorithm>

#include "toolkit/support/check.h"

namespace rastrum {
namespace {

Vec3 channels_of(const Color& color) {
    detail::check_finite(color.rgb(), "a colour's channel");
    return color.rgb();
}

Color from_channels(Vec3 rgb) { return Color::from_rgb(channels_of(Color::from_rgb(rgb))); }

struct Hexcone {
    double hue = 0, least = 0, greatest = 0;

    static Hexcone of(const Color& color) {
        const Vec3 rgb = channels_of(color);
        const int top = rgb.r >= rgb.g && rgb.r >= rgb.b ? 0 : rgb.g >= rgb.b ? 1 : 2;
        const double low = std::min({rgb.r, rgb.g, rgb.b}), chroma = rgb[top] - low;
        const double sixths = chroma == 0 ? 0 : 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
        return {std::fmod(60 * sixths + 360, 360), low, rgb[top]};
    }

    // A channel is greatest within 60 degrees of its own hue, and least beyond 120.
    Color color() const {
        detail::check_finite(hue, "the hue");
        Vec3 rgb;
        for (int i = 0; i < 3; ++i) {
            const double away = std::abs(std::remainder(hue - 120 * i, 360));
            rgb[i] = glm::mix(greatest, least, std::clamp(away / 60 - 1, 0.0, 1.0));
        }
        return from_channels(rgb);
    }
};

// The most chroma that a colour of this lightness can have.
double chroma_limit(double lightness) { return 1 - std::abs(2 * lightness - 1); }

Vec3 luma_weights(YuvMatrix matrix) {
    const Vec2 red_blue = matrix == YuvMatrix::bt601   ? Vec2(0.299, 0.114)
                          : matrix == YuvMatrix::bt709 ? Vec2(0.2126, 0.0722)
                                                       : Vec2(0.2627, 0.0593);
    return {red_blue[0], 1 - red_blue[0] - red_blue[1], red_blue[1]};
}

}  // namespace

Hsv to_hsv(const Color& color) {
    const auto [hue, least, greatest] = Hexcone::of(color);
    return {hue, greatest == 0 ? 0 : (greatest - least) / greatest, greatest};
}

Color to_color(const Hsv& color) {
    return Hexcone{color.hue, color.value * (1 - color.saturation), color.value}.color();
}

Hls to_hls(const Color& color) {
    const auto [hue, least, greatest] = Hexcone::of(color);
    const double lightness = (least + greatest) / 2, limit = chroma_limit(lightness);
    return {hue, lightness, limit == 0 ? 0 : (greatest - least) / limit};
}

Color to_color(const Hls& color) {
    const double half = color.saturation * chroma_limit(color.lightness) / 2;
    return Hexcone{color.hue, color.lightness - half, color.lightness + half}.color();
}

Yuv to_yuv(const Color& color, YuvMatrix matrix) {
    const Vec3 weights = luma_weights(matrix);
    const double luma = glm::dot(weights, channels_of(color));
    return {luma, (color.b - luma) / (2 * (1 - weights.b)), (color.r - luma) / (2 * (1 - weights.r))};
}

Color to_color(const Yuv& color, YuvMatrix matrix) {
    const Vec3 weights = luma_weights(matrix);
    const double red = color.y + 2 * (1 - weights.r) * color.v, blue = color.y + 2 * (1 - weights.b) * color.u;
    return from_channels({red, (color.y - weights.r * red - weights.b * blue) / weights.g, blue});
}

Cmy to_cmy(const Color& color) {
    const Vec3 ink = 1.0 - channels_of(color);
    return {ink[0], ink[1], ink[2]};
}

Color to_color(const Cmy& color) { return from_channels(1.0 - Vec3(color.c, color.m, color.y)); }

// Inks are filters, so what black lets through multiplies what the others do.
Cmyk to_cmyk(const Color& color, double black) {
    detail::check_range(black, 0, 1, "the share of black");
    const Cmy ink = to_cmy(color);
    const double k = black * std::min({ink.c, ink.m, ink.y});
    if (k == 1) return {0, 0, 0, 1};
    return {(ink.c - k) / (1 - k), (ink.m - k) / (1 - k), (ink.y - k) / (1 - k), k};
}

Color to_color(const Cmyk& color) {
    return from_channels(to_color(Cmy{color.c, color.m, color.y}).rgb() * (1 - color.k));
}

}  // namespace rastrum
