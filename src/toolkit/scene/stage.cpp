#include "toolkit/scene/stage.h"

#include <set>

#include "toolkit/scene/framing.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene/studio.h"

namespace rastrum::detail {
namespace {

// A node's rotation, without its scale.
Mat3 orientation(const Mat4& transform) { return basis_facing(Vec3(transform[2]), Vec3(transform[1])); }

// How many pixels the diagonal of a shape's box would span, at the depth of the instance's nearest or middle point.
double pixels_across(const FrameCamera& camera, const Instance& instance, const Box3& own_box, bool at_nearest) {
    const double diagonal = glm::length(own_box.size()) * greatest_scale(instance.transform);
    const Vec3 eye = camera.position();
    const Vec3 point =
        at_nearest ? glm::clamp(eye, instance.bounds.min, instance.bounds.max) : instance.bounds.center();
    return diagonal / camera.pixel_size(std::max(glm::distance(eye, point), 1e-3 * diagonal + 1e-30));
}

int detail_for(double tolerances_across) {
    return std::clamp(std::ilogb(std::clamp(tolerances_across, 1.0, 1e9)) + 1, MeshCache::kLeastDetail,
                      MeshCache::kMostDetail);
}

// Points that sample a surface evenly just close up at this size.
float cloud_point_size(double pixels, size_t count) {
    return float(std::clamp(1.5 * pixels / std::sqrt(double(count)), 1.5, std::clamp(pixels / 120, 3.0, 32.0)));
}

// The studio is filtered once for all shots, so that a renderer keeps what it makes of it through a batch.
std::shared_ptr<const FilteredEnvironment> shared_filtering(const Environment& environment) {
    if (environment.textures.empty() || !environment.textures[0] || environment.textures[0]->name != "studio" ||
        environment.textures != studio_environment().textures)
        return std::make_shared<const FilteredEnvironment>(environment);
    static const auto studio = std::make_shared<const FilteredEnvironment>(studio_environment());
    return studio;
}

Backdrop chosen_backdrop(const Scene& scene, const RenderSettings& settings) {
    if (settings.transparent) return {kTransparent, kTransparent};
    const bool on_paper = settings.renderer == RendererKind::vector || settings.style >= DrawStyle::wireframe;
    return scene.backdrop.value_or(on_paper ? Backdrop{} : kStudioBackdrop);
}

}  // namespace

Stage::Stage(const Scene& scene, const Box3& box, MeshCache& meshes) : scene_(scene), meshes_(meshes) {
    if (box.empty()) return;
    origin_ = box.center();
    // A power of two, which scales exactly.
    if (const double radius = glm::length(box.size()) / 2; radius > 0) scale_ = std::ldexp(1.0, -std::ilogb(radius));
}

Frame Stage::frame(const Pose& pose, const PosedCamera& camera, const RenderSettings& settings, FrameUse use) const {
    Frame frame{.origin = origin_, .scale = scale_};
    frame.camera = place_camera(camera, settings);
    add_instances(frame, pose, settings, use);
    settle_depths(frame);
    if (use == FrameUse::tracing && camera.camera.near == 0 && camera.camera.projection == Projection::perspective)
        frame.camera.near = 0;
    add_lighting(frame, pose, settings);
    frame.fog = pose.fog;
    if (frame.fog) {
        frame.fog->start *= scale_;
        frame.fog->end *= scale_;
        frame.fog->density /= scale_;
    }
    frame.backdrop = chosen_backdrop(scene_, settings);
    frame.transparent = settings.transparent;
    return frame;
}

FrameCamera Stage::place_camera(const PosedCamera& posed, const RenderSettings& settings) const {
    FrameCamera camera{posed.camera, settings.width, settings.height};
    for (double* length : {&camera.height, &camera.near, &camera.far, &camera.aperture, &camera.focus})
        *length *= scale_;
    if (camera.projection != Projection::perspective) camera.aperture = 0;
    const Mat3 rotation = orientation(posed.transform);
    const Vec3 position = (Vec3(posed.transform[3]) - origin_) * scale_;
    camera.frame_from_view = affine(rotation, position);
    camera.view_from_frame = affine(glm::transpose(rotation), -position * rotation);
    return camera;
}

FrameLight Stage::place_light(const PosedLight& posed) const {
    FrameLight light{posed.light, (Vec3(posed.transform[3]) - origin_) * scale_, -orientation(posed.transform)[2]};
    if (light.kind == LightKind::directional) return light;
    light.range *= scale_;
    light.radius *= scale_;
    light.attenuation /= Vec3(1, scale_, scale_ * scale_);
    const double greatest = largest(light.attenuation);
    light.attenuation /= greatest;
    light.intensity = std::min(light.intensity / greatest, 1e20);
    return light;
}

FrameEnvironment Stage::place_environment(const Environment& environment, const Mat3& frame_from_upright) const {
    const std::lock_guard lock(mutex_);
    auto& filtered = filtered_[{environment.mapping, environment.textures}];
    if (!filtered) filtered = shared_filtering(environment);
    return {filtered, environment.color * environment.intensity,
            glm::transpose(frame_from_upright * rotation_about({0, 1, 0}, environment.rotation))};
}

void Stage::add_instances(Frame& frame, const Pose& pose, const RenderSettings& settings, FrameUse use) const {
    const std::vector<uint32_t> ids = object_ids(pose);
    for (size_t i = 0; i < pose.objects.size(); ++i) {
        const PosedObject& object = pose.objects[i];
        if (!object.shows()) continue;
        const Material& material = pose.materials[object.material];
        Instance instance{
            .geometry = object.geometry,
            .mesh = object.mesh->mesh(),
            .transform = affine(Mat3(object.transform) * scale_, (Vec3(object.transform[3]) - origin_) * scale_),
            .material = object.material,
            .object_id = ids[i],
            .casts_shadows = object.casts_shadows};
        // An exact shape may stray from its mesh by the tolerance that the mesh was made to.
        const bool is_curved =
            !std::holds_alternative<PackedMesh>(*object.geometry) && !std::holds_alternative<Volume>(*object.geometry);
        const Box3& box = object.mesh->box();
        instance.bounds =
            transformed(box.grown(is_curved ? std::ldexp(glm::length(box.size()), 1 - MeshCache::kFramingDetail) : 0),
                        instance.transform);
        if (is_curved && (use == FrameUse::drawing || std::holds_alternative<CurveShape>(*object.geometry))) {
            const int detail = detail_for(pixels_across(frame.camera, instance, box, true) / settings.tolerance);
            instance.mesh = meshes_.get(*object.geometry, MeshNeeds::of(material), detail)->mesh();
        }
        if (instance.mesh->topology == Topology::points)
            instance.point_size = material.point_size > 0
                                      ? material.point_size
                                      : cloud_point_size(pixels_across(frame.camera, instance, box, false),
                                                         instance.mesh->positions.size());
        include(frame.bounds, instance.bounds);
        frame.instances.push_back(std::move(instance));
    }
}

void Stage::add_lighting(Frame& frame, const Pose& pose, const RenderSettings& settings) const {
    const Mat3 upright = upright_basis(settings.view.up);
    if (settings.lighting == Lighting::studio ||
        (settings.lighting == Lighting::automatic && pose.lights.empty() && !pose.environment)) {
        const Mat3 turn = frame_from_studio(frame.camera);
        frame.lights = studio_lights(turn);
        frame.environment = place_environment(studio_environment(), turn);
    } else {
        for (const PosedLight& light : pose.lights)
            if (light.light.intensity > 0) frame.lights.push_back(place_light(light));
        frame.environment = place_environment(pose.environment.value_or(Environment{.color = Float3(0)}), upright);
    }
    for (FrameLight& light : frame.lights) light.casts_shadows &= settings.shadows;
    frame.materials.reserve(pose.materials.size());
    for (const Material& material : pose.materials) {
        frame.materials.push_back(
            {material, material.environment ? place_environment(*material.environment, upright) : frame.environment});
        frame.materials.back().attenuation_distance *= scale_;
    }
}

std::vector<uint32_t> object_ids(const Pose& pose) {
    std::set<uint32_t> given;
    for (const PosedObject& object : pose.objects) given.insert(object.given_id);
    std::vector<uint32_t> ids;
    uint32_t last = 0;
    for (size_t i = 0; i < pose.objects.size(); ++i) {
        const PosedObject& object = pose.objects[i];
        if (object.given_id == 0 && (i == 0 || object.ordinal != pose.objects[i - 1].ordinal))
            while (given.contains(++last)) continue;
        ids.push_back(object.given_id ? object.given_id : last);
    }
    return ids;
}

}  // namespace rastrum::detail
