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
vec4 look_from(vec3 point, vec3 direction, float roughness) {
    vec3 seen = normalize(point - u_cube_ball.xyz + direction * (4.0 * u_cube_ball.w));
    float angle = max(max(length(dFdx(seen)), length(dFdy(seen))), 2.0 * roughness * roughness);
    return textureLod(u_scene_cube, seen, log2(max(angle * 0.5 * float(textureSize(u_scene_cube, 0).x), 1.0)));
}

// Through the ball that touches the surface here. Alpha is below 1 where the backdrop's colour shows.
vec4 refracted_light(vec3 normal, vec3 to_eye, float roughness) {
    vec3 inside = refract(-to_eye, normal, 1.0 / u_ior);
    float half_chord = -dot(inside, normal);
    vec3 leaving = normalize(refract(inside, -normalize(normal + 2.0 * half_chord * inside), u_ior) + 1e-4 * inside);
    vec4 captured = look_from(v_position + inside * (2.0 * half_chord * u_cube_ball.w), leaving, roughness);
#ifdef ENVIRONMENT_BEHIND
    return vec4(over_environment(captured, leaving, roughness), 1.0);
#else
    return vec4(unsqueeze(captured.rgb), captured.a);
#endif
}
#endif

vec3 reflected_light(vec3 plain, vec3 normal, vec3 to_eye, float roughness) {
    vec3 direction = reflect(-to_eye, normal);
#if defined(SCENE_CUBE)
    return over_environment(look_from(v_position, direction, roughness), direction, roughness);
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
