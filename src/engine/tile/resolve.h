#pragma once

#include "engine/image.h"

namespace rastrum::engine {

// Writes one value for each pixel of `area` to `target`, whose `data` is the area's corner.
void resolve_samples(const Surface& source, const Rect& area, const PixelRows& target, bool averages);

}  // namespace rastrum::engine
