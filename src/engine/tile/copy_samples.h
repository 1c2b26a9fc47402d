#pragma once

#include "engine/image.h"

namespace rastrum::engine {

// Copies every sample of `area` to the pixels from (x, y) on. Nothing may be pending for either surface.
void copy_samples_now(const Surface& source, const Rect& area, const Surface& target, int x, int y);

}  // namespace rastrum::engine
