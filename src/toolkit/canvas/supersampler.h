#pragma once

#include <array>

#include "toolkit/canvas/edges.h"

namespace rastrum::detail {

// Coverage by testing 128 points in each pixel, for tangles. Unlike exact coverage, its cost does not depend on how
// often edges cross.
class Supersampler {
public:
    // How many pixels' samples fit the cache.
    static constexpr int kPixelsAtOnce = 1024;

    // Starts on `area`. All edges given until the next start lie between its left and right sides.
    void start(const Rect& area);
    void add(const Edge& edge);

    // The coverage of a row's pixels in fixed point, and a zero after them. Every row must be taken, once.
    std::span<const int> take_row(int y, FillRule rule);

private:
    static constexpr int kRows = 16, kColumns = 8;

    // One column of a pixel's samples: by how much the winding number of each exceeds that of the one to its left.
    using Column = std::array<uint16_t, kRows>;

    Rect area_;
    int stride_ = 0;  // in pixels
    std::vector<Column> columns_;
    std::vector<uint8_t> touched_;
    std::vector<int> coverage_;
};

}  // namespace rastrum::detail
