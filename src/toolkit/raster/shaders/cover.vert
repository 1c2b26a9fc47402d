out vec2 v_device;

void main() {
    v_device = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(v_device, 1.0, 1.0);
}
