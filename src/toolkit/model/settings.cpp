// A model's own camera and lights are often what its editor started with, so the default picture does not rely on them.
#include "rastrum/shading.h"
#include "toolkit/model/model.h"

namespace rastrum::model {
namespace {

// Between these, a matt surface is neither lost in the dark nor burnt out.
constexpr double kLeastIrradiance = kPi / 4, kMostIrradiance = 4 * kPi;

bool is_well_lit(Scene scene) {
    // Only where things are matters, so no time goes on normals.
    scene.settings.shading = Shading::flat;
    const Frame frame = Shot(std::move(scene)).frame();
    Float3 irradiance(0);
    for (const FrameLight& light : frame.lights) {
        const Incidence falling = incidence(light, frame.bounds.center());
        irradiance += falling.irradiance * std::max(0.0f, -glm::dot(falling.direction, Float3(frame.camera.forward())));
    }
    const double brightest = std::max({irradiance.r, irradiance.g, irradiance.b});
    return brightest >= kLeastIrradiance && brightest <= kMostIrradiance;
}

}  // namespace

void choose_settings(Scene& scene) {
    scene.settings.view.camera = View::kFramingCamera;
    // The neutral curve takes off a PBR surface's sheen, and would turn the dark colours of any other black.
    if (std::ranges::any_of(scene.materials, [](const Material& material) { return material.shading != Shading::pbr; }))
        scene.settings.output.tone_map = ToneMap::soft;
    const bool has_light =
        std::any_of(scene.nodes.begin(), scene.nodes.end(), [](const Node& node) { return node.light.has_value(); });
    if (has_light && scene.settings.lighting == Lighting::automatic && !is_well_lit(scene))
        scene.settings.lighting = Lighting::studio;
}

}  // namespace rastrum::model
