#include "view.glsl"

in vec3 v_position;
uniform vec4 u_color;
out vec4 o_light;

void main() { o_light = u_color.a * vec4(squeeze(mix(u_fog_color, u_color.rgb, fog_visibility(v_position))), 1.0); }
