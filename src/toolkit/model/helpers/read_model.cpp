// Reads the model that its argument names: glTF 2 that needs Draco, or whatever Assimp reads.
#include <draco/compression/decode.h>

#include "toolkit/model/gltf/gltf.h"
#include "toolkit/model/helpers/assimp_scene.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

std::vector<float> draco_values(const draco::PointAttribute& attribute, uint32_t point_count) {
    // The library would scale integers that are marked as normalized, which is the glTF accessor's to say.
    draco::GeometryAttribute plain = attribute;
    plain.set_normalized(false);
    std::vector<float> values(size_t{point_count} * attribute.num_components());
    for (uint32_t i = 0; i < point_count; ++i)
        if (!plain.ConvertValue(attribute.mapped_index(draco::PointIndex(i)),
                                &values[size_t{i} * attribute.num_components()]))
            detail::fail({"a Draco stream has an attribute that is no number"});
    return values;
}

DracoMesh decode_draco(std::span<const char> stream) {
    draco::DecoderBuffer buffer;
    buffer.Init(stream.data(), stream.size());
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) detail::fail({"a Draco stream is damaged: ", decoded.status().error_msg()});
    const draco::PointCloud& points = *decoded.value();
    DracoMesh result;
    for (int i = 0; i < points.num_attributes(); ++i)
        result.attributes[points.attribute(i)->unique_id()] = draco_values(*points.attribute(i), points.num_points());
    if (const auto* const mesh = dynamic_cast<const draco::Mesh*>(&points))
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
            for (const draco::PointIndex& corner : mesh->face(face)) result.indices.push_back(corner.value());
    return result;
}

Model read_named(const std::string& name, Limits& limits) {
    const Source file = Source::open(name);
    const auto decode = [&](std::span<const char> stream) {
        limits.allow_for_input(stream.size());
        return decode_draco(stream);
    };
    limits.allow_for_input(file.size());
    std::optional<Model> model = is_gltf(file) ? read_gltf(file, decode) : std::nullopt;
    return model ? std::move(*model) : read_with_assimp(name, limits);
}

}  // namespace
}  // namespace rastrum::model

int main(int count, char** arguments) {
    using namespace rastrum::model;
    return count != 2 ? 2 : serve([&](Limits& limits) { return read_named(arguments[1], limits); });
}
