#pragma once

#include <vector>

#include "rastrum/dither.h"

namespace rastrum::detail {

// A threshold for each pixel, spread evenly over 0 to 1. Of two colours, the lighter is used where its share is above
// it.
class Screen {
public:
    // For any method but the two that have a pattern, the threshold is a half.
    explicit Screen(const DitherStyle& style);

    float threshold(int x, int y) const;

private:
    int size_ = 1;
    std::vector<float> cell_{0.5};
    Vec2 across_{1, 0};  // how far through the cell one pixel to the right goes
};

}  // namespace rastrum::detail
