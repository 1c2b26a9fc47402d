#include "toolkit/scene_file/nodes.h"

#include "toolkit/scene/pose.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene/validate.h"
#include "toolkit/scene_file/materials.h"
#include "toolkit/scene_file/node_fields.h"
#include "toolkit/scene_file/repeats.h"
#include "toolkit/scene_file/shapes.h"

namespace rastrum::scene_file {
namespace {

// Scales a model so that its longest side has this size, and stands it on the origin.
Mat4 fitted(const Scene& model, double size) {
    detail::validate(model);
    detail::MeshCache meshes;
    // Flat shading needs no normals to be made.
    const Box3 box =
        detail::pose_scene(model, {.animation = model.settings.animation, .shading = Shading::flat}, 0, meshes)
            .bounds();
    if (box.empty() || !(detail::largest(box.size()) > 0)) return Mat4(1);
    const double scale = size / detail::largest(box.size());
    return detail::affine(Mat3(scale), -scale * Vec3(box.center().x, box.min.y, box.center().z));
}

void check_turns(const Value& value) {
    check_alternatives(value, {known_key("rotation"), known_key("direction")}, false);
}

}  // namespace

// What a node holds, as against where it is. This is what "repeat" copies.
struct SceneBuilder::Contents {
    GeometryPtr geometry;
    const Value *model = nullptr, *use = nullptr, *light = nullptr, *camera = nullptr, *children = nullptr;
    const Value *material = nullptr, *weights = nullptr;
    double delay = 0;
};

Fields SceneBuilder::node_fields(Node& node) {
    const Animator keys = animator(int(scene_.nodes.size()));
    return Fields{{"name", node.name, text}, keys.field("visible", Property::visible, node.visible, boolean)} +
           placement_fields(node.placement, source_, keys);
}

Fields SceneBuilder::content_fields(Contents& contents) {
    return shape_fields(contents.geometry, source_) + Fields{{"model", contents.model}, {"use", contents.use}};
}

void SceneBuilder::add_node(const Value& value, int parent, const Value* material) {
    Node node{.parent = parent};
    Contents contents;
    std::optional<std::vector<Copy>> copies;
    const auto cut = [&](const Value& planes) {
        if (!contents.geometry) planes.fail({"this node has no shape to cut"});
        contents.geometry = share(read_cut(planes, *contents.geometry, source_));
    };
    const Fields kinds = content_fields(contents);
    read(value, node_fields(node) + kinds +
                    Fields{{"cut", cut},
                           {"material", contents.material},
                           {"morph_weights", contents.weights},
                           {"light", contents.light},
                           {"camera", contents.camera},
                           {"children", contents.children},
                           {"repeat", copies, in(source_, read_repeat)},
                           {"delay", contents.delay, number},
                           {"shadows", node.casts_shadows, boolean},
                           {"id", node.object_id, whole(1, (1 << 24) - 1)}});
    check_alternatives(value, kinds, false);
    check_turns(value);
    located(value, [&](const Value& /*value*/) { source_.spend_nodes(1); });
    const int index = scene_.add(std::move(node));
    if (!copies) return fill(index, contents, material);

    SceneBuilder inner(source_, true);
    inner.fill(inner.scene_.add(Node{.name = scene_.nodes[index].name}), contents, material);
    const auto original = std::make_shared<const Scene>(inner.finish());
    for (const Copy& copy : *copies)
        scene_.add(Node{.parent = index,
                        .placement = {.matrix = copy.transform},
                        .instance = original,
                        .instance_delay = copy.delay});
}

void SceneBuilder::fill(int index, const Contents& contents, const Value* material) {
    if (contents.material) material = contents.material;
    Node& node = scene_.nodes[index];
    const Animator keys = animator(index);
    node.instance_delay = contents.delay;
    if (contents.geometry) node.parts.push_back({contents.geometry, material_index(material)});
    if (contents.weights)
        keys.field("", Property::morph_weights, node.morph_weights, list_of(number, 1)).use(*contents.weights);
    if (contents.light) {
        read_short(*contents.light, light_fields(node.light.emplace(), source_, keys));
        located(*contents.light, [&](const Value& /*value*/) { detail::validate(*node.light); });
    }
    if (contents.camera) {
        if (is_object_) contents.camera->fail({"a camera cannot be in an object or be repeated"});
        read_short(*contents.camera, camera_fields(node.camera.emplace(), keys));
        located(*contents.camera, [&](const Value& /*value*/) { detail::validate(*node.camera); });
    }
    node.instance_material = material_index(contents.material);
    if (contents.use) node.instance = object(source_.named("objects", "object", *contents.use), source_);
    if (contents.model)
        located(*contents.model, [&](const Value& model) { add_model(index, model, contents.material); });
    if (contents.children)
        for (const Value* child : list(*contents.children)) add_node(*child, index, material);
}

void SceneBuilder::add_model(int index, const Value& value, const Value* material) {
    Node node{.name = scene_.nodes[index].name,
              .parent = index,
              .instance_material = material_index(material),
              .instance_delay = scene_.nodes[index].instance_delay};
    const auto choose_animation = [&](const Value& name) {
        detail::chosen_animations(*node.instance, text(name));
        source_.spend_nodes(double(node.instance->nodes.size()));
        Scene model = *node.instance;
        model.settings.animation = text(name);
        node.instance = std::make_shared<const Scene>(std::move(model));
    };
    read_short(value, {required({"file", node.instance, in(source_, included_scene)}),
                       {"animation", choose_animation},
                       {"fit", node.placement.matrix,
                        [&](const Value& size) { return fitted(*node.instance, positive(size)); }}});
    scene_.add(std::move(node));
}

void SceneBuilder::add_light(const Value& value) {
    Node node;
    read(value, node_fields(node) + light_fields(node.light.emplace(), source_, animator(int(scene_.nodes.size()))));
    located(value, [&](const Value& /*value*/) { detail::validate(*node.light); });
    add_aimed(value, std::move(node));
}

void SceneBuilder::add_camera(const Value& value) {
    Node node;
    read(value, node_fields(node) + camera_fields(node.camera.emplace(), animator(int(scene_.nodes.size()))));
    if (!value.find("position") && !value.find("matrix"))
        value.fail(
            {"a camera needs a position; for one that frames the scene by itself, put these keys under \"view\""});
    located(value, [&](const Value& /*value*/) { detail::validate(*node.camera); });
    add_aimed(value, std::move(node));
}

// One that is not turned looks at the origin.
void SceneBuilder::add_aimed(const Value& value, Node node) {
    check_turns(value);
    if (!value.find("look_at") && !value.find("rotation") && !value.find("direction") && !value.find("matrix"))
        node.placement.target = Vec3(0);
    located(value, [&](const Value& /*value*/) { source_.spend_nodes(1); });
    scene_.add(std::move(node));
}

int SceneBuilder::material_index(const Value* value) {
    if (!value) return kNone;
    const Value& definition = value->is_scalar() ? source_.named("materials", "material", *value) : *value;
    if (!materials_.contains(&definition)) {
        located(definition, [&](const Value& /*value*/) { source_.spend(sizeof(Material) * 4); });
        Material material = read_material(definition, source_, animator(int(scene_.materials.size())));
        material.name = value->scalar;
        materials_[&definition] = scene_.add(std::move(material));
    }
    return materials_[&definition];
}

std::shared_ptr<const Scene> SceneBuilder::object(const Value& definition, Source& source) {
    return source.once<Scene>(definition, "object", [&](const Value& /*value*/) {
        SceneBuilder builder(source, true);
        for (const Value* node : one_or_many(definition)) builder.add_node(*node);
        return std::make_shared<const Scene>(builder.finish());
    });
}

Scene SceneBuilder::finish() {
    if (!tracks_.empty()) scene_.animations.push_back({"", std::move(tracks_)});
    return std::move(scene_);
}

}  // namespace rastrum::scene_file
