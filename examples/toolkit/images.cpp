#include <rastrum/color_models.h>
#include <rastrum/dither.h>

using namespace rastrum;

int main() {
    Image ramp(720, 48);
    for (int y = 0; y < ramp.height(); ++y)
        for (int x = 0; x < ramp.width(); ++x) ramp(x, y) = to_color(Hls{x / 2.0, x / 720.0, y / 48.0}).to_rgba8();

    const Palette one_bit = black_and_white(), sixteen = median_cut(ramp, 16);
    const std::vector<Image> strips{
        ramp,
        apply_palette(dither_to_palette(ramp, sixteen), sixteen),
        dither_to_levels(ramp, 2, {.method = DitherMethod::ordered}),
        apply_palette(dither_to_palette(ramp, one_bit, {.method = DitherMethod::stucki}), one_bit),
        apply_palette(dither_to_palette(ramp, one_bit, {.method = DitherMethod::halftone}), one_bit),
    };

    Image sheet(720, 240);
    for (int y = 0; y < sheet.height(); ++y)
        for (int x = 0; x < sheet.width(); ++x) sheet(x, y) = strips[y / 48](x, y % 48);
    write_image("images.png", sheet);
}
