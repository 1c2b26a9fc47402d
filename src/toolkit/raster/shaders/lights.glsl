// The formulas of rastrum/shading.h. EACH_LIGHT expands LIGHT for each, so that its kind is known when compiling.
const int DIRECTIONAL = 0, POINT = 1, SPOT = 2;

uniform vec4 u_light_color[LIGHTS];        // times the intensity; w is the radius
uniform vec4 u_light_position[LIGHTS];     // w is 1 / range
uniform vec4 u_light_direction[LIGHTS];    // w is the cosine of the outer angle
uniform vec4 u_light_attenuation[LIGHTS];  // w is 1 / the difference of the cone's cosines

// What multiplies the light's colour.
float incidence(int light, int kind, vec3 point, out vec3 to_light) {
    if (kind == DIRECTIONAL) {
        to_light = -u_light_direction[light].xyz;
        return 1.0;
    }
    vec3 offset = u_light_position[light].xyz - point;
    float d = max(length(offset), 1e-12);
    to_light = offset / d;
    float reach = d * u_light_position[light].w;
    reach *= reach;
    float strength = max(1.0 - reach * reach, 0.0) / dot(u_light_attenuation[light].xyz, vec3(1.0, d, d * d));
    if (kind == POINT) return strength;
    vec4 axis = u_light_direction[light];
    float cone = clamp((-dot(axis.xyz, to_light) - axis.w) * u_light_attenuation[light].w, 0.0, 1.0);
    return strength * cone * cone;
}

vec2 phong_terms(vec3 normal, vec3 to_eye, vec3 to_light, float shininess) {
    float facing = dot(normal, to_light);
    float highlight = pow(max(dot(normal, normalize(to_eye + to_light)), 1e-8), shininess);
    return facing > 0.0 ? vec2(facing, highlight) / PI : vec2(0.0);
}
