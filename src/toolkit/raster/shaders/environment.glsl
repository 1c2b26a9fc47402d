// The lookups of rastrum/environment.h.
uniform mat3 u_environment_from_frame;
uniform vec3 u_environment_tint;
uniform vec4 u_harmonics[9];
uniform sampler2D u_blurred;
uniform float u_texels_per_radian;
#ifdef CUBE_MAPPING
uniform samplerCube u_source0;
#else
uniform sampler2D u_source0;
uniform sampler2D u_source1;
#endif

vec2 equirectangular_uv(vec3 d) {
    return vec2(0.5 + atan(d.x, -d.z + 1e-20) / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI);
}

// The level comes from the direction, since coordinates jump at a picture's seams.
vec3 environment_source(vec3 d) {
    float level = log2(max(max(length(dFdx(d)), length(dFdy(d))) * u_texels_per_radian, 1.0));
#if defined(CUBE_MAPPING)
    return textureLod(u_source0, d, level).rgb;
#elif defined(SPHERE_MAPPING)
    vec2 ball = d.xy / max(length(d + vec3(0.0, 0.0, 1.0)), 1e-9);
    return textureLod(u_source0, 0.5 + vec2(0.5, -0.5) * ball, level).rgb;
#elif defined(PARABOLOID_MAPPING)
    vec2 dish = 0.5 * d.xy / (1.0 + abs(d.z));
    return d.z >= 0.0 ? textureLod(u_source0, 0.5 + vec2(dish.x, -dish.y), level).rgb
                      : textureLod(u_source1, 0.5 - dish, level).rgb;
#else
    return textureLod(u_source0, equirectangular_uv(d), level).rgb;
#endif
}

vec3 environment_glossy(vec3 direction, float roughness) {
#ifdef TEXTURED_ENVIRONMENT
    vec3 d = u_environment_from_frame * direction;
    float level = roughness * float(BLURRED_LEVELS - 1);
    vec3 light = textureLod(u_blurred, equirectangular_uv(d), max(level, 1.0)).rgb;
#ifdef SHARP_ENVIRONMENT
    light = mix(environment_source(d), light, min(level, 1.0));
#endif
    return u_environment_tint * light;
#else
    return u_environment_tint;
#endif
}

vec3 environment_diffuse(vec3 normal) {
#ifdef TEXTURED_ENVIRONMENT
    vec3 n = u_environment_from_frame * normal;
    vec4 light = u_harmonics[0] + u_harmonics[1] * n.x + u_harmonics[2] * n.y + u_harmonics[3] * n.z +
                 u_harmonics[4] * (n.x * n.y) + u_harmonics[5] * (n.y * n.z) + u_harmonics[6] * (n.z * n.x) +
                 u_harmonics[7] * (n.x * n.x - n.y * n.y) + u_harmonics[8] * (3.0 * n.z * n.z - 1.0);
    return u_environment_tint * max(light.rgb, 0.0);
#else
    return u_environment_tint;
#endif
}
