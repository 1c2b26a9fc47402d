#pragma once

#include "toolkit/output/gif_writer.h"

namespace rastrum::output {

// A GIF's pixel is solid or clear.
inline bool is_solid(Rgba8 pixel) { return pixel.a >= 128; }

// Up to 255 colours for all the frames, which leaves an index for clear pixels.
Palette shared_palette(std::span<const GifFrame> frames);

}  // namespace rastrum::output
