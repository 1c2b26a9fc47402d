// An edge comes between the far corners of its two faces, and is drawn if it is a crease or an outline.
#include "view.glsl"

layout(lines_adjacency) in;
layout(line_strip, max_vertices = 2) out;
out vec3 v_position;
uniform float u_crease_cosine;
uniform float u_line_width;  // in pixels

// Beside its outline a smooth shape bulges towards the eye, so an outline is lifted by a few widths.
void emit(vec3 point, float lift) {
    float pixel = u_pixel_size * max((u_clip_from_frame * vec4(point, 1.0)).w, 0.0);
    point += towards_eye(point) * (lift * u_line_width * pixel);
    v_position = point;
    gl_Position = u_clip_from_frame * vec4(point, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(u_clip_plane, vec4(point, 1.0));
#endif
    EmitVertex();
}

void main() {
    vec3 start = gl_in[1].gl_Position.xyz, end = gl_in[2].gl_Position.xyz, along = normalize(end - start);
    vec3 left = normalize(cross(along, gl_in[0].gl_Position.xyz - start));
    vec3 right = normalize(cross(gl_in[3].gl_Position.xyz - start, along));
    vec3 to_eye = towards_eye(start);
    bool is_crease = dot(left, right) <= u_crease_cosine;
    // A face that is seen edge on is a kind of its own, or rounding would judge it anew at each of its edges.
    vec2 facing = vec2(dot(left, to_eye), dot(right, to_eye));
    facing = sign(facing) * step(1e-3, abs(facing));
    if (is_crease || facing.x != facing.y) {
        emit(start, is_crease ? 0.0 : 3.0);
        emit(end, is_crease ? 0.0 : 3.0);
    }
}
