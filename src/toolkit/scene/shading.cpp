#include "rastrum/shading.h"

#include "toolkit/scene/formulas.h"

namespace rastrum {
namespace {

Float4 read_texel(const TextureMap& map, Float2 uv, TexelUse use, const TexelReader& read) {
    return read ? read(map, uv, use) : sample(*map.texture, map.sampler, uv, use);
}

Float4 read_map(const TextureMap& map, const std::array<Float2, 2>& uvs, TexelUse use, const TexelReader& read) {
    return read_texel(map, Float2(map.transform(Vec2(uvs[map.uv_set]))), use, read);
}

// How fast the bump map rises along the picture's width and down its height.
Float2 bump_slope(const Material& material, Float2 uv, const TexelReader& read) {
    const TextureMap& map = material.bump_map;
    const Float2 centre(map.transform(Vec2(uv))), texel = 1.0f / Float2(map.texture->width(), map.texture->height());
    const auto rise = [&](Float2 step) {
        return read_texel(map, centre + step, TexelUse::data, read).r -
               read_texel(map, centre - step, TexelUse::data, read).r;
    };
    return Float2(rise({texel.x, 0}), rise({0, texel.y})) * (material.bump_height / (2 * texel.x));
}

// In tangent space.
Float3 read_normal(const TextureMap& map, float scale, const std::array<Float2, 2>& uvs, const TexelReader& read) {
    if (!map) return {0, 0, 1};
    return (Float3(read_map(map, uvs, TexelUse::data, read)) * 2.0f - 1.0f) * Float3(scale, scale, 1);
}

Float3 from_tangent_space(Float3 local, Float3 normal, Float4 tangent) {
    const Float3 right = detail::unit_or(Float3(tangent) - normal * glm::dot(normal, Float3(tangent)), Float3(0));
    const Float3 up = glm::cross(normal, right) * (tangent.w < 0 ? -1.0f : 1.0f);
    return detail::unit_or(right * local.x + up * local.y + normal * local.z, normal);
}

}  // namespace

Incidence incidence(const FrameLight& light, Float3 point) { return formula::Lamp(light).at(point); }

float fog_visibility(const Fog& fog, float distance) {
    const double inside = std::max(distance - fog.start, 0.0), thickness = fog.density > 0 ? fog.density * inside : 0;
    if (fog.kind == FogKind::linear) return formula::saturate(float(1 - inside / (fog.end - fog.start)));
    return float(portable::exp(fog.kind == FogKind::exponential ? -thickness : -thickness * thickness));
}

SurfaceSample sample(const Material& material, const std::array<Float2, 2>& uvs, Float4 vertex_color,
                     const TexelReader& read) {
    return formula::sample(material, vertex_color,
                           [&](const TextureMap& map, TexelUse use) { return read_map(map, uvs, use, read); });
}

Float3 mapped_normal(const Material& material, const std::array<Float2, 2>& uvs, Float3 normal, Float4 tangent,
                     const TexelReader& read) {
    if (!material.normal_map && !material.bump_map) return normal;
    Float3 local = read_normal(material.normal_map, material.normal_scale, uvs, read);
    if (material.bump_map) {
        const Float2 slope = bump_slope(material, uvs[material.bump_map.uv_set], read);
        local += Float3(-slope.x, slope.y, 0) * local.z;
    }
    return from_tangent_space(local, normal, tangent);
}

Float3 coat_normal(const Material& material, const std::array<Float2, 2>& uvs, Float3 normal, Float4 tangent,
                   const TexelReader& read) {
    if (!material.coat_normal_map) return normal;
    return from_tangent_space(read_normal(material.coat_normal_map, material.coat_normal_scale, uvs, read), normal,
                              tangent);
}

float coat_share(const SurfaceSample& surface, float coat_normal_dot_eye) {
    return surface.coat * glm::mix(0.04f, 1.0f, formula::grazing_share(formula::saturate(coat_normal_dot_eye)));
}

SurfaceSample coat_of(const SurfaceSample& surface) {
    return {.color = Float3(1),
            .alpha = surface.alpha,
            .metallic = 1,
            .roughness = surface.coat_roughness,
            .occlusion = surface.occlusion};
}

Float3 brdf(const SurfaceSample& surface, Float3 normal, Float3 to_eye, Float3 to_light) {
    return formula::brdf(surface, normal, to_eye, to_light);
}

AmbientWeights ambient_weights(const SurfaceSample& surface, float normal_dot_eye) {
    return formula::ambient_weights(surface, normal_dot_eye);
}

Float3 ambient(const SurfaceSample& surface, const FrameEnvironment& environment, Float3 normal, Float3 to_eye) {
    if (surface.shading == Shading::unlit) return surface.color + surface.emission;
    if (environment.tint == Float3(0)) return surface.emission;
    const AmbientWeights weights = ambient_weights(surface, glm::dot(normal, to_eye));
    return surface.emission +
           surface.occlusion * (weights.diffuse * environment.diffuse(normal) +
                                weights.glossy * environment.glossy(glm::reflect(-to_eye, normal), weights.roughness));
}

Float4 background(const Frame& frame, Float3 direction) {
    if (frame.transparent) return Float4(0);
    if (frame.fog) return {frame.fog->color, 1};
    return frame.backdrop.environment ? Float4(frame.environment.glossy(direction, frame.backdrop.blur), 1) : Float4(0);
}

}  // namespace rastrum
