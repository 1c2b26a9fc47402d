#pragma once

#include "toolkit/scene_file/fields.h"

namespace rastrum::scene_file {

// Fractal gradient noise from 0 to 1, which repeats along each axis with a period of 1.
struct Noise {
    uint64_t key = 0;
    int frequency = 4;  // cells in a period, for the coarsest octave
    int octaves = 5;
    double gain = 0.5;  // each octave's strength beside the last one's
    bool ridged = false;

    Fields fields();
    // The work of one value, as Budget counts it.
    double steps() const { return 100.0 * octaves; }
    double at(Vec3 point) const;
};

}  // namespace rastrum::scene_file
