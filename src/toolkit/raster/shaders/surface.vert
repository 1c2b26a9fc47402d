#include "view.glsl"
#include "instance.glsl"
#define VARYING out
#include "varyings.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv0;
layout(location = 4) in vec2 a_uv1;
layout(location = 5) in vec4 a_color;

// A layer's depth is found by one program and tested for equality by another.
invariant gl_Position;

vec3 decode_srgb(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

#ifdef VERTEX_LIGHTS
#include "lights.glsl"
uniform float u_shininess;

vec4 light_vertex(int light, int kind) {
    vec3 to_light, to_eye = towards_eye(v_position);
    float strength = incidence(light, kind, v_position, to_light);
    return strength * vec4(phong_terms(v_normal, to_eye, to_light, u_shininess),
                           phong_terms(-v_normal, to_eye, to_light, u_shininess));
}
#endif

void main() {
    v_position = placed(vec4(a_position, 1.0));
    gl_Position = u_clip_from_frame * vec4(v_position, 1.0);
    v_instance = a_column0.w;
#ifdef POINTS
    gl_PointSize = a_column1.w;
#endif
#ifdef NORMALS
    v_normal = normalize(mat3(a_column0.xyz, a_column1.xyz, a_column2.xyz) * a_normal);
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(u_clip_plane, vec4(v_position, 1.0));
#if defined(NORMALS) && defined(TRIANGLES)
    // What goes through a mirror is cut a little behind it, or the pixels that they share would reflect what is beyond.
    // What lies along it is not, as it would hide the reflection.
    float steepness = min(4.0 * length(cross(v_normal, u_clip_plane.xyz)), 1.0);
    gl_ClipDistance[0] += 1.5 * u_pixel_size * gl_Position.w * steepness;
#endif
#endif
#ifdef TANGENTS
    v_tangent = vec4(normalize(placed(vec4(a_tangent.xyz, 0.0))), a_tangent.w * a_column2.w);
#endif
#ifdef COLORS
    v_color = vec4(decode_srgb(a_color.rgb), a_color.a);
#endif
    v_uv0 = a_uv0;
    v_uv1 = a_uv1;
#ifdef VERTEX_LIGHTS
#define LIGHT(light, kind, first_map, maps, soft) v_lit[light] = light_vertex(light, kind);
    EACH_LIGHT
#endif
}
