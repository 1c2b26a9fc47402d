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
    for (const FrameLight& light : frame.lights) irradiance += incidence(light, frame.bounds.center()).irradiance;
    const double brightest = std::max({irradiance.r, irradiance.g, irradiance.b});
    return brightest >= kLeastIrradiance && brightest <= kMostIrradiance;
}

}  // namespace

void choose_settings(Scene& scene) {
    scene.settings.view.camera = View::kFramingCamera;
    const bool has_light =
        std::any_of(scene.nodes.begin(), scene.nodes.end(), [](const Node& node) { return node.light.has_value(); });
    if (has_light && !is_well_lit(scene)) scene.settings.lighting = Lighting::studio;
}

}  // namespace rastrum::model
