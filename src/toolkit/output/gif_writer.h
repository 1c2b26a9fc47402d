#pragma once

#include <span>

#include "rastrum/dither.h"
#include "toolkit/output/bytes.h"

namespace rastrum::output {

// All frames are kept until the last, since they share a palette.
inline constexpr size_t kMaxGifPixels = size_t{1} << 29;

struct GifFrame {
    Image image;
    double time = 0;
};

// The frames have one size, and their times rise. More than one frame loops.
Bytes make_gif(std::span<const GifFrame> frames, const std::optional<DitherStyle>& dither, int threads);

}  // namespace rastrum::output
