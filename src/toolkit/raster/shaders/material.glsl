// A material at a fragment. Each map that it has is a macro, which names the coordinates to use.
#define VARYING in
#include "varyings.glsl"

#define DECLARE_MAP(name) uniform sampler2D name; uniform vec4 name##_rows[2];
#define MAP_UV(name, uv) vec2(dot(name##_rows[0].xyz, vec3(uv, 1.0)), dot(name##_rows[1].xyz, vec3(uv, 1.0)))
#define READ_MAP(name, uv) texture(name, MAP_UV(name, uv))
DECLARE_MAP(u_color_map)
DECLARE_MAP(u_metallic_roughness_map)
DECLARE_MAP(u_specular_map)
DECLARE_MAP(u_emission_map)
DECLARE_MAP(u_transmission_map)
DECLARE_MAP(u_normal_map)
DECLARE_MAP(u_bump_map)
DECLARE_MAP(u_occlusion_map)
DECLARE_MAP(u_light_map)

uniform vec4 u_color;
uniform float u_alpha_cutoff, u_transmission, u_normal_scale, u_bump_height;

// `inside` is positive on the side of a cut that is kept. A soft cut gives the share of the pixel that is on that side.
float kept_share(float inside) {
#ifdef SOFT_CUT
    return clamp(0.5 + inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-6), 0.0, 1.0);
#else
    return step(0.0, inside);
#endif
}

// Discards what is cut away. After a soft cut, alpha is the coverage.
vec4 surface_color() {
    vec4 color = u_color;
#ifdef COLORS
    color *= v_color;
#endif
#ifdef COLOR_MAP
    color *= READ_MAP(u_color_map, COLOR_MAP);
#endif
#if defined(ALPHA_MASK)
    color.a = kept_share(color.a - u_alpha_cutoff + 1e-6);
#elif defined(ALPHA_BLEND)
    color.a = clamp(color.a, 0.0, 1.0);
#else
    color.a = 1.0;
#endif
#ifdef ROUND_POINTS
    color.a *= kept_share(0.5 - distance(gl_PointCoord, vec2(0.5)));
#endif
#if defined(ALPHA_MASK) || defined(ROUND_POINTS)
    if (color.a <= 0.0) discard;
#endif
    return color;
}

float surface_transmission() {
#if defined(TRANSMISSION_MAP)
    return u_transmission * READ_MAP(u_transmission_map, TRANSMISSION_MAP).r;
#elif defined(TRANSMISSION)
    return u_transmission;
#else
    return 0.0;
#endif
}

// Whether the side that the normals point to is the one that is seen.
bool shows_front(vec3 to_eye) {
#if defined(TRIANGLES)
    return gl_FrontFacing;
#elif defined(NORMALS)
    return dot(v_normal, to_eye) >= 0.0;
#else
    return true;
#endif
}

// Before the maps, and on the side that is seen.
vec3 plain_normal(vec3 to_eye) {
#if defined(FACE_NORMALS)
    vec3 normal = cross(normalize(dFdx(v_position)), normalize(dFdy(v_position)));
    return dot(normal, normal) > 0.0 ? normalize(dot(normal, to_eye) < 0.0 ? -normal : normal) : to_eye;
#elif defined(NORMALS)
    vec3 normal = shows_front(to_eye) ? v_normal : -v_normal;
    return dot(normal, normal) > 0.0 ? normalize(normal) : to_eye;
#else
    return to_eye;
#endif
}

#if defined(NORMAL_MAP) || defined(BUMP_MAP) || defined(COAT_NORMAL_MAP)
// Columns towards +u, up the picture and along the front's normal.
mat3 tangent_frame(vec3 normal, vec2 uv) {
#ifdef TANGENTS
    vec3 along = v_tangent.xyz;
    float hand = v_tangent.w;
#else
    vec2 ux = dFdx(uv), uy = dFdy(uv);
    vec3 px = dFdx(v_position), py = dFdy(v_position);
    float area = ux.x * uy.y - ux.y * uy.x;
    vec3 along = (px * uy.y - py * ux.y) / area;
    float hand = dot(cross(normal, along), (px * uy.x - py * ux.x) / area);
#endif
    along -= normal * dot(normal, along);
    along = dot(along, along) > 0.0 ? normalize(along) : vec3(0.0);
    return mat3(along, cross(normal, along) * (hand < 0.0 ? -1.0 : 1.0), normal);
}

vec3 decode_normal(vec4 texel, float scale) { return (2.0 * texel.rgb - 1.0) * vec3(scale, scale, 1.0); }

vec3 from_tangent_space(vec3 local, vec3 normal, vec2 uv, vec3 to_eye) {
    float side = shows_front(to_eye) ? 1.0 : -1.0;
    vec3 mapped = tangent_frame(side * normal, uv) * local;
    return dot(mapped, mapped) > 0.0 ? side * normalize(mapped) : normal;
}
#endif

#ifdef BUMP_MAP
// How the height rises to the right and up the picture. Differences span a texel, or a pixel if that is larger.
vec2 bump_slope() {
    vec2 uv = MAP_UV(u_bump_map, BUMP_MAP), size = vec2(textureSize(u_bump_map, 0));
    vec2 reach = max(1.0 / size, 0.5 * fwidth(uv)), right = vec2(reach.x, 0.0), down = vec2(0.0, reach.y);
    vec2 rise = vec2(texture(u_bump_map, uv + right).r - texture(u_bump_map, uv - right).r,
                     texture(u_bump_map, uv - down).r - texture(u_bump_map, uv + down).r);
    return u_bump_height * rise / (2.0 * reach * vec2(1.0, size.y / size.x));
}
#endif

vec3 mapped_normal(vec3 normal, vec3 to_eye) {
#if defined(NORMAL_MAP) || defined(BUMP_MAP)
#ifdef NORMAL_MAP
    vec2 uv = NORMAL_MAP;
    vec3 local = decode_normal(READ_MAP(u_normal_map, NORMAL_MAP), u_normal_scale);
#else
    vec2 uv = BUMP_MAP;
    vec3 local = vec3(0.0, 0.0, 1.0);
#endif
#ifdef BUMP_MAP
    local.xy -= local.z * bump_slope();
#endif
    return from_tangent_space(local, normal, uv, to_eye);
#else
    return normal;
#endif
}
