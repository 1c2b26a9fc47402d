// Pictures in few colours, whose mix looks like the original.
#pragma once

#include "rastrum/image.h"

namespace rastrum {

enum class DitherMethod {
    none,             // the nearest colour
    ordered,          // Bayer's dispersed dots, which stay put from frame to frame
    halftone,         // clustered dots on a slanted screen, which survive printing
    floyd_steinberg,  // error diffusion, and below, two wider kernels of it
    jarvis,
    stucki,
};

struct DitherStyle {
    DitherMethod method = DitherMethod::floyd_steinberg;
    // Keeps the light that a screen gives out. With false, keeps the mean of the stored values, which looks too bright.
    bool linear_light = true;
    int matrix_size = 8;            // ordered: a power of 2, from 2 to 64
    double dot_spacing = 8;         // halftone: pixels from one dot to the next, from 2 to 1024
    double screen_angle = kPi / 4;  // halftone
};

using Palette = std::vector<Rgba8>;

// Each of red, green and blue is cut to 2 to 256 evenly spaced values. Alpha is left as it is.
Image dither_to_levels(const Image& image, int levels, const DitherStyle& style = {});

// For each pixel, an index into a palette of 1 to 256 colours. If they are all greys, luminance is what is kept. Alpha
// is ignored, but that a pixel with none passes no error to its neighbours.
Grid<uint8_t> dither_to_palette(const Image& image, const Palette& palette, const DitherStyle& style = {});

// The picture that indices stand for.
Image apply_palette(const Grid<uint8_t>& indices, const Palette& palette);

inline Palette black_and_white() { return {{0, 0, 0, 255}, {255, 255, 255, 255}}; }

// Up to `colors` colours (1 to 256) that suit an image. One with no more than that gets exactly its own.
Palette median_cut(const Image& image, int colors);

}  // namespace rastrum
