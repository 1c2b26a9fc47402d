#pragma once

#include <array>

#include "rastrum/render_settings.h"

namespace rastrum::ray {

// What a sample adds to the pixels around its own, along one axis.
class FilterTable {
public:
    using Weights = std::array<float, 5>;

    explicit FilterTable(PixelFilter filter);

    // In pixels, to either side.
    int reach() const { return reach_; }
    // For a sample this far through its pixel, from the pixel `reach` before it on.
    const Weights& at(float jitter) const { return weights_[std::min(int(jitter * kSteps), kSteps - 1)]; }

private:
    static constexpr int kSteps = 64;

    int reach_;
    std::array<Weights, kSteps> weights_{};
};

}  // namespace rastrum::ray
