// CIE 15, "Colorimetry", for Lab. For the colour difference, and the names of its terms: Sharma, Wu and Dalal, "The
// CIEDE2000 color-difference formula: implementation notes, supplementary test data, and mathematical observations",
// 2005.
#include "rastrum/colorimetry.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {
namespace {

// A cube root, joined near black to its tangent through (0, 4/29) so that its slope stays finite.
constexpr double kKnee = 6.0 / 29;

double compress(double ratio) {
    detail::check_finite(ratio, "a colour's X, Y or Z");
    return ratio > kKnee * kKnee * kKnee ? portable::pow(ratio, 1.0 / 3) : ratio / (3 * kKnee * kKnee) + 4.0 / 29;
}

double expand(double value) { return value > kKnee ? value * value * value : 3 * kKnee * kKnee * (value - 4.0 / 29); }

Vec3 checked(const Lab& color) {
    const Vec3 vector(color.l, color.a, color.b);
    detail::check_finite(vector, "a colour's L, a or b");
    return vector;
}

double square(double value) { return value * value; }
double cosine_of_degrees(double degrees) { return portable::direction(radians(degrees)).x; }
double sine_of_degrees(double degrees) { return portable::direction(radians(degrees)).y; }

// From 0 for greys towards 1 for vivid colours.
double vividness(double chroma) { return chroma == 0 ? 0 : std::sqrt(1 / (1 + portable::pow(25 / chroma, 7))); }

double hue_in_degrees(Vec2 ab) {
    const double degrees = portable::angle_of(ab) / radians(1);
    return degrees < 0 ? degrees + 360 : degrees;
}

}  // namespace

Lab to_lab(const Xyz& color, Vec2 white) {
    const Xyz full = to_xyz(white);
    const double x = compress(color.x / full.x), y = compress(color.y), z = compress(color.z / full.z);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

Xyz to_xyz(const Lab& color, Vec2 white) {
    const Xyz full = to_xyz(white);
    const double y = (checked(color)[0] + 16) / 116;
    return {full.x * expand(y + color.a / 500), expand(y), full.z * expand(y - color.b / 200)};
}

double delta_e_1976(const Lab& first, const Lab& second) { return glm::distance(checked(first), checked(second)); }

double delta_e_2000(const Lab& first, const Lab& second) {
    const double plain_chroma = (glm::length(Vec2(first.a, first.b)) + glm::length(Vec2(second.a, second.b))) / 2;
    const double delta_l = checked(second)[0] - checked(first)[0], g = (1 - vividness(plain_chroma)) / 2;
    const Vec2 ab1(first.a * (1 + g), first.b), ab2(second.a * (1 + g), second.b);
    const double c1 = glm::length(ab1), c2 = glm::length(ab2), h1 = hue_in_degrees(ab1), h2 = hue_in_degrees(ab2);

    // Hues are compared, and averaged, the short way round. With a grey, whose hue means nothing, delta_h is 0.
    const double turn = h2 - h1 > 180 ? h2 - h1 - 360 : h2 - h1 < -180 ? h2 - h1 + 360 : h2 - h1;
    const double delta_h = 2 * std::sqrt(c1 * c2) * sine_of_degrees(turn / 2);
    const double l = (first.l + second.l) / 2, c = (c1 + c2) / 2, h = std::fmod(h1 + turn / 2 + 360, 360);

    const double t = 1 - 0.17 * cosine_of_degrees(h - 30) + 0.24 * cosine_of_degrees(2 * h) +
                     0.32 * cosine_of_degrees(3 * h + 6) - 0.20 * cosine_of_degrees(4 * h - 63);
    const double lightness = delta_l / (1 + 0.015 * square(l - 50) / std::sqrt(20 + square(l - 50)));
    const double chroma = (c2 - c1) / (1 + 0.045 * c), hue = delta_h / (1 + 0.015 * c * t);
    const double rotation = -2 * vividness(c) * sine_of_degrees(60 * portable::exp(-square((h - 275) / 25)));
    return std::sqrt(square(lightness) + square(chroma) + square(hue) + rotation * chroma * hue);
}

}  // namespace rastrum
