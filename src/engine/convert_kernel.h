// The generator behind convert_pixels.
#pragma once

#include <cstddef>

#include "base/format.h"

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

// Reads and writes exactly the bytes of its items.
void emit_conversion(const Conversion& conversion);

}  // namespace rastrum::engine
