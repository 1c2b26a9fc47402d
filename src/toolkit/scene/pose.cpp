#include "toolkit/scene/pose.h"

#include "toolkit/scene/animated.h"
#include "toolkit/scene/deform.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene/studio.h"
#include "toolkit/scene/validate.h"
#include "toolkit/support/check.h"

namespace rastrum::detail {
namespace {

// What a node passes on to those under it.
struct Inheritance {
    Mat4 transform{1};
    bool visible = true, casts_shadows = true;
    uint32_t object_id = 0;
};

std::vector<Inheritance> inherit(const Scene& scene, const AnimatedScene& animated) {
    std::vector<Inheritance> states(scene.nodes.size());
    for (const int index : parents_first(scene)) {
        const Node& node = animated.node(index);
        const Inheritance above = node.parent == kNone ? Inheritance{} : states[node.parent];
        states[index] = {above.transform * node.placement.to_matrix(), above.visible && node.visible,
                         above.casts_shadows && node.casts_shadows, node.object_id ? node.object_id : above.object_id};
    }
    return states;
}

// The mesh is posed in the space of its first joint, so that its numbers stay small wherever the skeleton goes.
void apply_skin(const Skin& skin, std::span<const Inheritance> states, PosedObject& object) {
    std::vector<Mat4> joints(skin.joints.size());
    for (size_t i = 0; i < joints.size(); ++i)
        joints[i] = states[skin.joints[i]].transform *
                    (skin.inverse_bind_matrices.empty() ? Mat4(1) : skin.inverse_bind_matrices[i]);
    object.transform = !joints.empty() && is_invertible(joints[0]) ? joints[0] : Mat4(1);
    const Mat4 back = glm::inverse(object.transform);
    std::vector<glm::mat4> relative(joints.size());
    for (size_t i = 0; i < joints.size(); ++i) relative[i] = back * joints[i];
    object.mesh = std::make_shared<const BoundedMesh>(skinned(*object.mesh->mesh(), relative));
}

PosedCamera posed_camera(const Node& node, const std::string& name, const Mat4& transform, const Mat4& parent) {
    PosedCamera posed{*node.camera, transform, &name};
    if (posed.camera.focus == 0 && node.placement.target)
        posed.camera.focus = glm::distance(Vec3(transform[3]), apply(parent, *node.placement.target));
    return posed;
}

class Poser {
public:
    Poser(const RenderSettings& settings, MeshCache& meshes) : settings_(settings), meshes_(meshes) {}

    Pose pose(const Scene& scene, double time) {
        Contents contents = unfold(scene, settings_.animation, time, kNone);
        contents.pose.materials = std::move(materials_);
        return std::move(contents.pose);
    }

private:
    struct Contents {
        Pose pose;
        uint32_t ordinals = 0;
    };

    int add_material(Material material) {
        if (settings_.shading) material.shading = *settings_.shading;
        materials_.push_back(std::move(material));
        return int(materials_.size()) - 1;
    }

    int plain_material_for(const Geometry& geometry) {
        const PackedMesh* const mesh = std::get_if<PackedMesh>(&geometry);
        const bool colored = mesh && !mesh->colors.empty();
        if (plain_[colored] == kNone) plain_[colored] = add_material(plain_material(colored));
        return plain_[colored];
    }

    Contents unfold(const Scene& scene, const std::string& animation, double time, int only_material) {
        const AnimatedScene animated(scene, chosen_animations(scene, animation), time);
        const std::vector<Inheritance> states = inherit(scene, animated);
        const int first_material = int(materials_.size());
        if (only_material == kNone)
            for (const Material& material : animated.materials) add_material(material);
        const auto material_of = [&](int index) {
            return only_material != kNone || index == kNone ? only_material : first_material + index;
        };
        Contents contents{{.environment = animated.environment, .fog = animated.fog}};
        for (int index = 0; index < int(scene.nodes.size()); ++index) {
            const Node& node = animated.node(index);
            const Inheritance& state = states[index];
            const std::string& name = scene.nodes[index].name;
            for (const Part& part : node.parts) {
                PosedObject object = object_of(part.geometry, material_of(part.material), state);
                object.ordinal = contents.ordinals;
                object.name = &name;
                deform(scene, node, states, object);
                contents.pose.objects.push_back(std::move(object));
            }
            contents.ordinals += !node.parts.empty();
            if (node.light) add_light(contents.pose, {*node.light, Mat4(1)}, state);
            if (node.camera)
                contents.pose.cameras.push_back(posed_camera(
                    node, name, state.transform, node.parent == kNone ? Mat4(1) : states[node.parent].transform));
            if (node.instance)
                add_instance(contents,
                             instance(*node.instance, time - node.instance_delay, material_of(node.instance_material)),
                             state, name);
        }
        return contents;
    }

    // A scene is unfolded once, however many instances it has.
    const Contents& instance(const Scene& scene, double time, int only_material) {
        const std::tuple key(&scene, time, only_material);
        if (const auto found = instances_.find(key); found != instances_.end()) return found->second;
        const std::string& animation = settings_.animation == "none" ? settings_.animation : scene.settings.animation;
        return instances_[key] = unfold(scene, animation, time, only_material);
    }

    PosedObject object_of(const GeometryPtr& geometry, int material, const Inheritance& state) {
        if (material == kNone) material = plain_material_for(*geometry);
        return {.geometry = geometry,
                .mesh = meshes_.get(*geometry, MeshNeeds::of(materials_[material])),
                .transform = state.transform,
                .material = material,
                .given_id = state.object_id,
                .visible = state.visible,
                .casts_shadows = state.casts_shadows};
    }

    static void deform(const Scene& scene, const Node& node, std::span<const Inheritance> states, PosedObject& object) {
        const bool morphs =
            std::any_of(node.morph_weights.begin(), node.morph_weights.end(), [](double w) { return w != 0; });
        if (morphs && !object.mesh->mesh()->morph_targets.empty())
            object.mesh = std::make_shared<const BoundedMesh>(morphed(*object.mesh->mesh(), node.morph_weights));
        if (node.skin != kNone && !object.mesh->mesh()->joints.empty())
            apply_skin(scene.skins[node.skin], states, object);
    }

    static void add_light(Pose& pose, PosedLight light, const Inheritance& state) {
        light.transform = state.transform * light.transform;
        if (!state.visible) light.light.intensity = 0;
        pose.lights.push_back(light);
    }

    static void add_instance(Contents& contents, const Contents& inner, const Inheritance& state,
                             const std::string& name) {
        for (PosedObject object : inner.pose.objects) {
            object.transform = state.transform * object.transform;
            object.ordinal += contents.ordinals;
            object.visible &= state.visible;
            object.casts_shadows &= state.casts_shadows;
            if (state.object_id) object.given_id = state.object_id;
            if (!name.empty() && (state.object_id || object.name->empty())) object.name = &name;
            contents.pose.objects.push_back(std::move(object));
        }
        contents.ordinals += inner.ordinals;
        for (const PosedLight& light : inner.pose.lights) add_light(contents.pose, light, state);
    }

    const RenderSettings& settings_;
    MeshCache& meshes_;
    std::vector<Material> materials_;
    std::array<int, 2> plain_{kNone, kNone};
    std::map<std::tuple<const Scene*, double, int>, Contents> instances_;
};

}  // namespace

bool PosedObject::shows() const { return visible && mesh->mesh()->element_count() > 0 && is_invertible(transform); }

double PosedObject::reach(Vec3 origin, Vec3 direction, double at_least) const {
    const double offset = glm::dot(Vec3(transform[3]) - origin, direction);
    const Vec3 local = direction * Mat3(transform);
    if (const auto* sphere = std::get_if<SphereShape>(geometry.get()))
        return std::max(at_least, offset + sphere->radius * glm::length(local));
    return offset + mesh->reach(local, at_least - offset);
}

double Pose::reach(Vec3 origin, Vec3 direction) const {
    double furthest = -std::numeric_limits<double>::infinity();
    for (const PosedObject& object : objects)
        if (object.shows()) furthest = std::max(furthest, object.reach(origin, direction, furthest));
    return furthest;
}

Box3 Pose::bounds() const {
    Box3 box;
    for (int axis = 0; axis < 3; ++axis) {
        box.max[axis] = reach(Vec3(0), Mat3(1)[axis]);
        box.min[axis] = -reach(Vec3(0), -Mat3(1)[axis]);
    }
    return box;
}

std::vector<const Animation*> chosen_animations(const Scene& scene, const std::string& choice) {
    std::vector<const Animation*> all;
    std::string names;
    for (const Animation& animation : scene.animations) {
        if (choice.empty() || choice == animation.name) return {&animation};
        names += (all.empty() ? "" : ", ") + (animation.name.empty() ? std::to_string(all.size()) : animation.name);
        all.push_back(&animation);
    }
    for (size_t index = 0; index < all.size(); ++index)
        if (choice == std::to_string(index)) return {all[index]};
    if (choice == "all") return all;
    if (choice.empty() || choice == "none") return {};
    fail({"there is no animation \"", choice, "\"; the scene has ", all.empty() ? "none" : names});
}

std::optional<double> animation_end(const Scene& scene, const std::string& choice) {
    if (choice == "none") return {};
    std::optional<double> end;
    for (const Animation* animation : chosen_animations(scene, choice))
        end = std::max(end.value_or(0), animation->duration());
    for (const Node& node : scene.nodes)
        if (node.instance)
            if (const auto inner = animation_end(*node.instance, node.instance->settings.animation))
                end = std::max(end.value_or(0), *inner + node.instance_delay);
    return end;
}

Pose pose_scene(const Scene& scene, const RenderSettings& settings, double time, MeshCache& meshes) {
    return Poser(settings, meshes).pose(scene, time);
}

}  // namespace rastrum::detail
