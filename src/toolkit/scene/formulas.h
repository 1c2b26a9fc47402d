// The formulas of rastrum/shading.h that the ray tracer needs at every hit. It inlines them, since a call passes each
// vector through memory, which takes longer than the arithmetic.
#pragma once

#include "rastrum/shading.h"
#include "toolkit/scene/space.h"

namespace rastrum::formula {

inline constexpr float kInversePi = float(1 / kPi);

inline float saturate(float value) { return std::clamp(value, 0.0f, 1.0f); }
inline float squared(float value) { return value * value; }

// Exponents are mostly whole numbers, for which squaring is several times quicker.
inline double phong_power(double base, float exponent) {
    if (!(exponent >= 1 && exponent < 1e6f) || exponent != float(int(exponent))) return portable::pow(base, exponent);
    double power = 1;
    for (int bits = int(exponent); bits > 0; bits >>= 1, base *= base)
        if (bits & 1) power *= base;
    return power;
}

inline float dielectric_reflectance(float ior) { return squared((ior - 1) / (ior + 1)); }

// How far Schlick's Fresnel term has risen towards 1.
inline float grazing_share(float cosine) { return squared(squared(1 - cosine)) * (1 - cosine); }

inline Float3 pbr_brdf(const SurfaceSample& surface, float n_v, float n_l, float n_h, float v_h) {
    const float alpha2 = squared(squared(std::max(surface.roughness, kLeastRoughness)));
    const float distribution = alpha2 * kInversePi / squared(n_h * n_h * alpha2 + (1 - n_h * n_h));
    const float visibility = 0.5f / (n_l * std::sqrt(n_v * n_v * (1 - alpha2) + alpha2) +
                                     n_v * std::sqrt(n_l * n_l * (1 - alpha2) + alpha2));
    const float grazing = grazing_share(v_h), f0 = dielectric_reflectance(surface.ior);
    const Float3 fresnel = glm::mix(glm::mix(Float3(f0), surface.color, surface.metallic), Float3(1), grazing);
    const float base = (1 - surface.metallic) * (1 - surface.transmission) * (1 - glm::mix(f0, 1.0f, grazing));
    return surface.color * (base * kInversePi) + fresnel * (distribution * visibility);
}

// Karis, "Physically based shading on mobile", 2014.
inline Float2 split_sum(float roughness, float n_v) {
    const Float4 r = roughness * Float4(-1, -0.0275f, -0.572f, 0.022f) + Float4(1, 0.0425f, 1.04f, -0.04f);
    const float edge = std::min(r.x * r.x, float(portable::exp(-9.28 * 0.693147180559945 * n_v))) * r.x + r.y;
    return Float2(-1.04f, 1.04f) * edge + Float2(r.z, r.w);
}

// Fdez-Agüera, "A multiple-scattering microfacet model for real-time image-based lighting", 2019.
inline Float3 glossy_albedo(Float3 f0, Float2 sum) {
    return glm::max((f0 * sum.x + sum.y) * (1.0f + f0 * (1 / (sum.x + sum.y) - 1)), 0.0f);
}

// What `incidence` needs of a light, whatever the point.
struct Lamp {
    LightKind kind;
    Float3 position, direction, power, attenuation;
    float range;
    double outer_cosine = 0, cosine_span = 0;

    explicit Lamp(const FrameLight& light)
        : kind(light.kind),
          position(light.position),
          direction(light.direction),
          power(light.color * float(light.intensity)),
          attenuation(light.attenuation),
          range(float(light.range)) {
        if (kind != LightKind::spot) return;
        outer_cosine = portable::direction(light.outer_angle).x;
        cosine_span = std::max(portable::direction(light.inner_angle).x - outer_cosine, 1e-4);
    }

    Incidence at(Float3 point) const {
        if (kind == LightKind::directional) return {-direction, std::numeric_limits<float>::infinity(), power};
        const float distance = std::max(glm::distance(position, point), 1e-9f);
        const Float3 towards = (position - point) / distance;
        float share = 1 / glm::dot(attenuation, Float3(1, distance, distance * distance));
        if (range > 0) share *= saturate(1 - squared(squared(distance / range)));
        if (kind == LightKind::spot)
            share *= squared(saturate(float((-glm::dot(towards, direction) - outer_cosine) / cosine_span)));
        return {towards, distance, power * share};
    }
};

inline Float3 brdf(const SurfaceSample& surface, Float3 normal, Float3 to_eye, Float3 to_light) {
    const float n_l = glm::dot(normal, to_light);
    if (!(n_l > 0) || surface.shading == Shading::unlit) return Float3(0);
    const Float3 matt = surface.color * (1 - surface.transmission);
    const float share = (1 - surface.reflectivity) * kInversePi;
    if (surface.shading != Shading::pbr && surface.specular == Float3(0)) return matt * share;
    const Float3 halfway = detail::unit_or(to_eye + to_light, normal);
    const float n_h = saturate(glm::dot(normal, halfway));
    if (surface.shading == Shading::pbr)
        return pbr_brdf(surface, std::max(glm::dot(normal, to_eye), 1e-4f), n_l, n_h,
                        saturate(glm::dot(to_eye, halfway)));
    // The power is slow, and mostly too small to matter: it is below exp(-shininess (1 - n_h)).
    const bool shines = surface.shininess * (1 - n_h) < 16;
    const float highlight = shines ? float(phong_power(n_h, surface.shininess)) / std::max(n_l, 1e-6f) : 0;
    return (matt + surface.specular * highlight) * share;
}

inline AmbientWeights ambient_weights(const SurfaceSample& surface, float normal_dot_eye) {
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

// `read` gives the value of a map that is in use, from the map and a TexelUse.
template <class Read>
SurfaceSample sample(const Material& material, Float4 vertex_color, const Read& read) {
    const auto texel = [&](const TextureMap& map, TexelUse use) { return map ? read(map, use) : Float4(1); };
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
    if (material.coat > 0 && material.shading == Shading::pbr) {
        surface.coat = material.coat * texel(material.coat_map, TexelUse::data).r;
        surface.coat_roughness = material.coat_roughness * texel(material.coat_roughness_map, TexelUse::data).g;
    }
    return surface;
}

}  // namespace rastrum::formula
