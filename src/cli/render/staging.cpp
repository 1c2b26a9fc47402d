#include "cli/render/staging.h"

namespace rastrum::cli {
namespace {

std::optional<Environment> load_environment(const EnvironmentRequest& request) {
    if (request.files.empty()) return std::nullopt;
    Environment environment{request.mapping.value_or(usual_mapping(request.files.size()))};
    for (const std::string& file : request.files) environment.textures.push_back(load_texture(file));
    return environment;
}

}  // namespace

Staging::Staging(const Request& request, const Plan& plan)
    : request_(request), plan_(plan), environment_(load_environment(request.environment)) {}

void Staging::set_environment(Scene& scene) const {
    const EnvironmentRequest& asked = request_.environment;
    if (environment_) scene.environment = environment_;
    if (!asked.intensity && !asked.rotation) return;
    if (!scene.environment) scene.environment = studio_environment();
    if (asked.intensity) scene.environment->intensity = float(*asked.intensity);
    if (asked.rotation) scene.environment->rotation = *asked.rotation;
}

void Staging::set_camera(Scene& scene) const {
    View& view = scene.settings.view;
    if (!request_.framing_option.empty()) view.camera = View::kFramingCamera;
    if (request_.camera) view.camera = *request_.camera;
    if (!request_.eye) return;
    Node node{.name = "--eye", .camera = view.lens};
    node.camera->projection = Projection::perspective;
    node.placement = {.translation = *request_.eye,
                      .target = request_.target ? *request_.target : Shot(scene).frame().origin,
                      .up = view.up};
    view.camera = node.name;
    scene.add(std::move(node));
}

Shot Staging::shoot(Scene scene) const {
    // A file that asks for the studio must not hide an environment that is asked for here.
    if (!request_.environment.files.empty()) scene.settings.lighting = Lighting::automatic;
    for (const auto& edit : request_.edits) edit(scene);
    set_environment(scene);
    set_camera(scene);
    RenderSettings& settings = scene.settings;
    settings.renderer = request_.renderer.value_or(plan_.draws_only_svg() ? RendererKind::vector : settings.renderer);
    if (request_.turntable) settings.view.turntable = *request_.turntable / settings.fps;
    if (plan_.is_still() && settings.view.turntable == 0) settings.view.fit_time = request_.time.value_or(0);
    settings.depth = plan_.wants(Content::depth);
    settings.normals = plan_.wants(Content::normals);
    settings.object_ids = plan_.wants(Content::object_ids);
    return Shot(std::move(scene));
}

}  // namespace rastrum::cli
