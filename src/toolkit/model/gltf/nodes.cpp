#include <glm/gtc/type_ptr.hpp>

#include "toolkit/model/gltf/reader.h"
#include "toolkit/scene/validate.h"

namespace rastrum::model {
namespace {

Placement gltf_placement(const Json& node) {
    Placement placement{node["translation"].vector(Vec3(0)), node["rotation"].vector(Vec4(0, 0, 0, 1)),
                        node["scale"].vector(Vec3(1))};
    if (const Json matrix = node["matrix"]) {
        const std::vector<double> numbers = matrix.numbers();
        if (numbers.size() != 16) matrix.reject("must have 16 numbers");
        placement.matrix = glm::make_mat4(numbers.data());
    }
    return placement;
}

Camera gltf_camera(const Json& json) {
    const bool is_orthographic = json["type"].text() == "orthographic";
    const Json lens = json[is_orthographic ? "orthographic" : "perspective"];
    Camera camera{.near = lens["znear"].number(0), .far = lens["zfar"].number(0)};
    if (is_orthographic) camera.projection = Projection::orthographic;
    if (is_orthographic) camera.height = 2 * std::abs(lens["ymag"].number());
    if (!is_orthographic) camera.fov = lens["yfov"].number();
    return usable(camera);
}

Light gltf_light(const Json& json) {
    const std::string_view type = json["type"].text();
    return {.kind = type == "directional" ? LightKind::directional
                    : type == "spot"      ? LightKind::spot
                                          : LightKind::point,
            .color = glm::max(json["color"].vector(Vec3(1)), 0.0),
            .intensity = std::max(json["intensity"].number(1), 0.0),
            .range = std::max(json["range"].number(0), 0.0),
            .inner_angle = json["spot"]["innerConeAngle"].number(0),
            .outer_angle = json["spot"]["outerConeAngle"].number(kPi / 4)};
}

class GltfNodeReader {
public:
    explicit GltfNodeReader(GltfDocument& document)
        : document_(document),
          scene_(document.model.scene),
          nodes_(document.root["nodes"].items()),
          meshes_(document.root["meshes"].items()),
          cameras_(document.root["cameras"].items()),
          lights_(document.root.extension("KHR_lights_punctual")["lights"].items()) {}

    void read() {
        count_nodes(nodes_.size(), document_.root["nodes"]);
        for (const Json& node : nodes_)
            scene_.add(Node{std::string(node["name"].text("")), kNone, gltf_placement(node)});
        link_children();
        for (const Json& skin : document_.root["skins"].items()) scene_.skins.push_back(read_skin(skin));
        const std::vector<bool> shown = shown_nodes();
        for (size_t i = 0; i < nodes_.size(); ++i)
            if (shown[i]) fill_node(int(i));
    }

private:
    void count_nodes(size_t more, const Json& cause) {
        if ((node_count_ += more) > kMaxNodes) cause.reject("makes more than " + std::to_string(kMaxNodes) + " nodes");
    }

    void link_children() {
        for (size_t parent = 0; parent < nodes_.size(); ++parent) {
            for (const Json& child : nodes_[parent]["children"].items()) {
                int& link = scene_.nodes[child.index(nodes_.size())].parent;
                if (link != kNone && link != int(parent)) child.reject("has another parent too");
                link = int(parent);
            }
        }
    }

    // With no scene, all are.
    std::vector<bool> shown_nodes() const {
        const std::vector<Json> scenes = document_.root["scenes"].items();
        const Json chosen = document_.root["scene"];
        std::vector<bool> shown(nodes_.size(), scenes.empty());
        if (!scenes.empty())
            for (const Json& root : scenes[chosen ? chosen.index(scenes.size()) : 0]["nodes"].items())
                shown[root.index(nodes_.size())] = true;
        for (const int node : detail::parents_first(scene_))
            if (const int parent = scene_.nodes[node].parent; parent != kNone && shown[parent]) shown[node] = true;
        return shown;
    }

    Skin read_skin(const Json& json) {
        Skin skin;
        for (const Json& joint : json["joints"].items()) skin.joints.push_back(joint.index(nodes_.size()));
        if (const Json index = json["inverseBindMatrices"]) {
            const auto matrices = as_vectors<glm::mat4>(document_.buffers.floats(index, 16));
            if (matrices.size() < skin.joints.size()) index.reject("must have a matrix for each joint");
            skin.inverse_bind_matrices.assign(matrices.begin(), matrices.begin() + skin.joints.size());
        }
        return skin;
    }

    void fill_node(int index) {
        const Json& json = nodes_[index];
        Node& node = scene_.nodes[index];
        if (const Json camera = json["camera"]) node.camera = gltf_camera(cameras_[camera.index(cameras_.size())]);
        if (const Json light = json.extension("KHR_lights_punctual")["light"])
            node.light = gltf_light(lights_[light.index(lights_.size())]);
        if (!json["mesh"]) return;
        const auto [parts, is_new] = parts_.try_emplace(json["mesh"].index(meshes_.size()));
        const Json& mesh = meshes_[parts->first];
        if (is_new) parts->second = read_gltf_mesh(document_, mesh);
        count_nodes(std::max<size_t>(parts->second.size(), 1) - 1, json);
        node.parts = parts->second;
        node.morph_weights = (json["weights"] ? json : mesh)["weights"].numbers();
        if (json["skin"]) node.skin = json["skin"].index(scene_.skins.size());
        if (const Json instances = json.extension("EXT_mesh_gpu_instancing")["attributes"])
            add_instances(index, instances);
    }

    void add_instances(int parent, const Json& attributes) {
        const auto numbers = [&](const char* name, size_t width) {
            return attributes[name] ? document_.buffers.floats(attributes[name], width) : SharedArray<float>();
        };
        const auto offsets = as_vectors<Float3>(numbers("TRANSLATION", 3)),
                   scales = as_vectors<Float3>(numbers("SCALE", 3));
        const auto rotations = as_vectors<Float4>(numbers("ROTATION", 4));
        const size_t count = std::max({offsets.size(), rotations.size(), scales.size()});
        Node instance{scene_.nodes[parent].name, parent, {}, std::exchange(scene_.nodes[parent].parts, {})};
        count_nodes(count * std::max<size_t>(instance.parts.size(), 1), attributes);
        for (size_t i = 0; i < count; ++i) {
            if (i < offsets.size()) instance.placement.translation = offsets[i];
            if (i < rotations.size()) instance.placement.rotation = rotations[i];
            if (i < scales.size()) instance.placement.scale = scales[i];
            scene_.add(instance);
        }
    }

    GltfDocument& document_;
    Scene& scene_;
    std::vector<Json> nodes_, meshes_, cameras_, lights_;
    std::map<int, std::vector<Part>> parts_;
    size_t node_count_ = 0;
};

}  // namespace

void read_gltf_nodes(GltfDocument& document) { GltfNodeReader(document).read(); }

}  // namespace rastrum::model
