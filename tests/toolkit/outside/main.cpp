// Reaches each library that the toolkit links: threads, FreeType, Little CMS, libpng and libjpeg.
#include <rastrum/fractals.h>
#include <rastrum/icc.h>
#include <rastrum/pixel_canvas.h>

int main(int argc, char** argv) {
    using namespace rastrum;
    if (argc != 2) return 2;
    PixelCanvas canvas(shade_escape_times(mandelbrot({64, 64}), std::array{kWhite}));
    const Image before = canvas.image();
    canvas.text("Hi", {2, 14}, Font::load(argv[1]), Color::parse("red"));
    const bool drawn = canvas.image() != before && decode_image(encode_png(canvas.image())) == canvas.image();
    return drawn && IccProfile::srgb().channels() == 3 ? 0 : 1;
}
