// Turns samples into pixels: where to take them, how many, and how to filter them.
#pragma once

#include "base/function_ref.h"
#include "rastrum/diagnostics.h"
#include "rastrum/render_settings.h"
#include "toolkit/ray/sequence.h"
#include "toolkit/scene/lanes.h"

namespace rastrum::ray {

struct SampleBudget {
    int least = 1, most = 1;  // for each pixel
    // Whether a pixel's error falls faster than the root of its samples, as it does where only edges cause it.
    bool is_stratified = false;
};

// The premultiplied light at a place in the picture, for the sample of its pixel that has this index.
using SampleTracer = FunctionRef<detail::Lanes(Vec2 place, uint32_t index, Sequence& numbers)>;

FloatImage expose_film(const RenderSettings& settings, const SampleBudget& budget, SampleTracer trace,
                       const Progress& progress);

}  // namespace rastrum::ray
