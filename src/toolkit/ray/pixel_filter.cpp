#include "toolkit/ray/pixel_filter.h"

#include "toolkit/support/portable_math.h"

namespace rastrum::ray {
namespace {

constexpr double kGaussianDeviation = 0.4;

// Mitchell and Netravali, "Reconstruction filters in computer graphics", 1988, with B = C = 1/3.
double mitchell_weight(double x) {
    if (x < 1) return (16 + x * x * (21 * x - 36)) / 18;
    return x < 2 ? (32 + x * (-60 + x * (36 - 7 * x))) / 18 : 0;
}

double filter_weight(PixelFilter filter, double distance) {
    switch (filter) {
        case PixelFilter::box: return 1;
        case PixelFilter::tent: return std::max(1 - distance, 0.0);
        case PixelFilter::gaussian:
            return portable::exp(-distance * distance / (2 * kGaussianDeviation * kGaussianDeviation));
        case PixelFilter::mitchell: return mitchell_weight(distance);
    }
    return 0;
}

}  // namespace

FilterTable::FilterTable(PixelFilter filter)
    : reach_(filter == PixelFilter::box        ? 0
             : filter == PixelFilter::mitchell ? 2
                                               : 1) {
    for (int step = 0; step < kSteps; ++step)
        for (int tap = 0; tap <= 2 * reach_; ++tap)
            weights_[step][tap] = float(filter_weight(filter, std::abs(tap - reach_ + 0.5 - (step + 0.5) / kSteps)));
}

}  // namespace rastrum::ray
