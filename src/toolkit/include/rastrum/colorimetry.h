// Colour as the CIE measures it. XYZ is scaled so that white has Y = 1, and a chromaticity is a Vec2 of x and y.
#pragma once

#include "rastrum/color.h"

namespace rastrum {

struct Xyz {
    double x = 0, y = 0, z = 0;
};

inline const Vec2 kWhiteD65{0.3127, 0.3290};
inline const Vec2 kWhiteD50{0.9642 / 2.7891, 1 / 2.7891};  // as ICC profiles have it: XYZ 0.9642, 1, 0.8249

// Black has no chromaticity, and is given the white's.
Vec2 chromaticity(const Xyz& color, Vec2 white = kWhiteD65);
Xyz to_xyz(Vec2 chromaticity, double luminance = 1);

// The matrix on XYZ that keeps the look of colours when the white changes.
Mat3 adaptation(Vec2 from_white, Vec2 to_white);

// The chromaticities that define an RGB space.
struct Primaries {
    Vec2 red{0}, green{0}, blue{0}, white{0};

    static Primaries srgb() { return {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, kWhiteD65}; }
    static Primaries display_p3() { return {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, kWhiteD65}; }
    static Primaries adobe_rgb() { return {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, kWhiteD65}; }
    static Primaries rec2020() { return {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, kWhiteD65}; }
    static Primaries prophoto() { return {{0.7347, 0.2653}, {0.1596, 0.8404}, {0.0366, 0.0001}, kWhiteD50}; }

    // For linear RGB. Both throw unless the white is inside the triangle of the primaries.
    Mat3 xyz_from_rgb() const;
    Mat3 rgb_from_xyz() const;

    // Whether some mix of the primaries has this chromaticity.
    bool in_gamut(Vec2 chromaticity) const;
    // Whether this colour needs no channel below 0 or above 1.
    bool in_gamut(const Xyz& color) const;
};

// The matrix from one linear RGB to another, which takes white to white.
Mat3 rgb_conversion(const Primaries& from, const Primaries& to);

// To and from sRGB. Alpha is dropped, or set to 1; a colour out of gamut keeps its channels beyond 0 to 1.
Xyz to_xyz(const Color& color);
Color to_color(const Xyz& color);

// CIE 1976 L*a*b*, with L from 0 to 100.
struct Lab {
    double l = 0, a = 0, b = 0;
};

Lab to_lab(const Xyz& color, Vec2 white = kWhiteD65);
Xyz to_xyz(const Lab& color, Vec2 white = kWhiteD65);

// How different two colours look; about 1 is the least that can be seen. The 1976 measure is plain distance in Lab.
double delta_e_1976(const Lab& first, const Lab& second);
double delta_e_2000(const Lab& first, const Lab& second);

}  // namespace rastrum
