// Where a surface is: in a shadow map, in the next layer, or where it hides what is behind it.
#include "view.glsl"
#include "material.glsl"

uniform sampler2D u_behind;

void main() {
    vec4 color = surface_color();
#if defined(PEELING)
    if (color.a <= 0.0 || gl_FragCoord.z >= texelFetch(u_behind, ivec2(gl_FragCoord.xy), 0).r) discard;
#elif defined(HIDING)
    if (color.a < 0.999) discard;
#elif defined(CASTING) && (defined(ALPHA_BLEND) || defined(TRANSMISSION))
    // A pattern of two by two, which the shadow's filter turns into one of five greys.
    float opacity = color.a * (1.0 - surface_transmission() * 0.85 * dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    if (4.0 * opacity < float(2 * (cell.x ^ cell.y) + cell.y) + 0.5) discard;
#endif
}
