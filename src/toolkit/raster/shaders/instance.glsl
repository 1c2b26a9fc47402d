// Three rows of the transform, and three columns of the normals' matrix. The columns' w are the instance's number, its
// point size and the sign of its determinant.
#ifdef INSTANCED
layout(location = 6) in vec4 a_row0;
layout(location = 7) in vec4 a_row1;
layout(location = 8) in vec4 a_row2;
layout(location = 9) in vec4 a_column0;
layout(location = 10) in vec4 a_column1;
layout(location = 11) in vec4 a_column2;
#else
uniform vec4 u_instance[6];
#define a_row0 u_instance[0]
#define a_row1 u_instance[1]
#define a_row2 u_instance[2]
#define a_column0 u_instance[3]
#define a_column1 u_instance[4]
#define a_column2 u_instance[5]
#endif

vec3 placed(vec4 v) { return vec3(dot(a_row0, v), dot(a_row1, v), dot(a_row2, v)); }
