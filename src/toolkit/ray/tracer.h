// What the two ways of tracing share: following a ray to the next surface, and the light that comes straight there.
#pragma once

#include "toolkit/ray/direct_light.h"

namespace rastrum::ray {

// A ray, and what it carries from those before it.
struct Beam {
    Probe probe;
    Float3 weight{1};              // the share of what it finds that reaches the camera
    double width = 0, spread = 0;  // at its origin, and the growth of that with distance
    double travelled = 0;          // before its origin
    const Material* inside = nullptr;
    int depth = 0;
    // Whether the camera looks along it, through glass perhaps, and so sees the backdrop if it meets nothing.
    bool looks_through = true;
    // Fog and volumes veil what is seen, and not the light that falls on a matt surface.
    bool is_seen = true;
    double resumed = -kInfinity;  // the distance of the last surface that it passed straight through

    // The beam that goes on from a contact of this one.
    Beam turned(const Contact& contact, Vec3 direction, Float3 share) const;
    void pass(const Contact& contact);
};

// What one sample has found.
struct Gathered {
    Float3 light{0};
    Float3 backdrop{0};  // the share of the backdrop's colours that shows
};

class Tracer {
public:
    Tracer(const World& world, const RenderSettings& settings, MipmapCache& mipmaps)
        : world_(world), settings_(settings), materials_(world, mipmaps), direct_(world, materials_, settings) {}

    const World& world() const { return world_; }
    const Frame& frame() const { return world_.frame(); }
    const RenderSettings& settings() const { return settings_; }
    const Materials& materials() const { return materials_; }
    const DirectLight& direct() const { return direct_; }

    // The next surface that the beam's camera or light does not see clean through.
    std::optional<Contact> next_contact(Beam& beam) const;
    // The same, with what lies between taken from the beam's weight and added to `gathered`.
    std::optional<Contact> advance(Beam& beam, Sequence& numbers, Gathered& gathered) const;
    // For a beam that looks through to nothing.
    void add_background(const Beam& beam, Gathered& gathered) const;

private:
    void veil(Beam& beam, double start, double end, Sequence& numbers, Gathered& gathered) const;

    const World& world_;
    const RenderSettings& settings_;
    Materials materials_;
    DirectLight direct_;
};

// What a surface shows whatever falls on it.
inline Float3 own_light(const SurfaceSample& surface) {
    return surface.shading == Shading::unlit ? surface.color + surface.emission : surface.emission;
}

// Whitted's: shadows, reflection and refraction, with the environment's light unshadowed.
void trace_recursively(const Tracer& tracer, Beam beam, Sequence& numbers, Gathered& gathered);

}  // namespace rastrum::ray
