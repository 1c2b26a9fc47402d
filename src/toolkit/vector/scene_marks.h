#pragma once

#include "toolkit/vector/marks.h"
#include "toolkit/vector/projector.h"
#include "toolkit/vector/tone.h"

namespace rastrum::drawing {

// The frame's own lines and points that are in view, shaded.
std::vector<Mark> project_marks(const Frame& frame, const Projector& projector, const Tone& tone);

}  // namespace rastrum::drawing
