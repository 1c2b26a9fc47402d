#pragma once

#include "toolkit/vector/depth_sort.h"
#include "toolkit/vector/marks.h"
#include "toolkit/vector/projector.h"

namespace rastrum::drawing {

struct Linework {
    std::vector<Mark> shown, dashed;
};

// The frame's own lines and points and the edges that the style asks for, cut where they pass behind the faces.
Linework linework(const Frame& frame, const Projector& projector, const RenderSettings& settings, const Coats& coats,
                  Work& work);

}  // namespace rastrum::drawing
