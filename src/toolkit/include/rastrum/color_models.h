// Other coordinates for the same stored RGB values. Alpha is dropped on the way in, and is 1 on the way out.
#pragma once

#include "rastrum/color.h"

namespace rastrum {

// Hues are in degrees, as every colour picker has them: 0 is red, 120 green and 240 blue. The rest are from 0 to 1.
struct Hsv {
    double hue = 0, saturation = 0, value = 0;
};
struct Hls {
    double hue = 0, lightness = 0, saturation = 0;
};

// Luma from 0 to 1, and two colour differences from -0.5 to 0.5, as digital video scales them.
struct Yuv {
    double y = 0, u = 0, v = 0;
};
enum class YuvMatrix { bt601, bt709, bt2020 };

// Ideal inks. For a real press, use its profile (icc.h).
struct Cmy {
    double c = 0, m = 0, y = 0;
};
struct Cmyk {
    double c = 0, m = 0, y = 0, k = 0;
};

Hsv to_hsv(const Color& color);
Hls to_hls(const Color& color);
Yuv to_yuv(const Color& color, YuvMatrix matrix = YuvMatrix::bt601);
Cmy to_cmy(const Color& color);
// `black` is the share, from 0 to 1, of the grey in a colour that black ink takes over.
Cmyk to_cmyk(const Color& color, double black = 1);

Color to_color(const Hsv& color);
Color to_color(const Hls& color);
Color to_color(const Yuv& color, YuvMatrix matrix = YuvMatrix::bt601);
Color to_color(const Cmy& color);
Color to_color(const Cmyk& color);

}  // namespace rastrum
