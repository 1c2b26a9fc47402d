// What a surface reflects and refracts. A capture's alpha says where the scene hides the environment.
uniform sampler2D u_mirror;
uniform mat4 u_mirror_from_frame;
uniform vec3 u_mirror_normal;
uniform samplerCube u_scene_cube;
uniform vec4 u_cube_ball;  // the object's centre and radius
uniform float u_ior;

vec3 over_environment(vec4 captured, vec3 direction, float roughness) {
    return unsqueeze(captured.rgb) + (1.0 - captured.a) * environment_glossy(direction, roughness);
}

#ifdef SCENE_CUBE
// The scene is taken to be a few radii away, which gives a flat face more than one colour to reflect.
vec3 look_from(vec3 point, vec3 direction, float roughness) {
    vec3 seen = normalize(point - u_cube_ball.xyz + direction * (4.0 * u_cube_ball.w));
    float angle = max(max(length(dFdx(seen)), length(dFdy(seen))), 2.0 * roughness * roughness);
    float level = log2(max(angle * 0.5 * float(textureSize(u_scene_cube, 0).x), 1.0));
    return over_environment(textureLod(u_scene_cube, seen, level), direction, roughness);
}

// Through the ball that touches the surface here.
vec3 refracted_light(vec3 normal, vec3 to_eye, float roughness) {
    vec3 inside = refract(-to_eye, normal, 1.0 / max(u_ior, 1.0));
    float half_chord = -dot(inside, normal);
    vec3 leaving = refract(inside, -normalize(normal + 2.0 * half_chord * inside), max(u_ior, 1.0));
    return look_from(v_position + inside * (2.0 * half_chord * u_cube_ball.w), normalize(leaving + 1e-4 * inside),
                     roughness);
}
#endif

vec3 reflected_light(vec3 plain, vec3 normal, vec3 to_eye, float roughness) {
    vec3 direction = reflect(-to_eye, normal);
#if defined(SCENE_CUBE)
    return look_from(v_position, direction, roughness);
#elif defined(MIRROR)
    // Bumps and roughness move and blur the reflection as if it lay a little way behind the mirror.
    vec4 clip = u_mirror_from_frame * vec4(v_position + 0.1 * (normal - plain), 1.0);
    float level = log2(max(0.25 * roughness * roughness * float(textureSize(u_mirror, 0).x), 1.0));
    vec4 captured = textureLod(u_mirror, 0.5 + 0.5 * clip.xy / clip.w, level);
    return over_environment(dot(plain, u_mirror_normal) > 0.9 ? captured : vec4(0.0), direction, roughness);
#else
    return environment_glossy(direction, roughness);
#endif
}
