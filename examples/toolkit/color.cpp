#include <rastrum/color_models.h>
#include <rastrum/colorimetry.h>

#include <cstdio>

using namespace rastrum;

int main() {
    const Color orange = Color::parse("#f3a712");
    const Hsv hsv = to_hsv(orange);
    const Lab lab = to_lab(to_xyz(orange));
    std::printf("hue %.0f, L* %.1f, black ink %.2f\n", hsv.hue, lab.l, to_cmyk(orange).k);

    const Color turned = to_color(Hsv{hsv.hue + 5, hsv.saturation, hsv.value});
    std::printf("5 degrees of hue is a difference of %.1f\n", delta_e_2000(lab, to_lab(to_xyz(turned))));

    // Matrices act on linear light. Display P3 is stored with sRGB's curve.
    const Mat3 p3_from_srgb = rgb_conversion(Primaries::srgb(), Primaries::display_p3());
    const Vec3 p3 = Transfer::srgb().encode(p3_from_srgb * Transfer::srgb().decode(orange.rgb()));
    std::printf("in Display P3: %.3f %.3f %.3f\n", p3.r, p3.g, p3.b);
    std::printf("sRGB %s show P3's green\n",
                Primaries::srgb().in_gamut(Primaries::display_p3().green) ? "can" : "cannot");
}
