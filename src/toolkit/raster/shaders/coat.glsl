// The clear coat of rastrum/shading.h.
DECLARE_MAP(u_coat_map)
DECLARE_MAP(u_coat_roughness_map)
DECLARE_MAP(u_coat_normal_map)
uniform vec3 u_coat;  // strength, roughness and the scale of its normals

struct Coat {
    Surface surface;
    vec3 normal;
    float share;
};

Coat read_coat(Surface under, vec3 normal, vec3 to_eye) {
    float strength = u_coat.x, roughness = u_coat.y;
#ifdef COAT_MAP
    strength *= READ_MAP(u_coat_map, COAT_MAP).r;
#endif
#ifdef COAT_ROUGHNESS_MAP
    roughness *= READ_MAP(u_coat_roughness_map, COAT_ROUGHNESS_MAP).g;
#endif
#ifdef COAT_NORMAL_MAP
    vec3 local = decode_normal(READ_MAP(u_coat_normal_map, COAT_NORMAL_MAP), u_coat.z);
    normal = from_tangent_space(local, normal, COAT_NORMAL_MAP, to_eye);
#endif
    Surface metal = Surface(vec3(1.0), vec3(0.0), vec3(0.0), 1.0, roughness, 0.0, under.occlusion);
    return Coat(metal, normal, strength * mix(0.04, 1.0, grazing_share(dot(normal, to_eye))));
}
