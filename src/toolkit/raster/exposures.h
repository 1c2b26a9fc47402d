// A picture is the mean of its exposures: Haeberli and Akeley, "The accumulation buffer", 1990.
#pragma once

#include <vector>

#include "rastrum/frame.h"

namespace rastrum::raster {

struct Exposure {
    Vec2 jitter{0};    // in pixels
    Vec2 lens{0};      // in the unit disc
    double delay = 0;  // in seconds
};

struct ExposurePlan {
    int samples = 1;  // of each exposure, by multisampling
    std::vector<Exposure> exposures;
    bool is_blurred = false;
};

// `most_samples` is the driver's limit for multisampling.
ExposurePlan plan_exposures(const RenderSettings& settings, const Frame& frame, int most_samples);

}  // namespace rastrum::raster
