// The formulas of rastrum/shading.h.
uniform vec3 u_specular, u_emission;
uniform float u_metallic, u_roughness, u_dielectric_f0, u_shininess, u_reflectivity;
uniform float u_occlusion_strength, u_light_map_intensity;

struct Surface {
    vec3 color, specular, emission;
    float metallic, roughness, transmission, occlusion;
};

Surface read_surface(vec3 color) {
    Surface s = Surface(color, u_specular, u_emission, u_metallic, u_roughness, surface_transmission(), 1.0);
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 texel = READ_MAP(u_metallic_roughness_map, METALLIC_ROUGHNESS_MAP);
    s.roughness *= texel.g;
    s.metallic *= texel.b;
#endif
#ifdef SPECULAR_MAP
    s.specular *= READ_MAP(u_specular_map, SPECULAR_MAP).rgb;
#endif
#ifdef EMISSION_MAP
    s.emission *= READ_MAP(u_emission_map, EMISSION_MAP).rgb;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, READ_MAP(u_occlusion_map, OCCLUSION_MAP).r, u_occlusion_strength);
#endif
#ifdef LIGHT_MAP
    s.emission += color * (1.0 - s.metallic) * u_light_map_intensity * READ_MAP(u_light_map, LIGHT_MAP).rgb;
#endif
    return s;
}

vec3 phong_light(Surface s, vec2 terms) {
    return (1.0 - u_reflectivity) * (s.color * (1.0 - s.transmission) * terms.x + s.specular * terms.y);
}

float grazing_share(float cosine) {
    float edge = 1.0 - clamp(cosine, 0.0, 1.0);
    return edge * edge * edge * edge * edge;
}

// The BRDF, times the cosine of the light.
vec3 pbr_light(Surface s, vec3 normal, vec3 to_eye, vec3 to_light) {
    vec3 halfway = normalize(to_eye + to_light), across = cross(normal, halfway);
    float nl = max(dot(normal, to_light), 0.0), nv = max(dot(normal, to_eye), 1e-4), nh = dot(normal, halfway);
    float roughness = max(s.roughness, LEAST_ROUGHNESS), alpha = roughness * roughness, a2 = alpha * alpha;
    float spread = dot(across, across) + nh * nh * a2;  // 1 - nh^2 would lose a sharp highlight to rounding
    float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    float lobe = 0.5 * a2 / (spread * spread * masking);
    float schlick = grazing_share(dot(to_eye, halfway));
    vec3 f0 = mix(vec3(u_dielectric_f0), s.color, s.metallic);
    float base = (1.0 - s.metallic) * (1.0 - s.transmission) * (1.0 - mix(u_dielectric_f0, 1.0, schlick));
    return nl > 0.0 ? (s.color * base + mix(f0, vec3(1.0), schlick) * lobe) * (nl / PI) : vec3(0.0);
}

struct AmbientWeights {
    vec3 diffuse, glossy, transmitted;
    float roughness;
};

AmbientWeights ambient_weights(Surface s, float normal_dot_eye) {
#ifdef TWO_SKINS
    vec3 tint = sqrt(s.color);  // Light takes a solid's colour once, and crosses its skin twice.
#else
    vec3 tint = s.color;
#endif
#ifdef PBR
    vec4 r = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float a004 = min(r.x * r.x, exp2(-9.28 * clamp(normal_dot_eye, 0.0, 1.0))) * r.x + r.y;
    vec2 ab = vec2(-1.04, 1.04) * a004 + r.zw;
    vec4 f0 = vec4(s.color, u_dielectric_f0);  // of a metal, and of a dielectric
    vec4 glossy = max((f0 * ab.x + ab.y) * (1.0 + f0 * (1.0 / (ab.x + ab.y) - 1.0)), 0.0);
    float base = (1.0 - s.metallic) * (1.0 - glossy.a);
    vec3 mixed = mix(glossy.aaa, glossy.rgb, s.metallic);
    return AmbientWeights(s.color * base * (1.0 - s.transmission), mixed, tint * base * s.transmission, s.roughness);
#else
    float base = 1.0 - u_reflectivity;
    vec3 diffuse = s.color * base * (1.0 - s.transmission);
    return AmbientWeights(diffuse, vec3(u_reflectivity), tint * base * s.transmission, 0.0);
#endif
}
