// Takes the backdrop from under a finished stack again. What stays of it is the tint that alpha alone cannot give.
#include "view.glsl"

uniform sampler2D u_light;

uniform float u_weight;
out vec4 o_light;

void main() {
    vec4 light = texelFetch(u_light, ivec2(gl_FragCoord.xy), 0);
    o_light = u_weight * vec4(squeeze(clamp(light.rgb - (1.0 - light.a) * u_backdrop, 0.0, 6e4)), light.a);
}
