#include "view.glsl"
#include "material.glsl"
#include "brdf.glsl"
#include "environment.glsl"
#include "captures.glsl"
#ifdef COAT
#include "coat.glsl"
Coat coat;
#endif
#ifdef LIGHTS
#include "lights.glsl"
#endif
#ifdef SHADOW_MAPS
#include "shadows.glsl"
#endif

layout(location = 0, index = 0) out vec4 o_light;
#ifdef LAYER
layout(location = 0, index = 1) out vec4 o_passed;  // multiplies what is behind
#endif
uniform vec3 u_absorption;  // what passes one face of a solid, beside its colour

#ifdef LIGHTS
vec3 direct_light(int light, int kind, int first_map, int maps, bool soft, Surface s, vec3 plain, vec3 normal,
                  vec3 to_eye) {
    vec3 to_light;
    float strength = incidence(light, kind, v_position, to_light);
#if defined(COAT)
    if (strength * max(dot(normal, to_light), dot(coat.normal, to_light)) <= 0.0) return vec3(0.0);
#elif !defined(VERTEX_LIGHTS)
    if (strength * dot(normal, to_light) <= 0.0) return vec3(0.0);
#endif
#if defined(VERTEX_LIGHTS)
    vec3 reflected = phong_light(s, shows_front(to_eye) ? v_lit[light].xy : v_lit[light].zw);
#elif defined(PBR)
    vec3 reflected = strength * pbr_light(s, normal, to_eye, to_light);
#else
    vec3 reflected = strength * phong_light(s, phong_terms(normal, to_eye, to_light, u_shininess));
#endif
#ifdef COAT
    reflected = mix(reflected, strength * pbr_light(coat.surface, coat.normal, to_eye, to_light), coat.share);
#endif
#ifdef SHADOW_MAPS
    if (maps > 0) reflected *= shadow(light, kind, first_map, maps, soft, v_position, plain, to_light);
#endif
    return reflected * u_light_color[light].rgb;
}
#endif

vec3 shade(Surface s, out vec3 transmitted) {
#ifdef UNLIT
    transmitted = vec3(0.0);
    return s.color + s.emission;
#else
    vec3 to_eye = towards_eye(v_position), plain = plain_normal(to_eye), normal = mapped_normal(plain, to_eye);
    AmbientWeights weights = ambient_weights(s, dot(normal, to_eye));
    vec3 light = weights.diffuse * environment_diffuse(normal);
#ifdef GLOSSY
    light += weights.glossy * reflected_light(plain, normal, to_eye, weights.roughness);
#endif
    light = s.emission + s.occlusion * light;
    transmitted = weights.transmitted * u_absorption;
#ifdef COAT
    coat = read_coat(s, plain, to_eye);
    light = mix(light, s.occlusion * reflected_light(plain, coat.normal, to_eye, coat.surface.roughness), coat.share);
    transmitted *= 1.0 - coat.share;
#endif
#ifdef REFRACTING
    vec4 refracted = refracted_light(normal, to_eye, weights.roughness);
    transmitted *= transmitted;  // There is a face on the way out too.
    light += transmitted * refracted.rgb;
    transmitted *= 1.0 - refracted.a;
#endif
#ifdef LIGHTS
#define LIGHT(i, kind, first, maps, soft) light += direct_light(i, kind, first, maps, soft, s, plain, normal, to_eye);
    EACH_LIGHT
#endif
    return light;
#endif
}

void main() {
    vec4 color = surface_color();
    vec3 transmitted, light = clamp(shade(read_surface(color.rgb), transmitted), 0.0, 6e4);
    float visibility = fog_visibility(v_position);
#if defined(LAYER)
    vec3 passed = mix(vec3(1.0), transmitted, color.a);
    o_passed = vec4(passed, -max3(-passed));
    o_light = vec4(mix(u_fog_color * (1.0 - passed), light * color.a, visibility), 1.0 - o_passed.a);
#elif defined(REFRACTING)
    float clear = -max3(-transmitted);
    o_light = vec4(squeeze(mix(u_fog_color, light + (transmitted - clear) * u_backdrop, visibility)), 1.0 - clear);
#else
    o_light = vec4(squeeze(mix(u_fog_color, light, visibility)), color.a);
#endif
}
