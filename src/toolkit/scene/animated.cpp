// A spline may overshoot its keys, so each value is held to what its property allows.
#include "toolkit/scene/animated.h"

#include <algorithm>

namespace rastrum::detail {

size_t property_width(Property property) {
    switch (property) {
        case Property::morph_weights: return 0;
        case Property::rotation:
        case Property::color: return 4;
        case Property::translation:
        case Property::euler_angles:
        case Property::scale:
        case Property::target:
        case Property::light_color:
        case Property::emission:
        case Property::fog_color: return 3;
        default: return 1;
    }
}

PropertyOwner property_owner(Property property) {
    if (property >= Property::fog_color) return PropertyOwner::fog;
    if (property >= Property::environment_intensity) return PropertyOwner::environment;
    if (property >= Property::color) return PropertyOwner::material;
    if (property >= Property::camera_fov) return PropertyOwner::camera;
    return property >= Property::light_color ? PropertyOwner::light : PropertyOwner::node;
}

AnimatedScene::AnimatedScene(const Scene& scene, std::span<const Animation* const> animations, double time)
    : materials(scene.materials), environment(scene.environment), fog(scene.fog), scene_(scene) {
    for (const Animation* animation : animations)
        for (const Track& track : animation->tracks) apply(track, track.at(time));
}

const Node& AnimatedScene::node(int index) const {
    const auto found = changed_.find(index);
    return found == changed_.end() ? scene_.nodes[index] : found->second;
}

void AnimatedScene::apply(const Track& track, const std::vector<double>& value) {
    const auto changed = [&]() -> Node& {
        return changed_.try_emplace(track.index, scene_.nodes[track.index]).first->second;
    };
    Vec4 all(0);
    for (size_t i = 0; i < std::min<size_t>(value.size(), 4); ++i) all[int(i)] = value[i];
    const Float4 color(glm::max(all, 0.0));
    const double amount = std::max(all.x, 0.0);
    const float share = std::min(color.x, 1.0f);
    switch (track.property) {
        case Property::translation: changed().placement.translation = all; break;
        case Property::rotation: changed().placement.rotation = all; break;
        case Property::euler_angles: changed().placement.rotation = from_euler_angles(all); break;
        case Property::scale: changed().placement.scale = all; break;
        case Property::target: changed().placement.target = Vec3(all); break;
        case Property::visible: changed().visible = all.x >= 0.5; break;
        case Property::morph_weights: changed().morph_weights = value; break;
        case Property::light_color: changed().light->color = color; break;
        case Property::light_intensity: changed().light->intensity = amount; break;
        case Property::camera_fov: changed().camera->fov = std::clamp(amount, 1e-6, radians(179)); break;
        case Property::camera_height: changed().camera->height = std::max(amount, 1 / kMaxMagnitude); break;
        case Property::camera_aperture: changed().camera->aperture = amount; break;
        case Property::camera_focus: changed().camera->focus = amount; break;
        case Property::color: materials[track.index].color = color; break;
        case Property::emission: materials[track.index].emission = color; break;
        case Property::metallic: materials[track.index].metallic = share; break;
        case Property::roughness: materials[track.index].roughness = share; break;
        case Property::transmission: materials[track.index].transmission = share; break;
        case Property::ior: materials[track.index].ior = std::max(color.x, 0.1f); break;
        case Property::environment_intensity: environment->intensity = color.x; break;
        case Property::environment_rotation: environment->rotation = all.x; break;
        case Property::fog_color: fog->color = color; break;
        case Property::fog_density: fog->density = amount; break;
    }
}

}  // namespace rastrum::detail
