// Matrices from primaries as in SMPTE RP 177, and the linear Bradford adaptation of ICC.1, annex E.
#include "rastrum/colorimetry.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// Lets in colours that are on the gamut's surface but for rounding.
constexpr double kGamutSlack = 1e-9;

Vec3 as_vector(const Xyz& color) {
    const Vec3 vector(color.x, color.y, color.z);
    detail::check_finite(vector, "a colour's X, Y or Z");
    return vector;
}

// XYZ, scaled so that its parts sum to 1.
Vec3 with_z(Vec2 chromaticity) {
    detail::check_finite(chromaticity, "a chromaticity");
    return {chromaticity, 1 - chromaticity.x - chromaticity.y};
}

Mat3 diagonal(Vec3 d) { return {d.x, 0, 0, 0, d.y, 0, 0, 0, d.z}; }

bool is_within(Vec3 rgb, double most) { return glm::clamp(rgb, -kGamutSlack, most + kGamutSlack) == rgb; }

}  // namespace

Vec2 chromaticity(const Xyz& color, Vec2 white) {
    const double sum = glm::dot(as_vector(color), Vec3(1));
    return sum == 0 ? white : Vec2(color.x, color.y) / sum;
}

Xyz to_xyz(Vec2 chromaticity, double luminance) {
    detail::check_finite(luminance, "the luminance");
    detail::check_positive(chromaticity.y, "a chromaticity's y");
    const Vec3 color = with_z(chromaticity) / chromaticity.y * luminance;
    return {color.x, color.y, color.z};
}

// The eye's three kinds of cone each scale their response to make the white look white.
Mat3 adaptation(Vec2 from_white, Vec2 to_white) {
    const Mat3 cones = glm::transpose(Mat3(0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296));
    const Vec3 gains = (cones * as_vector(to_xyz(to_white))) / (cones * as_vector(to_xyz(from_white)));
    return glm::inverse(cones) * diagonal(gains) * cones;
}

// Each primary's XYZ is known but for its scale, and the scales are those that sum to the white.
Mat3 Primaries::xyz_from_rgb() const {
    const Mat3 directions(with_z(red), with_z(green), with_z(blue));
    if (std::abs(glm::determinant(directions)) < 1e-9) detail::fail({"the three primaries lie on one line"});
    const Vec3 scales = glm::inverse(directions) * as_vector(to_xyz(white));
    if (!(scales.r > 0 && scales.g > 0 && scales.b > 0))
        detail::fail({"the white is outside the triangle of the primaries"});
    return directions * diagonal(scales);
}

Mat3 Primaries::rgb_from_xyz() const { return glm::inverse(xyz_from_rgb()); }

bool Primaries::in_gamut(Vec2 chromaticity) const {
    return is_within(rgb_from_xyz() * with_z(chromaticity), kMaxMagnitude);
}
bool Primaries::in_gamut(const Xyz& color) const { return is_within(rgb_from_xyz() * as_vector(color), 1); }

Mat3 rgb_conversion(const Primaries& from, const Primaries& to) {
    return to.rgb_from_xyz() * adaptation(from.white, to.white) * from.xyz_from_rgb();
}

Xyz to_xyz(const Color& color) {
    static const Mat3 matrix = Primaries::srgb().xyz_from_rgb();
    const Vec3 xyz = matrix * Transfer::srgb().decode(color.rgb());
    return {xyz.x, xyz.y, xyz.z};
}

Color to_color(const Xyz& color) {
    static const Mat3 matrix = Primaries::srgb().rgb_from_xyz();
    return Color::from_rgb(Transfer::srgb().encode(matrix * as_vector(color)));
}

}  // namespace rastrum
