#include "toolkit/model/gltf/reader.h"
#include "toolkit/model/vertices.h"

namespace rastrum::model {
namespace {

enum GltfMode { kPoints, kLines, kLineLoop, kLineStrip, kTriangles, kTriangleStrip, kTriangleFan, kModeCount };

// Strips, loops and fans as separate lines and triangles.
SharedArray<uint32_t> separate_elements(GltfMode mode, const SharedArray<uint32_t>& order) {
    const size_t count = order.size();
    if (count < (mode < kTriangles ? 2 : 3)) return {};
    if (mode < kTriangles)
        return generate(2 * (count - (mode == kLineStrip)), [&](size_t i) { return order[(i + 1) / 2 % count]; });
    return generate(3 * (count - 2), [&](size_t i) {
        const size_t triangle = i / 3, corner = i % 3;
        if (mode == kTriangleFan) return order[corner == 0 ? 0 : triangle + corner];
        return order[triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner)];
    });
}

class GltfPrimitiveReader {
public:
    GltfPrimitiveReader(GltfDocument& document, const Json& primitive)
        : document_(document), buffers_(document.buffers), primitive_(primitive), attributes_(primitive["attributes"]) {
        const Json draco = primitive.extension("KHR_draco_mesh_compression");
        if (!draco || !document.decode_draco) return;
        draco_ = document.decode_draco(buffers_.view(draco["bufferView"]).text());
        draco_ids_ = draco["attributes"];
    }

    PackedMesh read() {
        // The specification asks for flat shading where there are no normals.
        PackedMesh mesh{.positions = attribute<Float3>("POSITION"),
                        .normals = attribute<Float3>("NORMAL"),
                        .tangents = attribute<Float4>("TANGENT"),
                        .uvs = {attribute<Float2>("TEXCOORD_0"), attribute<Float2>("TEXCOORD_1")},
                        .colors = colors(),
                        .crease_angle = 0};
        read_joints(mesh);
        for (const Json& target : primitive_["targets"].items())
            mesh.morph_targets.push_back({offsets(target["POSITION"]), offsets(target["NORMAL"])});
        connect(mesh);
        return mesh;
    }

private:
    SharedArray<float> numbers(const std::string& name, size_t width) {
        const Json index = attributes_[name];
        if (!index) return {};
        if (!draco_ids_ || !(*draco_ids_)[name]) {
            if (name == "POSITION" && !buffers_.accessor(index)["bufferView"] && !buffers_.accessor(index)["sparse"])
                index.reject("has no data");
            return buffers_.floats(index, width);
        }
        std::vector<float> values = draco_.attributes[(*draco_ids_)[name].count()];
        const Json& accessor = buffers_.accessor(index);
        if (values.empty() || GltfBuffers::width_of(accessor) != width) index.reject("is not in the Draco stream");
        const float unit = GltfBuffers::unit_of(accessor);
        for (float& value : values) value /= unit;
        return values;
    }

    template <class Vector>
    SharedArray<Vector> attribute(const std::string& name) {
        return as_vectors<Vector>(numbers(name, Vector::length()));
    }

    SharedArray<Float3> offsets(const Json& index) {
        return index ? as_vectors<Float3>(buffers_.floats(index, 3)) : SharedArray<Float3>();
    }

    SharedArray<Rgba8> colors() {
        if (!attributes_["COLOR_0"]) return {};
        const size_t width = GltfBuffers::width_of(buffers_.accessor(attributes_["COLOR_0"])) == 3 ? 3 : 4;
        const SharedArray<float> light = numbers("COLOR_0", width);
        buffers_.charge(light.size(), primitive_);
        return generate(light.size() / width, [&](size_t i) {
            const float* const color = &light[i * width];
            return stored_color({color[0], color[1], color[2], width == 4 ? color[3] : 1});
        });
    }

    void read_joints(PackedMesh& mesh) {
        std::vector<std::pair<SharedArray<Float4>, SharedArray<Float4>>> sets;
        for (std::string n = "0"; attributes_["JOINTS_" + n]; n = std::to_string(sets.size())) {
            const auto& set = sets.emplace_back(attribute<Float4>("JOINTS_" + n), attribute<Float4>("WEIGHTS_" + n));
            if (set.first.size() != mesh.positions.size() || set.second.size() != mesh.positions.size())
                attributes_.reject("must have joints and weights for each position");
            buffers_.charge(set.first.size() * sizeof(Float4), primitive_);
        }
        if (sets.empty()) return;
        Influences influences(mesh.positions.size());
        for (const auto& [joints, weights] : sets)
            for (size_t vertex = 0; vertex < joints.size(); ++vertex)
                for (int k = 0; k < 4; ++k) influences.add(vertex, joints[vertex][k], weights[vertex][k]);
        influences.give_to(mesh);
    }

    void connect(PackedMesh& mesh) {
        const auto mode = primitive_["mode"] ? GltfMode(primitive_["mode"].index(kModeCount)) : kTriangles;
        const Json indices = primitive_["indices"];
        mesh.topology = mode == kPoints ? Topology::points : mode < kTriangles ? Topology::lines : Topology::triangles;
        if (mode == kPoints && (!indices || draco_ids_)) return;
        SharedArray<uint32_t> order = draco_ids_ ? SharedArray<uint32_t>(std::move(draco_.indices))
                                      : indices  ? buffers_.indices(indices)
                                                 : counting(mesh.positions.size());
        buffers_.charge(order.size() * sizeof(uint32_t), primitive_);
        if (mode == kPoints) return void(mesh = pick_vertices(mesh, order));
        if (mode != kLines && mode != kTriangles && !draco_ids_) order = separate_elements(mode, order);
        const size_t spare = order.size() % (mode < kTriangles ? 2 : 3);
        if (spare > 0)
            document_.model.warnings.push_back(primitive_.path() + " ends in an unfinished line or triangle");
        mesh.indices = {std::span(order).first(order.size() - spare), std::make_shared<SharedArray<uint32_t>>(order)};
    }

    GltfDocument& document_;
    GltfBuffers& buffers_;
    Json primitive_, attributes_;
    std::optional<Json> draco_ids_;
    DracoMesh draco_;
};

}  // namespace

std::vector<Part> read_gltf_mesh(GltfDocument& document, const Json& mesh) {
    std::vector<Part> parts;
    for (const Json& primitive : mesh["primitives"].items()) {
        if (!primitive["attributes"]["POSITION"]) continue;
        const Json material = primitive["material"];
        parts.push_back({share(GltfPrimitiveReader(document, primitive).read()),
                         material ? material.index(document.model.scene.materials.size()) : kNone});
    }
    return parts;
}

}  // namespace rastrum::model
