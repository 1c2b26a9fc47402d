// The generator behind convert_pixels.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/format.h"
#include "ir/values.h"

namespace rastrum::engine {

struct Conversion {
    Format source, target;

    // An item is the fewest pixels that fill whole words on both sides.
    int pixels_per_item() const;
};

struct ConversionArguments {
    const std::byte* source;
    std::byte* target;
};

// For kernels whose items are runs of pixels that fill whole words, and lie end to end from `base`.
std::vector<ir::Vec4> emit_load_pixels(const Format& format, ir::Ptr base, int pixels_per_item);
void emit_store_pixels(const Format& format, ir::Ptr base, std::span<const ir::Vec4> pixels);

// Reads and writes exactly the bytes of its items.
void emit_conversion(const Conversion& conversion);

}  // namespace rastrum::engine
