#include "toolkit/scene_file/materials.h"

#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/textures.h"

namespace rastrum::scene_file {
namespace {

// A map is wanted as it is unless its factor is given too, and Phong terms mean Phong shading.
Material defaults_for(const Value& value) {
    Material material;
    if (value.find("color_map")) material.color = Float4(1);
    if (value.find("emission_map")) material.emission = Float3(1);
    if (value.find("specular_map")) material.specular = Float3(1);
    if (value.find("transmission_map")) material.transmission = 1;
    if (value.find("coat_map")) material.coat = 1;
    if (value.find("coat_roughness_map")) material.coat_roughness = 1;
    if (value.find("metallic_roughness_map")) material.metallic = material.roughness = 1;
    if (value.find("alpha_cutoff")) material.alpha_mode = AlphaMode::mask;
    for (const char* key : {"specular", "specular_map", "shininess", "reflectivity"})
        if (value.find(key)) material.shading = Shading::phong;
    return material;
}

Fields map_fields(Material& material, Source& source) {
    const auto map = in(source, read_texture_map);
    return {{"color_map", material.color_map, map},
            {"metallic_roughness_map", material.metallic_roughness_map, map},
            {"specular_map", material.specular_map, map},
            {"emission_map", material.emission_map, map},
            {"transmission_map", material.transmission_map, map},
            {"normal_map", material.normal_map, map},
            {"normal_scale", material.normal_scale, between(-1e3, 1e3)},
            {"bump_map", material.bump_map, map},
            {"bump_height", material.bump_height, between(-1e3, 1e3)},
            {"occlusion_map", material.occlusion_map, map},
            {"occlusion_strength", material.occlusion_strength, fraction},
            {"light_map", material.light_map, map},
            {"light_map_intensity", material.light_map_intensity, between(0, 1e9)}};
}

Fields coat_fields(Material& material, Source& source) {
    const auto map = in(source, read_texture_map);
    return {{"coat", material.coat, fraction},
            {"coat_map", material.coat_map, map},
            {"coat_roughness", material.coat_roughness, fraction},
            {"coat_roughness_map", material.coat_roughness_map, map},
            {"coat_normal_map", material.coat_normal_map, map},
            {"coat_normal_scale", material.coat_normal_scale, between(-1e3, 1e3)}};
}

Fields finish_fields(Material& material, Source& source, const Animator& animator) {
    return {animator.field("metallic", Property::metallic, material.metallic, fraction),
            animator.field("roughness", Property::roughness, material.roughness, fraction),
            {"specular", material.specular, in(source, linear_rgb)},
            {"shininess", material.shininess, between(0.01, 1e5)},
            {"reflectivity", material.reflectivity, fraction},
            animator.field("transmission", Property::transmission, material.transmission, fraction),
            animator.field("ior", Property::ior, material.ior, between(0.1, 10)),
            {"thin", material.thin, boolean},
            {"attenuation_color", material.attenuation_color, in(source, linear_rgb)},
            {"attenuation_distance", material.attenuation_distance, positive},
            {"reflection", material.reflection, one_of<Reflection>("environment scene_cube planar")},
            {"environment", material.environment,
             [&](const Value& value) { return read_environment(value, source, nullptr); }}};
}

bool has_translucent_texels(const TextureMap& map) {
    const Image* const image = map ? std::get_if<Image>(&map.texture->texels) : nullptr;
    return image &&
           std::any_of(image->values().begin(), image->values().end(), [](Rgba8 texel) { return texel.a < 255; });
}

void check_picture_count(const Value& value, const Environment& environment) {
    const size_t needed = std::array{1, 6, 1, 2}[int(environment.mapping)];
    if (environment.textures.size() != needed)
        value.fail({"this mapping needs ", needed, " pictures, not ", environment.textures.size()});
}

}  // namespace

Material read_material(const Value& value, Source& source, const Animator& animator) {
    Material material = defaults_for(value);
    float strength = 1, opacity = 1;
    bool translucent = false;
    const auto read_base = [&](const Value& color) {
        const Float4 result = linear_rgba(color, source) * Float4(1, 1, 1, opacity);
        translucent |= result.a < 1;
        return result;
    };
    const Fields basics{
        {"shading", material.shading, one_of<Shading>(kShadingWords)},
        {"opacity", [&](const Value& share) { material.color.a = opacity = float(fraction(share)); }},
        animator.field("color", Property::color, material.color, read_base),
        {"alpha_mode", material.alpha_mode, one_of<AlphaMode>("opaque mask blend")},
        {"alpha_cutoff", material.alpha_cutoff, fraction},
        {"double_sided", material.double_sided, boolean},
        {"emission_strength",
         [&](const Value& factor) { material.emission *= strength = float(number_in(factor, 0, 1e9)); }},
        animator.field("emission", Property::emission, material.emission,
                       [&](const Value& color) { return linear_rgb(color, source) * strength; }),
        {"line_width", material.line_width, between(0.01, 256)},
        {"point_size", material.point_size, between(0, 256)}};
    read(value, basics + finish_fields(material, source, animator) + map_fields(material, source) +
                    coat_fields(material, source));
    if (value.find("attenuation_color") && !value.find("attenuation_distance")) material.attenuation_distance = 1;
    if (!value.find("alpha_mode") && !value.find("alpha_cutoff") &&
        (translucent || opacity < 1 || has_translucent_texels(material.color_map)))
        material.alpha_mode = AlphaMode::blend;
    return material;
}

Environment read_environment(const Value& value, Source& source, const Animator* animator) {
    if (value.is("none")) return {.color = Float3(0)};
    if (value.is("studio")) return studio_environment();
    Environment environment;
    const auto read_pictures = [&](const Value& pictures) {
        if (pictures.is("studio"))
            environment.textures = studio_environment().textures;
        else
            for (const Value* picture : one_or_many(pictures))
                environment.textures.push_back(read_texture(*picture, source));
        if (!value.find("mapping")) environment.mapping = usual_mapping(environment.textures.size());
        check_picture_count(pictures, environment);
    };
    std::vector<Track> tracks;
    const Animator keys = animator ? *animator : Animator{tracks};
    if (!value.is_mapping())
        read_pictures(value);
    else
        read(value, {{"mapping", environment.mapping,
                      one_of<EnvironmentMapping>("equirectangular cube sphere dual_paraboloid")},
                     {"texture", read_pictures},
                     {"color", environment.color, in(source, linear_rgb)},
                     keys.field("intensity", Property::environment_intensity, environment.intensity, between(0, 1e9)),
                     keys.field("rotation", Property::environment_rotation, environment.rotation, angle)});
    if (!tracks.empty()) value.fail({"a material's own environment cannot have key frames"});
    return environment;
}

}  // namespace rastrum::scene_file
