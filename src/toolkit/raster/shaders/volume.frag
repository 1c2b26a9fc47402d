// Marches through the part of a volume that lies between two layers. Its box runs from 0 to 1.
#include "view.glsl"

in vec2 v_device;
uniform sampler2D u_front, u_behind, u_transfer;
uniform sampler3D u_values;
uniform mat4 u_box_from_clip, u_frame_from_box;
uniform vec3 u_size, u_steps;  // the box in the volume's own lengths, and the steps to take along each side
uniform float u_phase;
layout(location = 0, index = 0) out vec4 o_light;
layout(location = 0, index = 1) out vec4 o_passed;

vec3 point_at(sampler2D depths) {
    vec4 point = u_box_from_clip * vec4(v_device, 2.0 * texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r - 1.0, 1.0);
    return point.xyz / point.w;
}

// The shares of `way` at which it enters and leaves the box.
vec2 span_inside(vec3 start, vec3 way) {
    vec3 pace = 1.0 / mix(way, vec3(1e-20), equal(way, vec3(0.0))), low = -start * pace, high = (1.0 - start) * pace;
    vec2 span = vec2(max(max3(min(low, high)), 0.0), min(-max3(-max(low, high)), 1.0));
#ifdef CLIPPED
    vec4 mirror = u_clip_plane * u_frame_from_box;
    float rate = dot(mirror.xyz, way);
    span.x = rate > 0.0 ? max(span.x, -dot(mirror, vec4(start, 1.0)) / rate) : 1.0;
#endif
    return span;
}

void main() {
    vec3 start = point_at(u_front), way = point_at(u_behind) - start;
    vec2 span = span_inside(start, way);
    start += way * span.x;
    way *= max(span.y - span.x, 0.0);

    float steps = ceil(length(way * u_steps)), stride = length(way * u_size) / steps;
    vec3 advance = way / steps, point = start + advance * u_phase, light = vec3(0.0);
    float passed = 1.0, entries = float(textureSize(u_transfer, 0).x);
    for (float taken = 0.0; taken < steps && passed > 0.002; ++taken, point += advance) {
        float value = textureLod(u_values, point, 0.0).r;
        vec4 matter = textureLod(u_transfer, vec2((0.5 + value * (entries - 1.0)) / entries, 0.5), 0.0);
        float stopped = passed * (1.0 - exp(-matter.a * stride));
        light += stopped * matter.rgb;
        passed -= stopped;
    }
    float visibility = fog_visibility((u_frame_from_box * vec4(start, 1.0)).xyz);
    o_light = vec4(mix(u_fog_color * (1.0 - passed), light, visibility), 1.0 - passed);
    o_passed = vec4(passed);
}
