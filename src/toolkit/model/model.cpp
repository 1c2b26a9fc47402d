#include "toolkit/model/model.h"

#include "toolkit/model/input/paths.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

// A highlight broader than this would veil the colour, so it is dimmed as it spreads.
constexpr float kBroadestHighlight = 16;

float within(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

Float3 to_light(Float3 stored, float most = 1) {
    return Transfer::srgb().decode(Vec3(within(stored.r, most), within(stored.g, most), within(stored.b, most)));
}

// Exporters write black for a colour that a map replaces.
Float3 factor_for(const TextureMap& map, Float3 color) { return map && color == Float3(0) ? Float3(1) : color; }

}  // namespace

void check_mesh_size(size_t vertices, size_t triangles) {
    if (vertices > kMaxVertices) detail::fail({"it has ", vertices, " vertices; the limit is ", kMaxVertices});
    if (triangles > kMaxTriangles) detail::fail({"it has ", triangles, " triangles; the limit is ", kMaxTriangles});
}

TexturePtr Model::picture_in_file(const std::string& referrer, std::string_view reference) {
    const auto [known, is_new] = by_reference_.try_emplace({referrer, std::string(reference)});
    if (!is_new) return known->second;
    const std::optional<std::string> file = find_file(referrer, reference);
    if (!file) {
        warnings.push_back("the texture " + to_utf8(reference) + why_missing(reference));
        return nullptr;
    }
    TexturePtr& stand_in = by_file_[*file];
    if (!stand_in) {
        stand_in = embedded_picture(*file, {});
        pictures.back().file = *file;
    }
    return known->second = stand_in;
}

TexturePtr Model::embedded_picture(const std::string& name, const Source& bytes) {
    pictures.push_back({std::make_shared<Texture>(Texture{Image(1, 1), name}), {}, bytes});
    return pictures.back().stand_in;
}

Camera usable(Camera camera) {
    const auto is_length = [](double value) { return value > 0 && value < kMaxMagnitude; };
    if (!(camera.fov > radians(1e-3) && camera.fov < radians(179))) camera.fov = Camera().fov;
    if (!is_length(camera.height)) camera.height = Camera().height;
    if (!is_length(camera.near)) camera.near = 0;
    if (!is_length(camera.far - camera.near)) camera.far = 0;
    return camera;
}

void ClassicTerms::apply_to(Material& material) const {
    material.color = Float4(factor_for(material.color_map, to_light(diffuse)), within(opacity, 1));
    if (material.color.a < 1) material.alpha_mode = AlphaMode::blend;
    material.emission = factor_for(material.emission_map, to_light(emission, 100));
    material.specular = to_light(specular) * within(shininess / kBroadestHighlight, 1);
    material.shininess = std::max(within(shininess, 10000), 1.0f);
}

}  // namespace rastrum::model
