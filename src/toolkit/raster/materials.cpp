#include "toolkit/raster/materials.h"

#include "rastrum/shading.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::raster {
namespace {

struct MapSlot {
    TextureMap Material::*map;
    const char *macro, *uniform;
    TexelUse use;
    Need need;
};

constexpr MapSlot kMapSlots[] = {
    {&Material::color_map, "COLOR_MAP", "u_color_map", TexelUse::color, Need::outline},
    {&Material::transmission_map, "TRANSMISSION_MAP", "u_transmission_map", TexelUse::data, Need::outline},
    {&Material::normal_map, "NORMAL_MAP", "u_normal_map", TexelUse::data, Need::normal},
    {&Material::bump_map, "BUMP_MAP", "u_bump_map", TexelUse::data, Need::normal},
    {&Material::coat_normal_map, "COAT_NORMAL_MAP", "u_coat_normal_map", TexelUse::data, Need::normal},
    {&Material::metallic_roughness_map, "METALLIC_ROUGHNESS_MAP", "u_metallic_roughness_map", TexelUse::data,
     Need::everything},
    {&Material::specular_map, "SPECULAR_MAP", "u_specular_map", TexelUse::color, Need::everything},
    {&Material::emission_map, "EMISSION_MAP", "u_emission_map", TexelUse::color, Need::everything},
    {&Material::occlusion_map, "OCCLUSION_MAP", "u_occlusion_map", TexelUse::data, Need::everything},
    {&Material::light_map, "LIGHT_MAP", "u_light_map", TexelUse::color, Need::everything},
    {&Material::coat_map, "COAT_MAP", "u_coat_map", TexelUse::data, Need::everything},
    {&Material::coat_roughness_map, "COAT_ROUGHNESS_MAP", "u_coat_roughness_map", TexelUse::data, Need::everything},
};

// Smaller points are left square, which looks the same and needs no discard.
bool has_round_points(const Item& item) {
    return item.mesh().topology == Topology::points && item.instance->point_size >= 3.5f;
}

bool uses_map(const Item& item, const MapSlot& slot, Need need) {
    const Material& material = *item.material;
    if (!(material.*slot.map) || slot.need > need) return false;
    if (slot.need == Need::normal) return item.has_triangles();
    return need == Need::everything || material.alpha_mode != AlphaMode::opaque || item.transmits();
}

// Light is taken to cross the narrowest part of a solid, half at each face.
Vec3 absorption_of(const Item& item) {
    const Material& material = *item.material;
    const Vec3 size = item.instance->bounds.size();
    const double depth = 0.5 * std::min({size.x, size.y, size.z}) / material.attenuation_distance;
    if (material.thin || !(depth > 0)) return Vec3(1);
    const Vec3 color = material.attenuation_color;
    return {portable::pow(color.r, depth), portable::pow(color.g, depth), portable::pow(color.b, depth)};
}

void set_surface(const Item& item, Program& program) {
    const Material& material = *item.material;
    const double reflectance = (material.ior - 1.0) / (material.ior + 1.0);
    program.set("u_specular", Vec3(material.specular));
    program.set("u_emission", Vec3(material.emission));
    program.set("u_metallic", shading_of(item) == Shading::pbr ? material.metallic : 0.0);
    program.set("u_roughness", material.roughness);
    program.set("u_ior", material.ior);
    program.set("u_dielectric_f0", reflectance * reflectance);
    program.set("u_shininess", material.shininess);
    program.set("u_reflectivity", material.reflectivity);
    program.set("u_occlusion_strength", material.occlusion_strength);
    program.set("u_light_map_intensity", material.light_map_intensity);
    program.set("u_coat", Vec3(material.coat, material.coat_roughness, material.coat_normal_scale));
    program.set("u_absorption", absorption_of(item));
}

void set_sources(const FrameEnvironment& environment, Program& program, Resources& resources) {
    const Environment& source = environment.filtered->source();
    const double width = source.textures[0]->width();
    if (source.mapping == EnvironmentMapping::cube) {
        program.set("u_source0", resources.cube(environment.filtered));
        program.set("u_texels_per_radian", width / 2);
        return;
    }
    const bool goes_round = source.mapping == EnvironmentMapping::equirectangular;
    const GlSampler& sampler = resources.sampler({goes_round ? Wrap::repeat : Wrap::clamp, Wrap::clamp});
    program.set("u_source0", resources.texture(source.textures.front(), TexelUse::color), &sampler);
    program.set("u_source1", resources.texture(source.textures.back(), TexelUse::color), &sampler);
    program.set("u_texels_per_radian", width / (goes_round ? 2 * kPi : 4));
}

}  // namespace

Shading shading_of(const Item& item) {
    return item.has_triangles() || !item.mesh().normals.empty() ? item.material->shading : Shading::unlit;
}

bool has_cuts(const Item& item) { return item.material->alpha_mode == AlphaMode::mask || has_round_points(item); }

bool reflects_sharply(const Material& material) {
    if (material.shading != Shading::pbr) return material.reflectivity > 0 || material.transmission > 0;
    const auto is_sharp = [](float roughness, const TextureMap& map) {
        return map || roughness * (FilteredEnvironment::kLevels - 1) < 1;
    };
    return is_sharp(material.roughness, material.metallic_roughness_map) ||
           (material.coat > 0 && is_sharp(material.coat_roughness, material.coat_roughness_map));
}

void define_material(const Item& item, Need need, Defines& defines) {
    const Material& material = *item.material;
    const Shading shading = shading_of(item);
    for (const MapSlot& slot : kMapSlots)
        if (uses_map(item, slot, need)) defines.value(slot.macro, (material.*slot.map).uv_set ? "v_uv1" : "v_uv0");
    defines.flag("ALPHA_MASK", material.alpha_mode == AlphaMode::mask)
        .flag("ALPHA_BLEND", item.blends())
        .flag("TRANSMISSION", item.transmits())
        .flag("FACE_NORMALS", item.has_triangles() && (shading == Shading::flat || item.mesh().normals.empty()))
        .flag("ROUND_POINTS", has_round_points(item));
    if (need != Need::everything) return;
    defines.flag("PBR", shading == Shading::pbr)
        .flag("COAT", shading == Shading::pbr && material.coat > 0)
        .flag("UNLIT", shading == Shading::unlit)
        .flag("GLOSSY", shading == Shading::pbr || material.reflectivity > 0)
        .value("LEAST_ROUGHNESS", detail::to_text(kLeastRoughness));
}

void set_material(const Item& item, Need need, Program& program, Resources& resources) {
    const Material& material = *item.material;
    for (const MapSlot& slot : kMapSlots) {
        if (!uses_map(item, slot, need)) continue;
        const TextureMap& map = material.*slot.map;
        const Transform& to = map.transform;
        program.set(slot.uniform, resources.texture(map.texture, slot.use), &resources.sampler(map.sampler));
        program.set(slot.uniform + std::string("_rows"), std::array{Float4(to.x_axis.x, to.y_axis.x, to.origin.x, 0),
                                                                    Float4(to.x_axis.y, to.y_axis.y, to.origin.y, 0)});
    }
    program.set("u_color", Vec4(material.color));
    program.set("u_alpha_cutoff", material.alpha_cutoff);
    program.set("u_transmission", material.transmission);
    program.set("u_normal_scale", material.normal_scale);
    program.set("u_bump_height", material.bump_height);
    if (need == Need::everything) set_surface(item, program);
}

void define_environment(const FrameEnvironment& environment, bool sharp, Defines& defines) {
    const Environment& source = environment.filtered->source();
    if (source.textures.empty()) return;
    defines.flag("TEXTURED_ENVIRONMENT").value("BLURRED_LEVELS", FilteredEnvironment::kLevels);
    if (!sharp) return;
    defines.flag("SHARP_ENVIRONMENT")
        .flag("CUBE_MAPPING", source.mapping == EnvironmentMapping::cube)
        .flag("SPHERE_MAPPING", source.mapping == EnvironmentMapping::sphere)
        .flag("PARABOLOID_MAPPING", source.mapping == EnvironmentMapping::dual_paraboloid);
}

void set_environment(const FrameEnvironment& environment, bool sharp, Program& program, Resources& resources) {
    program.set("u_environment_tint", Vec3(environment.tint));
    if (environment.filtered->source().textures.empty()) return;
    std::array<Float4, 9> harmonics{};
    for (size_t i = 0; i < harmonics.size(); ++i) harmonics[i] = Float4(environment.filtered->harmonics()[i], 0);
    program.set("u_harmonics", harmonics);
    program.set("u_environment_from_frame", Mat3(environment.from_frame));
    program.set("u_blurred", resources.blurred(environment.filtered));
    if (sharp) set_sources(environment, program, resources);
}

}  // namespace rastrum::raster
