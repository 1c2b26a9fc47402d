#include "toolkit/scene/framing.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene/stage.h"
#include "toolkit/scene/validate.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

using detail::Pose;

// The index of the chosen camera, or none for the framing camera.
std::optional<size_t> find_camera(const Pose& pose, const std::string& choice) {
    if (choice == View::kFramingCamera || (choice.empty() && pose.cameras.empty())) return {};
    std::string names;
    for (size_t i = 0; i < pose.cameras.size(); ++i) {
        const std::string& name = *pose.cameras[i].name;
        if (choice.empty() || choice == name) return i;
        names += (name.empty() ? std::to_string(i) : name) + ", ";
    }
    for (size_t i = 0; i < pose.cameras.size(); ++i)
        if (choice == std::to_string(i)) return i;
    detail::fail({"there is no camera \"", choice, "\"; the choices are ", names, View::kFramingCamera});
}

}  // namespace

struct Shot::State {
    Scene scene;
    RenderSettings settings;
    mutable detail::MeshCache meshes;

    std::optional<double> animation_end;
    std::shared_ptr<const Pose> opening;  // at time 0
    std::optional<detail::Stage> stage;
    std::optional<Box3> box;  // around what the framing camera must hold
    Vec3 pivot{0};            // of the turntable
    std::optional<size_t> camera;
    detail::PosedCamera framing;

    // A frame is taken once to be rendered and once to be developed.
    mutable std::mutex latest_mutex;
    mutable std::shared_ptr<const Pose> latest;
    mutable double latest_time = 0;

    std::shared_ptr<const Pose> pose(double time) const {
        if (opening && (!animation_end || time == 0)) return opening;
        if (const std::lock_guard lock(latest_mutex); latest && latest_time == time) return latest;
        auto made = std::make_shared<const Pose>(detail::pose_scene(scene, settings, time, meshes));
        const std::lock_guard lock(latest_mutex);
        latest_time = time;
        return latest = std::move(made);
    }

    void visit_poses(int steps, FunctionRef<void(const Pose&)> visit) const {
        if (animation_end.value_or(0) == 0) return visit(*opening);
        for (int step = 0; step <= steps; ++step) visit(*pose(*animation_end * step / steps));
    }

    void visit_framed_poses(FunctionRef<void(const Pose&)> visit) const {
        constexpr int kFramingSteps = 60;
        if (settings.view.fit_time) return visit(*pose(*settings.view.fit_time));
        visit_poses(kFramingSteps, visit);
    }

    void set_stage() {
        animation_end = detail::animation_end(scene, settings.animation);
        opening = latest = nullptr;
        opening = pose(0);
        Box3 rough;
        visit_poses(2, [&](const Pose& posed) { detail::include(rough, posed.bounds()); });
        if (!rough.empty()) detail::check_finite(Vec4(rough.center(), glm::length(rough.size())), "the scene's extent");
        stage.emplace(scene, rough, meshes);
        pivot = rough.empty() ? Vec3(0) : rough.center();
        box.reset();
    }

    void choose_camera() {
        camera = find_camera(*opening, settings.view.camera);
        if (camera) return;
        if (!box) {
            box.emplace();
            visit_framed_poses([&](const Pose& posed) { detail::include(*box, posed.bounds()); });
        }
        framing = detail::framing_camera(settings, *box,
                                         [&](FunctionRef<void(const Pose&)> visit) { visit_framed_poses(visit); });
    }

    detail::PosedCamera camera_at(const Pose& posed, double time) const {
        detail::PosedCamera result = camera ? posed.cameras[*camera] : framing;
        result.transform = settings.view.camera_move * result.transform;
        result.camera.height /= settings.view.magnification;
        if (settings.view.turntable == 0) return result;
        const Vec3 center = camera || box->empty() ? pivot : box->center();
        const Mat3 turn = detail::rotation_about(settings.view.up, 2 * kPi * (time / settings.view.turntable));
        result.transform =
            detail::affine(turn * Mat3(result.transform), center + turn * (Vec3(result.transform[3]) - center));
        return result;
    }

    void change_settings(const RenderSettings& next) {
        const bool same_poses = stage && next.animation == settings.animation && next.shading == settings.shading;
        if (next.view.fit_time != settings.view.fit_time) box.reset();
        settings = next;
        if (!same_poses) set_stage();
        choose_camera();
    }
};

Shot::Shot(Scene scene) : state_(std::make_unique<State>()) {
    state_->scene = std::move(scene);
    detail::validate(state_->scene);
    change_settings(state_->scene.settings);
}

Shot::Shot(Scene scene, const RenderSettings& settings)
    : Shot([&] {
          scene.settings = settings;
          return std::move(scene);
      }()) {}

Shot::Shot(Shot&&) noexcept = default;
Shot& Shot::operator=(Shot&&) noexcept = default;
Shot::~Shot() = default;

const Scene& Shot::scene() const { return state_->scene; }
const RenderSettings& Shot::settings() const { return state_->settings; }

void Shot::change_settings(const RenderSettings& settings) {
    detail::validate(settings);
    // A name that is not there throws now, before anything has changed.
    detail::chosen_animations(state_->scene, settings.animation);
    if (state_->opening) find_camera(*state_->opening, settings.view.camera);
    state_->change_settings(settings);
}

double Shot::duration() const {
    double end = std::max(state_->animation_end.value_or(0), std::abs(settings().view.turntable));
    for (const Layer& layer : scene().layers) end = std::max(end, layer.duration);
    return end;
}

Frame Shot::frame(double time, FrameUse use) const {
    detail::check_finite(time, "the time");
    const std::shared_ptr<const Pose> pose = state_->pose(time);
    Frame frame = state_->stage->frame(*pose, state_->camera_at(*pose, time), settings(), use);
    frame.time = time;
    return frame;
}

std::vector<std::pair<uint32_t, std::string>> Shot::object_names() const {
    const std::vector<uint32_t> ids = detail::object_ids(*state_->opening);
    std::map<uint32_t, std::string> names;
    for (size_t i = 0; i < ids.size(); ++i) names.try_emplace(ids[i], *state_->opening->objects[i].name);
    return {names.begin(), names.end()};
}

}  // namespace rastrum
