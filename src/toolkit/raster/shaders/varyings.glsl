// VARYING is `out` or `in`. Centroid values cannot run wild where a pixel's centre is outside a thin triangle.
VARYING vec3 v_position;
VARYING vec2 v_uv0;
VARYING vec2 v_uv1;
VARYING vec4 v_tangent;
centroid VARYING vec3 v_normal;
centroid VARYING vec4 v_color;
flat VARYING float v_instance;
#ifdef VERTEX_LIGHTS
VARYING vec4 v_lit[VERTEX_LIGHTS];  // Phong's diffuse and specular terms, for the front and for the back
#endif
