#include "view.glsl"
#include "material.glsl"

uniform vec4 u_depth_plane;
layout(location = 0) out vec4 o_normal_and_depth;
layout(location = 1) out vec4 o_instance;

void main() {
    vec3 to_eye = towards_eye(v_position), normal = mapped_normal(plain_normal(to_eye), to_eye);
    float alpha = surface_color().a;
#ifdef ALPHA_BLEND
    if (alpha <= 0.0) discard;
#endif
    o_normal_and_depth = vec4(normal, dot(u_depth_plane, vec4(v_position, 1.0)));
    o_instance = vec4(v_instance + 1.0);
}
