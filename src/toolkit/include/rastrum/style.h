// How a canvas fills and strokes. Names and meanings are those of SVG.
#pragma once

#include <vector>

#include "rastrum/polygon.h"

namespace rastrum {

struct FillStyle {
    FillRule rule = FillRule::nonzero;
    bool antialias = true;  // true: the exact area covered; false: pixels whose centres are inside
};

enum class LineCap { butt, round, square };
enum class LineJoin { miter, round, bevel };

// A stroke that would show more dashes than this is refused.
inline constexpr size_t kMaxDashes = size_t{1} << 21;

struct StrokeStyle {
    double width = 1;
    LineCap cap = LineCap::butt;
    LineJoin join = LineJoin::miter;
    double miter_limit = 4;      // a miter longer than this many widths becomes a bevel; from 1 to 10000
    std::vector<double> dashes;  // lengths on, off, on and so forth; an odd number of them is used twice over
    double dash_offset = 0;
    bool antialias = true;
};

}  // namespace rastrum
