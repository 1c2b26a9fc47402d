#include "instance.glsl"

layout(location = 0) in vec3 a_position;

void main() { gl_Position = vec4(placed(vec4(a_position, 1.0)), 1.0); }
