// The framebuffer configurations that EGL and GLX both offer.
#pragma once

#include <algorithm>
#include <span>

#include "gl/embedding.h"
#include "winsys/presenter.h"

namespace rastrum::winsys {

struct Config {
    int id = 0;  // One more than its place in all_configs().
    gl::Visual visual;

    int color_bits(int channel) const { return visual.color.channels[channel].bits; }
    int buffer_bits() const { return color_bits(0) + color_bits(1) + color_bits(2) + color_bits(3); }
    int depth_bits() const { return visual.depth.channels[0].bits; }
    int stencil_bits() const { return visual.stencil ? 8 : 0; }
    int accumulation_bits() const { return visual.accumulation ? 32 : 0; }
    int sample_buffers() const { return visual.samples > 1 ? 1 : 0; }
    int samples() const { return visual.samples > 1 ? visual.samples : 0; }
    bool can_be_srgb() const { return color_bits(0) == 8; }

    // A program that asks for no particular colour depth is given the smallest, and no window should get 16 bits so.
    bool suits_windows() const { return color_bits(0) == 8; }
    bool suits_pixmaps() const { return suits_windows() && visual.samples == 1; }

    // The side of the largest square pbuffer whose every buffer fits in one block of memory.
    int largest_side() const {
        if (visual.samples > 4) return engine::kMaxImageSize / 4;
        return visual.samples > 1 || visual.accumulation ? engine::kMaxImageSize / 2 : engine::kMaxImageSize;
    }
    Size largest_within(Size size) const {
        return {std::min(size.width, largest_side()), std::min(size.height, largest_side())};
    }
};

inline constexpr size_t kConfigCount = 120;

// The most generally useful come first, since an X server may have visuals for only a few.
std::span<const Config, kConfigCount> all_configs();

}  // namespace rastrum::winsys
