// Lines and points. A point is a line of no length, with round ends.
#pragma once

#include "rastrum/canvas.h"
#include "rastrum/clipping.h"

namespace rastrum::drawing {

struct Pen {
    Rgba8 color;
    float width = 1;
    bool operator==(const Pen&) const = default;
};

struct Mark {
    Segment3 places;
    Pen pen;
    uint32_t coats_over = 0;  // as LineVisibility counts them

    bool is_point() const { return places.from == places.to; }
};

// Paints nearer marks over farther ones, and those of one pen together wherever that allows.
void paint_marks(std::vector<Mark> marks, Canvas& canvas);

// Paints hidden marks of one pen in dashes, unless a shown one is in the same place. Each dash is a stroke of its own,
// since plotters ignore SVG's dash patterns.
void paint_dashed(std::span<const Mark> hidden, std::span<const Mark> shown, Canvas& canvas);

}  // namespace rastrum::drawing
