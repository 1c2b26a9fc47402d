#pragma once

#include "base/rect.h"

namespace rastrum::gl {

struct Extent {
    int width = 0, height = 1, depth = 1;

    bool empty() const { return width <= 0 || height <= 0 || depth <= 0; }
    bool negative() const { return width < 0 || height < 0 || depth < 0; }
    bool operator==(const Extent&) const = default;
};

// A block of texels.
struct Box {
    int x = 0, y = 0, z = 0;
    Extent size;

    Rect area() const { return Rect::from_size(x, y, size.width, size.height); }
};

}  // namespace rastrum::gl
