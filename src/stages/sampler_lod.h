// The level of detail: OpenGL 4.6 §8.14.1.
#pragma once

#include "stages/sampler.h"
#include "stages/sampler_level.h"

namespace rastrum::stages {

// How much of the texture a pixel covers.
struct Footprint {
    ir::I32 lod;  // In fixed point. Biased, but not yet clamped.
    Sharing sharing = Sharing::none;

    // Only with anisotropy: a line of `probes` samples, which spans `major_axis` around `center`.
    bool is_line = false;
    ir::Vec3 center, major_axis;
    ir::F32 probes;
};

Footprint emit_footprint(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request);

}  // namespace rastrum::stages
