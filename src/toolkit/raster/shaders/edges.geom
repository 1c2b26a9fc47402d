// An edge comes between the far corners of its two faces, and is drawn if it is a crease or an outline.
#include "view.glsl"

layout(lines_adjacency) in;
layout(line_strip, max_vertices = 2) out;
out vec3 v_position;
uniform float u_crease_cosine;

void emit(vec3 point) {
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
    if (dot(left, right) <= u_crease_cosine || (dot(left, to_eye) > 0.0) != (dot(right, to_eye) > 0.0)) {
        emit(start);
        emit(end);
    }
}
