// The eye, the fog between it and a point, and how light is stored.
const float PI = 3.14159265;

uniform mat4 u_clip_from_frame;
uniform vec4 u_eye;          // a point or, with w = 0, the direction towards a parallel view's eye
uniform vec4 u_eye_plane;    // gives a parallel view's distances
uniform vec4 u_clip_plane;   // the mirror that the view looks through
uniform float u_pixel_size;  // as a length, where w is 1
uniform vec3 u_fog_color;
uniform vec2 u_fog;          // the start and the density
uniform float u_white;
// The backdrop goes under the picture later, by alpha alone, so tinted glass needs its colour now.
uniform vec3 u_backdrop;

float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }

vec3 towards_eye(vec3 point) { return normalize(u_eye.xyz - point * u_eye.w); }

float fog_visibility(vec3 point) {
#ifdef FOG
#ifdef CLIPPED
    // The way from the mirror to the eye is fogged when the mirror is drawn.
    float travelled = dot(u_clip_plane, vec4(point, 1.0)) / max(-dot(u_clip_plane.xyz, towards_eye(point)), 1e-6);
#else
    float travelled = u_eye.w > 0.0 ? distance(point, u_eye.xyz) : dot(u_eye_plane, vec4(point, 1.0));
#endif
    float depth = max(travelled - u_fog.x, 0.0) * u_fog.y;
    return FOG;
#else
    return 1.0;
#endif
}

// See highlights.h.
vec3 squeeze(vec3 light) {
    float peak = max(max3(light) / u_white, 1.0);
    return light * ((1.0 + log2(peak) / 16.0) / peak);
}

vec3 unsqueeze(vec3 stored) {
    float peak = max(max3(stored) / u_white, 1.0);
    return stored * (exp2((peak - 1.0) * 16.0) / peak);
}
