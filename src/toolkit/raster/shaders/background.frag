#include "view.glsl"
#include "environment.glsl"

in vec2 v_device;
uniform mat3 u_direction_from_device;
uniform float u_blur;
out vec4 o_light;

void main() {
    vec3 direction = normalize(u_direction_from_device * vec3(v_device, 1.0));
    o_light = vec4(squeeze(min(environment_glossy(direction, u_blur), 6e4)), 1.0);
}
