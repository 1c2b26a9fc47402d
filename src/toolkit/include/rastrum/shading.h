// The formulas that all renderers shade by. Directions have unit length and point away from the surface. A pixel is
//
//     fogged(ambient(...) + the sum over lights that reach it of brdf(...) * irradiance * dot(normal, direction))
//
// and a renderer that traces rays puts what they find in place of the environment's light.
#pragma once

#include "rastrum/frame.h"

namespace rastrum {

struct Incidence {
    Float3 direction{0};  // towards the light
    float distance = 0;   // infinite for a directional light
    Float3 irradiance{0};
};

// color * intensity / (x + y d + z d^2) * clamp(1 - (d / range)^4) * cone^2, where the cone runs from 0 at the cosine
// of the outer angle to 1 at that of the inner.
Incidence incidence(const FrameLight& light, Float3 point);

// The share of a surface's light that gets through. With d = max(distance - start, 0), it is 1 - d / (end - start),
// exp(-density d) or exp(-(density d)^2).
float fog_visibility(const Fog& fog, float distance);

// A material at one point, with its maps applied.
struct SurfaceSample {
    Shading shading = Shading::pbr;
    Float3 color{0};
    float alpha = 1;  // after the alpha mode: 1 if opaque, and 0 or 1 if masked
    float metallic = 0, roughness = 1, transmission = 0, ior = 1.5f;
    Float3 specular{0};
    float shininess = 1, reflectivity = 0;
    Float3 emission{0};  // with the light map's share
    float occlusion = 1;
    float coat = 0, coat_roughness = 0;
};

// Gives a map's value at its texture's own coordinates, for a renderer that filters. An empty one reads the full size.
using TexelReader = std::function<Float4(const TextureMap& map, Float2 uv, TexelUse use)>;

// `vertex_color` is linear.
SurfaceSample sample(const Material& material, const std::array<Float2, 2>& uvs, Float4 vertex_color = Float4(1),
                     const TexelReader& read = {});

// The normal after the material's normal and bump maps.
Float3 mapped_normal(const Material& material, const std::array<Float2, 2>& uvs, Float3 normal, Float4 tangent,
                     const TexelReader& read = {});

// The same for the coat's own map.
Float3 coat_normal(const Material& material, const std::array<Float2, 2>& uvs, Float3 normal, Float4 tangent,
                   const TexelReader& read = {});

// KHR_materials_clearcoat: a coat takes the share coat * (0.04 + 0.96 (1 - coat_normal_dot_eye)^5) from all that the
// surface gives, and gives that share of what `coat_of` it does, which is a white metal.
float coat_share(const SurfaceSample& surface, float coat_normal_dot_eye);
SurfaceSample coat_of(const SurfaceSample& surface);

// Lights see no smoother surface than this, so that their highlights have a size.
inline constexpr float kLeastRoughness = 0.045f;

// PBR is glTF 2.0's appendix B: GGX with alpha = roughness^2, height-correlated Smith visibility, and Schlick's Fresnel
// term F from F0 = mix(((ior - 1) / (ior + 1))^2, color, metallic), over a Lambertian base of
// color (1 - metallic) (1 - transmission) (1 - the dielectric's F) / pi.
// The Phong terms are (1 - reflectivity) (color (1 - transmission) + specular dot(normal, halfway)^shininess /
// dot(normal, to_light)) / pi, so that under an intensity of pi they are OpenGL's.
Float3 brdf(const SurfaceSample& surface, Float3 normal, Float3 to_eye, Float3 to_light);

// What multiplies the light from all round, from the mirror direction and from behind. For white, they sum to 1.
struct AmbientWeights {
    Float3 diffuse{0}, glossy{0}, transmitted{0};
    float roughness = 0;  // of the reflection
};

// PBR: glossy = F0 A + B, by Karis's fit of the split sum, times 1 + F0 (1 / (A + B) - 1) for light that scatters more
// than once; the base gets what the dielectric's glossy term leaves. Phong: glossy = reflectivity.
AmbientWeights ambient_weights(const SurfaceSample& surface, float normal_dot_eye);

// The emission, and the environment's light by those weights and the occlusion. Nothing is transmitted.
Float3 ambient(const SurfaceSample& surface, const FrameEnvironment& environment, Float3 normal, Float3 to_eye);

// What a renderer stores where a camera's ray meets nothing, premultiplied: the fog's colour, the environment if it is
// the backdrop, or else transparent black. A backdrop's colours go under the result later, after tone mapping.
Float4 background(const Frame& frame, Float3 direction);

}  // namespace rastrum
