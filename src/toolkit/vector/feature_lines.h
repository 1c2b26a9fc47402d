#pragma once

#include "toolkit/vector/projector.h"

namespace rastrum::drawing {

// Segments between places.
struct FeatureLines {
    std::vector<Segment3> facing;
    std::vector<Segment3> turned_away;  // on the backs of one-sided surfaces, which the camera sees through
};

// The meshes' outlines, borders, and edges that bend by `crease_angle` or more, whether hidden or not.
FeatureLines feature_lines(const Frame& frame, const Projector& projector, double crease_angle);

}  // namespace rastrum::drawing
