// What surfaces are made of: glTF 2.0's metallic-roughness material, and the classic models beside it. Colours are
// linear. A map multiplies the factor before it. shading.h has the formulas.
#pragma once

#include <limits>
#include <optional>

#include "rastrum/environment.h"

namespace rastrum {

enum class Shading {
    pbr,
    phong,    // the Phong terms, at each pixel
    gouraud,  // the same at each vertex, where a renderer has vertices
    flat,     // the same with each face's own normal
    unlit,    // the colour and the emission as they are
};

enum class AlphaMode { opaque, mask, blend };

// What a surface's reflections show where they are not traced.
enum class Reflection {
    environment,  // the scene's environment, or the material's own
    scene_cube,   // the scene, as seen from the object's centre
    planar,       // the scene, mirrored in the object's plane; for flat objects
};

struct Material {
    std::string name;
    Shading shading = Shading::pbr;

    Float4 color{0.8f, 0.8f, 0.8f, 1};  // the base or diffuse colour, and alpha
    TextureMap color_map;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    // A back face is lit as if its normal were reversed. With false, the camera sees through it.
    bool double_sided = true;

    float metallic = 0, roughness = 0.5f;
    TextureMap metallic_roughness_map;  // roughness in green and metallic in blue

    Float3 specular{0.2f};  // the Phong terms
    TextureMap specular_map;
    float shininess = 32;
    float reflectivity = 0;  // the share of a Phong surface that is a perfect mirror

    Float3 emission{0};
    TextureMap emission_map;

    float transmission = 0;       // the share of the diffuse light that passes through instead, tinted by the colour
    TextureMap transmission_map;  // in red
    float ior = 1.5f;
    bool thin = false;  // a sheet, which bends no light, and not the skin of a solid
    // What white light becomes after going so far inside the solid.
    Float3 attenuation_color{1};
    double attenuation_distance = std::numeric_limits<double>::infinity();

    TextureMap normal_map;  // in tangent space, with green up the picture
    float normal_scale = 1;
    TextureMap bump_map;        // heights in red
    float bump_height = 0.01f;  // of white above black, in widths of the picture
    TextureMap occlusion_map;   // in red; dims the environment's light only
    float occlusion_strength = 1;
    TextureMap light_map;  // a colour: baked light, which is multiplied by the diffuse colour and added
    float light_map_intensity = 1;

    float coat = 0;       // the strength of a clear varnish over all the rest, with PBR shading
    TextureMap coat_map;  // in red
    float coat_roughness = 0;
    TextureMap coat_roughness_map;  // in green
    TextureMap coat_normal_map;     // the coat does not follow the other maps' relief
    float coat_normal_scale = 1;

    Reflection reflection = Reflection::environment;
    std::optional<Environment> environment;  // lights this material in place of the scene's

    // Of lines and points, in pixels. Those without normals are unlit. A point size of 0 suits the cloud's density.
    float line_width = 1.5f, point_size = 0;
};

inline constexpr std::array kMaterialMaps{
    &Material::color_map,    &Material::metallic_roughness_map, &Material::specular_map,
    &Material::emission_map, &Material::transmission_map,       &Material::normal_map,
    &Material::bump_map,     &Material::occlusion_map,          &Material::light_map,
    &Material::coat_map,     &Material::coat_roughness_map,     &Material::coat_normal_map};

// The map whose coordinates the tangents follow. It is empty if no map tilts a normal.
inline const TextureMap& relief_map(const Material& material) {
    if (material.normal_map) return material.normal_map;
    return material.bump_map ? material.bump_map : material.coat_normal_map;
}

}  // namespace rastrum
