#include "toolkit/vector/shader.h"

#include "toolkit/scene/space.h"

namespace rastrum::drawing {
namespace {

Triangle vertices_of(const PackedMesh& mesh, size_t element) {
    if (mesh.topology == Topology::points) return {uint32_t(element), uint32_t(element), uint32_t(element)};
    const size_t count = mesh.topology == Topology::lines ? 2 : 3;
    return {mesh.indices[count * element], mesh.indices[count * element + 1], mesh.indices[count * (element + 1) - 1]};
}

template <class Value>
Value weighted(const SharedArray<Value>& values, const Triangle& vertices, Float3 weights) {
    return values[vertices[0]] * weights.x + values[vertices[1]] * weights.y + values[vertices[2]] * weights.z;
}

Float3 direct_light(const Frame& frame, const SurfaceSample& surface, Float3 point, Float3 normal, Float3 to_eye) {
    Float3 sum(0);
    for (const FrameLight& light : frame.lights) {
        const Incidence arriving = incidence(light, point);
        const float cosine = glm::dot(normal, arriving.direction);
        if (cosine > 0) sum += brdf(surface, normal, to_eye, arriving.direction) * arriving.irradiance * cosine;
    }
    return sum;
}

}  // namespace

bool has_textures(const Material& material) {
    return std::any_of(kMaterialMaps.begin(), kMaterialMaps.end(), [&](auto map) { return bool(material.*map); });
}

Shader::Shader(const Frame& frame, const Projector& projector, const Tone& tone, const Instance& instance,
               uint32_t element)
    : frame_(frame),
      projector_(projector),
      tone_(tone),
      instance_(instance),
      mesh_(*instance.mesh),
      material_(frame.materials[instance.material]),
      vertices_(vertices_of(mesh_, element)),
      corners_{frame_position(instance, vertices_[0]), frame_position(instance, vertices_[1]),
               frame_position(instance, vertices_[2])},
      face_normal_(glm::cross(corners_[1] - corners_[0], corners_[2] - corners_[0]) * handedness(instance)),
      normal_transform_(glm::transpose(glm::inverse(Mat3(instance.transform)))) {
    if (material_.shading == Shading::gouraud && mesh_.topology == Topology::triangles && !is_textured())
        vertex_light_ = {light({1, 0, 0}), light({0, 1, 0}), light({0, 0, 1})};
}

Vec4 Shader::at_pixel(Vec2 pixel) const {
    const Vec3 weights = weights_at(pixel);
    if (!vertex_light_) return tone_(fogged(light(weights), weights));
    Float4 mixed(0);
    for (int i = 0; i < 3; ++i) mixed += (*vertex_light_)[i] * float(weights[i]);
    return tone_(fogged(mixed, weights));
}

Vec4 Shader::along(double share) const {
    const Vec3 weights(1 - share, share, 0);
    return tone_(fogged(light(weights), weights));
}

Vec3 Shader::weights_at(Vec2 pixel) const {
    const Vec3 origin = projector_.seen_at(pixel), direction = projector_.to_eye(origin);
    Vec3 volumes;
    for (int i = 0; i < 3; ++i) {
        const Vec3 from = corners_[(i + 1) % 3], to = corners_[(i + 2) % 3];
        volumes[i] = glm::dot(glm::cross(from - origin, to - from), direction);
    }
    volumes = glm::max(volumes.x + volumes.y + volumes.z < 0 ? -volumes : volumes, 0.0);
    const double sum = volumes.x + volumes.y + volumes.z;
    return sum > 0 ? volumes / sum : Vec3(1.0 / 3);
}

Float4 Shader::light(Vec3 weights) const {
    const SurfaceSample sampled = surface(weights);
    const Vec3 point = position(weights), to_eye = glm::normalize(projector_.to_eye(point));
    const std::optional<Normals> facing = normals(weights, to_eye);
    if (!facing || sampled.shading == Shading::unlit)
        return Float4(sampled.color + sampled.emission, 1) * sampled.alpha;

    const auto light_of = [&](const SurfaceSample& layer, Float3 normal) {
        return ambient(layer, material_.surroundings, normal, to_eye) +
               direct_light(frame_, layer, point, normal, to_eye);
    };
    const float coated = coat_share(sampled, glm::dot(facing->coat, Float3(to_eye)));
    Float3 own = light_of(sampled, facing->surface);
    if (coated > 0) own = glm::mix(own, light_of(coat_of(sampled), facing->coat), coated);
    if (sampled.transmission == 0) return Float4(own, 1) * sampled.alpha;
    // SVG has one alpha for all channels. What a tinted glass passes beyond that is drawn as if white were behind it.
    const Float3 passed =
        ambient_weights(sampled, glm::dot(facing->surface, Float3(to_eye))).transmitted * (1 - coated);
    const float clear = std::min({passed.r, passed.g, passed.b});
    return Float4(own + passed - clear, 1 - clear) * sampled.alpha;
}

Float4 Shader::fogged(Float4 light, Vec3 weights) const {
    if (!frame_.fog) return light;
    const Vec3 offset = position(weights) - frame_.camera.position();
    const Vec3 direction = glm::normalize(projector_.to_eye(position(weights)));
    const double distance = glm::dot(offset, frame_.camera.forward()) / -glm::dot(direction, frame_.camera.forward());
    return glm::mix(Float4(frame_.fog->color, 1) * light.a, light, fog_visibility(*frame_.fog, float(distance)));
}

SurfaceSample Shader::surface(Vec3 weights) const {
    Float4 tint(mesh_.colors.empty() ? 1 : 0);
    if (!mesh_.colors.empty())
        for (int i = 0; i < 3; ++i) tint += linear_color(mesh_.colors[vertices_[i]]) * float(weights[i]);
    return sample(material_, uvs(weights), tint);
}

std::array<Float2, 2> Shader::uvs(Vec3 weights) const {
    const auto set = [&](int i) {
        return mesh_.uvs[i].empty() ? Float2(0) : weighted(mesh_.uvs[i], vertices_, weights);
    };
    return {set(0), set(1)};
}

std::optional<Shader::Normals> Shader::normals(Vec3 weights, Vec3 to_eye) const {
    const bool face = mesh_.topology == Topology::triangles;
    if (!face && mesh_.normals.empty()) return {};
    const bool is_smooth = !mesh_.normals.empty() && !(face && material_.shading == Shading::flat);
    Vec3 plain = detail::unit_or(face_normal_, to_eye);
    if (is_smooth)
        plain = detail::unit_or(normal_transform_ * Vec3(weighted(mesh_.normals, vertices_, weights)), plain);
    Normals result{plain, plain};
    if (is_smooth && !mesh_.tangents.empty() && relief_map(material_)) {
        const Vec4 own = weighted(mesh_.tangents, vertices_, weights);
        const Vec3 across = detail::unit_or(Mat3(instance_.transform) * Vec3(own), Vec3(1, 0, 0));
        const Vec4 tangent(across, own.w * handedness(instance_));
        result = {mapped_normal(material_, uvs(weights), plain, tangent),
                  coat_normal(material_, uvs(weights), plain, tangent)};
    }
    return glm::dot(face ? face_normal_ : Vec3(result.surface), to_eye) < 0 ? Normals{-result.surface, -result.coat}
                                                                            : result;
}

}  // namespace rastrum::drawing
