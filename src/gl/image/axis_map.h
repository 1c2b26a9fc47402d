// How one image is stretched over another, an axis at a time.
#pragma once

#include <cmath>

#include "base/rect.h"

namespace rastrum::gl {

struct AxisMap {
    double operator()(double position) const { return offset + position * scale; }

    bool is_invertible() const { return scale != 0 && std::isfinite(scale) && std::isfinite(offset); }
    AxisMap inverse() const { return {-offset / scale, 1 / scale}; }
    AxisMap moved(double distance) const { return {offset + distance, scale}; }

    double offset = 0, scale = 1;
};

// The pixels whose centres lie in the image of `area`. Lower edges are included.
Rect centres_covered(const AxisMap& x, const AxisMap& y, const Rect& area);
// Those that it touches, and one more on every side, for filtering and for rounding.
Rect pixels_touched(const AxisMap& x, const AxisMap& y, const Rect& area);

}  // namespace rastrum::gl
