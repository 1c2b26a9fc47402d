#pragma once

#include <map>

#include "rastrum/scene.h"

namespace rastrum::detail {

// How many numbers a key of this property has, or 0 for any.
size_t property_width(Property property);

enum class PropertyOwner { node, light, camera, material, environment, fog };
PropertyOwner property_owner(Property property);

// A scene with its tracks applied. Only the nodes that they change are copied.
class AnimatedScene {
public:
    AnimatedScene(const Scene& scene, std::span<const Animation* const> animations, double time);

    const Node& node(int index) const;

    std::vector<Material> materials;
    std::optional<Environment> environment;
    std::optional<Fog> fog;

private:
    void apply(const Track& track, const std::vector<double>& value);

    const Scene& scene_;
    std::map<int, Node> changed_;
};

}  // namespace rastrum::detail
