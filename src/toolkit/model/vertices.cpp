#include "toolkit/model/vertices.h"

#include "toolkit/color/srgb_table.h"
#include "toolkit/support/check.h"

namespace rastrum::model {

PackedMesh pick_vertices(const PackedMesh& mesh, std::span<const uint32_t> picked) {
    PackedMesh result = mesh;
    result.indices = {};
    const auto pick = [&](auto& values) {
        if (values.empty()) return;
        values = generate(picked.size(), [&](size_t i) {
            if (picked[i] >= values.size())
                detail::fail({"the index ", picked[i], " is out of range: there are ", values.size(), " vertices"});
            return values[picked[i]];
        });
    };
    std::apply([&](auto&... arrays) { (pick(arrays), ...); },
               std::tie(result.positions, result.normals, result.tangents, result.uvs[0], result.uvs[1], result.colors,
                        result.joints, result.joint_weights));
    for (MorphTarget& target : result.morph_targets) {
        pick(target.positions);
        pick(target.normals);
    }
    return result;
}

Rgba8 stored_color(Float4 light) {
    const detail::SrgbTable& table = detail::SrgbTable::get();
    const auto encode = [&](float value) { return table.encode(value > 0 ? std::min(value, 1.0f) : 0); };
    return {encode(light.r), encode(light.g), encode(light.b), to_byte(light.a * 255)};
}

void Influences::add(size_t vertex, float joint, float weight) {
    if (weight == 0) return;
    detail::check_range(double(vertex), 0, double(weights_.size()) - 1, "the vertex that a joint moves");
    detail::check_range(joint, 0, UINT16_MAX, "a joint's index");
    detail::check_finite(weight, "a joint's weight");
    float* const weights = &weights_[vertex].x;
    const auto least = int(std::min_element(weights, weights + 4) - weights);
    if (weight <= weights[least]) return;
    weights[least] = weight;
    joints_[vertex][least] = uint16_t(joint);
}

void Influences::give_to(PackedMesh& mesh) const {
    mesh.joints = joints_;
    mesh.joint_weights = weights_;
}

}  // namespace rastrum::model
