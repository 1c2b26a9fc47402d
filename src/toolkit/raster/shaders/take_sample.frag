// Starts a stack of layers from one sample of the opaque picture, laid over the backdrop.
#include "view.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS u_light, u_depth;
#else
uniform sampler2D u_light, u_depth;
#endif
uniform int u_sample;

out vec4 o_light;

void main() {
    vec4 stored = texelFetch(u_light, ivec2(gl_FragCoord.xy), u_sample);
    o_light = vec4(unsqueeze(stored.rgb) + (1.0 - stored.a) * u_backdrop, stored.a);
    gl_FragDepth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), u_sample).r;
}
