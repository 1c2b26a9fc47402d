// Kajiya, "The rendering equation", 1986, with lights sampled at each bounce and the two estimates joined as in Veach
// and Guibas, "Optimally combining sampling techniques for Monte Carlo rendering", 1995.
#pragma once

#include "toolkit/ray/caustics.h"
#include "toolkit/ray/scattering.h"
#include "toolkit/ray/sources.h"

namespace rastrum::ray {

class PathTracer {
public:
    PathTracer(const Tracer& tracer, int samples);

    // `sample` counts those of one pixel.
    void trace(const Beam& beam, uint32_t sample, Sequence& numbers, Gathered& gathered) const;

private:
    struct Path;

    bool interact(Path& path, const Contact& contact) const;
    Float3 glow_found(const Path& path, const Contact& contact) const;
    bool bounce(Path& path, const Contact& contact, const Scattering& scattering) const;
    void escape(Path& path) const;
    Float3 lamp_light(Path& path, const Contact& contact, const Lobes& lobes) const;
    Float3 source_light(Path& path, const Contact& contact, const Scattering& scattering) const;
    Float3 weigh(const Path& path, const LightSample& light, const Contact& contact,
                 const Scattering& scattering) const;

    const Tracer& tracer_;
    std::map<const FilteredEnvironment*, EnvironmentSource> environments_;
    GlowingSurfaces glowing_;
    Caustics caustics_;
};

}  // namespace rastrum::ray
