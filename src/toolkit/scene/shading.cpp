#include "rastrum/shading.h"

#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

constexpr float kInversePi = float(1 / kPi);

float saturate(float value) { return std::clamp(value, 0.0f, 1.0f); }
float squared(float value) { return value * value; }

float cone_share(const FrameLight& light, float cosine) {
    const double outer = portable::direction(light.outer_angle).x, inner = portable::direction(light.inner_angle).x;
    return squared(saturate(float((cosine - outer) / std::max(inner - outer, 1e-4))));
}

float dielectric_reflectance(float ior) { return squared((ior - 1) / (ior + 1)); }

Float3 pbr_brdf(const SurfaceSample& surface, float n_v, float n_l, float n_h, float v_h) {
    const float alpha2 = squared(squared(std::max(surface.roughness, kLeastRoughness)));
    const float distribution = alpha2 * kInversePi / squared(n_h * n_h * alpha2 + (1 - n_h * n_h));
    const float visibility = 0.5f / (n_l * std::sqrt(n_v * n_v * (1 - alpha2) + alpha2) +
                                     n_v * std::sqrt(n_l * n_l * (1 - alpha2) + alpha2));
    const float grazing = squared(squared(1 - v_h)) * (1 - v_h), f0 = dielectric_reflectance(surface.ior);
    const Float3 fresnel = glm::mix(glm::mix(Float3(f0), surface.color, surface.metallic), Float3(1), grazing);
    const float base = (1 - surface.metallic) * (1 - surface.transmission) * (1 - glm::mix(f0, 1.0f, grazing));
    return surface.color * (base * kInversePi) + fresnel * (distribution * visibility);
}

// Karis, "Physically based shading on mobile", 2014.
Float2 split_sum(float roughness, float n_v) {
    const Float4 r = roughness * Float4(-1, -0.0275f, -0.572f, 0.022f) + Float4(1, 0.0425f, 1.04f, -0.04f);
    const float edge = std::min(r.x * r.x, float(portable::exp(-9.28 * 0.693147180559945 * n_v))) * r.x + r.y;
    return Float2(-1.04f, 1.04f) * edge + Float2(r.z, r.w);
}

// Fdez-Agüera, "A multiple-scattering microfacet model for real-time image-based lighting", 2019.
Float3 glossy_albedo(Float3 f0, Float2 sum) {
    return glm::max((f0 * sum.x + sum.y) * (1.0f + f0 * (1 / (sum.x + sum.y) - 1)), 0.0f);
}

Float4 read_texel(const TextureMap& map, Float2 uv, TexelUse use, const TexelReader& read) {
    return read ? read(map, uv, use) : sample(*map.texture, map.sampler, uv, use);
}

Float4 read_map(const TextureMap& map, const std::array<Float2, 2>& uvs, TexelUse use, const TexelReader& read) {
    return map ? read_texel(map, Float2(map.transform(Vec2(uvs[map.uv_set]))), use, read) : Float4(1);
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

}  // namespace

Incidence incidence(const FrameLight& light, Float3 point) {
    const Float3 power = light.color * float(light.intensity);
    if (light.kind == LightKind::directional) return {-light.direction, std::numeric_limits<float>::infinity(), power};
    const float distance = std::max(glm::distance(light.position, point), 1e-9f);
    const Float3 direction = (light.position - point) / distance;
    float share = 1 / glm::dot(Float3(light.attenuation), Float3(1, distance, distance * distance));
    if (light.range > 0) share *= saturate(1 - squared(squared(distance / float(light.range))));
    if (light.kind == LightKind::spot) share *= cone_share(light, -glm::dot(direction, light.direction));
    return {direction, distance, power * share};
}

float fog_visibility(const Fog& fog, float distance) {
    const double inside = std::max(distance - fog.start, 0.0), thickness = fog.density > 0 ? fog.density * inside : 0;
    if (fog.kind == FogKind::linear) return saturate(float(1 - inside / (fog.end - fog.start)));
    return float(portable::exp(fog.kind == FogKind::exponential ? -thickness : -thickness * thickness));
}

SurfaceSample sample(const Material& material, const std::array<Float2, 2>& uvs, Float4 vertex_color,
                     const TexelReader& read) {
    const auto texel = [&](const TextureMap& map, TexelUse use) { return read_map(map, uvs, use, read); };
    const Float4 color = material.color * vertex_color * texel(material.color_map, TexelUse::color);
    const Float4 finish = texel(material.metallic_roughness_map, TexelUse::data);
    SurfaceSample surface{.shading = material.shading, .color = color};
    if (material.alpha_mode == AlphaMode::mask) surface.alpha = color.a >= material.alpha_cutoff ? 1 : 0;
    if (material.alpha_mode == AlphaMode::blend) surface.alpha = saturate(color.a);
    surface.metallic = material.shading == Shading::pbr ? material.metallic * finish.b : 0;
    surface.roughness = material.roughness * finish.g;
    surface.transmission = material.transmission * texel(material.transmission_map, TexelUse::data).r;
    surface.ior = material.ior;
    surface.specular = material.specular * Float3(texel(material.specular_map, TexelUse::color));
    surface.shininess = material.shininess;
    surface.reflectivity = material.reflectivity;
    surface.emission = material.emission * Float3(texel(material.emission_map, TexelUse::color));
    if (material.light_map)
        surface.emission += Float3(texel(material.light_map, TexelUse::color)) * surface.color *
                            (material.light_map_intensity * (1 - surface.metallic));
    surface.occlusion = glm::mix(1.0f, texel(material.occlusion_map, TexelUse::data).r, material.occlusion_strength);
    return surface;
}

Float3 mapped_normal(const Material& material, const std::array<Float2, 2>& uvs, Float3 normal, Float4 tangent,
                     const TexelReader& read) {
    if (!material.normal_map && !material.bump_map) return normal;
    Float3 local(0, 0, 1);
    if (const TextureMap& map = material.normal_map) {
        local = Float3(read_map(map, uvs, TexelUse::data, read)) * 2.0f - 1.0f;
        local *= Float3(material.normal_scale, material.normal_scale, 1);
    }
    if (material.bump_map) {
        const Float2 slope = bump_slope(material, uvs[material.bump_map.uv_set], read);
        local += Float3(-slope.x, slope.y, 0) * local.z;
    }
    const Float3 right = detail::unit_or(Float3(tangent) - normal * glm::dot(normal, Float3(tangent)), Float3(0));
    const Float3 up = glm::cross(normal, right) * (tangent.w < 0 ? -1.0f : 1.0f);
    return detail::unit_or(right * local.x + up * local.y + normal * local.z, normal);
}

Float3 brdf(const SurfaceSample& surface, Float3 normal, Float3 to_eye, Float3 to_light) {
    const float n_l = glm::dot(normal, to_light);
    if (!(n_l > 0) || surface.shading == Shading::unlit) return Float3(0);
    const Float3 halfway = detail::unit_or(to_eye + to_light, normal);
    const float n_h = saturate(glm::dot(normal, halfway));
    if (surface.shading == Shading::pbr)
        return pbr_brdf(surface, std::max(glm::dot(normal, to_eye), 1e-4f), n_l, n_h,
                        saturate(glm::dot(to_eye, halfway)));
    // The power is slow, and mostly too small to matter: it is below exp(-shininess (1 - n_h)).
    const bool shines = surface.specular != Float3(0) && surface.shininess * (1 - n_h) < 16;
    const float highlight = shines ? float(portable::pow(n_h, surface.shininess)) / std::max(n_l, 1e-6f) : 0;
    return (surface.color * (1 - surface.transmission) + surface.specular * highlight) *
           ((1 - surface.reflectivity) * kInversePi);
}

AmbientWeights ambient_weights(const SurfaceSample& surface, float normal_dot_eye) {
    if (surface.shading == Shading::unlit) return {};
    Float3 glossy(surface.reflectivity), base = surface.color * (1 - surface.reflectivity);
    if (surface.shading == Shading::pbr) {
        const Float2 sum = split_sum(surface.roughness, saturate(normal_dot_eye));
        const Float3 coat = glossy_albedo(Float3(dielectric_reflectance(surface.ior)), sum);
        glossy = glm::mix(coat, glossy_albedo(surface.color, sum), surface.metallic);
        base = surface.color * (1.0f - coat) * (1 - surface.metallic);
    }
    return {base * (1 - surface.transmission), glossy, base * surface.transmission,
            surface.shading == Shading::pbr ? surface.roughness : 0};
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
