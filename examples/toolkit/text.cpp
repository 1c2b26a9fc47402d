#include <rastrum/pixel_canvas.h>

using namespace rastrum;

int main() {
    PixelCanvas canvas(720, 240, kWhite);
    const Color ink = Color::parse("#17365d");

    const Font sans = Font::load(FONT_FILE);  // the path of a TrueType, OpenType, BDF or PCF file
    canvas.text("AVATAR, naïve, Москва", {20, 50}, sans, ink, {.size = 36});
    canvas.text("Small text is placed to a quarter of a pixel,\nand is never hinted.", {20, 80}, sans, ink,
                {.size = 13});

    // The stroke font needs no file.
    canvas.text("Čeština, façade, Ångström: Δθ = 45° ± 2×π\nαβγδεζηθικλμνξοπρστυφχψω {0123456789}", {20, 160},
                Font::hershey(), Color::parse("#e4572e"), {.size = 24});

    // Text is also a path.
    canvas.translate({630, 110});
    canvas.rotate(radians(-15));
    canvas.stroke(sans.path("Qg", {.size = 100, .align = TextAlign::center}), ink, {.width = 1.5});
    write_image("text.png", canvas.image());
}
