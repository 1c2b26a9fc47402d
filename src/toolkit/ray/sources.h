// The lights that have a size, which a path may also meet by chance: environments, and surfaces that glow.
#pragma once

#include "toolkit/ray/contact.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {

struct LightSample {
    Vec3 direction{0};
    double distance = kInfinity;
    Float3 radiance{0};
    double density = 0;              // over solid angle
    const Object* source = nullptr;  // none for the environment
};

// Directions, each as likely as an environment is bright there.
class EnvironmentSource {
public:
    explicit EnvironmentSource(const FilteredEnvironment& environment);

    // Then a surface's own lobes choose directions as well as can be.
    bool is_uniform() const { return !(rows_.total() > 0); }

    LightSample sample(const FrameEnvironment& environment, Vec2 u) const;
    double density(const FrameEnvironment& environment, Vec3 direction) const;

private:
    double density_in(size_t x, size_t y, Float3 own_direction) const;

    int width_ = 0, height_ = 0;
    Distribution rows_;
    std::vector<Distribution> columns_;
};

// Points of the triangles, spheres and patches that glow, each as likely as it is bright.
class GlowingSurfaces {
public:
    GlowingSurfaces(const World& world, const Materials& materials);

    bool is_empty() const { return !(elements_.total() > 0); }

    LightSample sample(Vec3 eye, double time, double choice, Vec2 u) const;
    // With which `sample` would have chosen the direction from `eye` to this contact.
    double density(Vec3 eye, const Contact& contact) const;

    // Any point at all, and the area that it stands for.
    std::pair<Contact, double> sample_area(double time, double choice, Vec2 u) const;

private:
    // On a sphere, `local` is left as `u`.
    Hit choose(double choice, Vec2 u) const;
    double chance_of(const Hit& hit) const;

    const std::vector<Object>& objects_;
    const Materials& materials_;
    std::vector<size_t> firsts_;  // of each object's elements, and then their count
    Distribution elements_;
};

}  // namespace rastrum::ray
