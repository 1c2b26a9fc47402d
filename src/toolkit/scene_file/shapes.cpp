#include "toolkit/scene_file/shapes.h"

#include "rastrum/sphere.h"
#include "toolkit/scene_file/curves.h"

namespace rastrum::scene_file {
namespace {

Geometry read_sphere(const Value& value, Source& /*source*/) {
    SphereShape sphere;
    read_short(value, {{"radius", sphere.radius, positive}});
    return sphere;
}

Geometry read_box(const Value& value, Source& /*source*/) {
    Vec3 size(1);
    read_short(value, {{"size", size, factors3}});
    return box_shape(size);
}

Geometry read_plane(const Value& value, Source& /*source*/) {
    Vec2 size(1);
    read_short(value, {{"size", size, factors2}});
    return plane_shape(size);
}

Geometry read_disc(const Value& value, Source& /*source*/) {
    double radius = 1;
    read_short(value, {{"radius", radius, positive}});
    return disc_shape(radius);
}

template <bool kPointed>
Geometry read_cylinder(const Value& value, Source& /*source*/) {
    double radius = 1, height = 1;
    std::optional<double> top_radius;
    bool capped = true;
    read(value, {{"radius", radius, not_negative},
                 {"top_radius", top_radius, not_negative},
                 {"height", height, positive},
                 {"capped", capped, boolean}});
    return cylinder_shape(radius, top_radius.value_or(kPointed ? 0 : radius), height, capped);
}

Geometry read_torus(const Value& value, Source& /*source*/) {
    double radius = 1, tube_radius = 0.25;
    read(value, {{"radius", radius, positive}, {"tube_radius", tube_radius, positive}});
    return torus_shape(radius, tube_radius);
}

Geometry read_lathe(const Value& value, Source& /*source*/) {
    SurfaceShape shape;
    for (const Value* profile : one_or_many(value))
        shape.surfaces.push_back(lathe_shape(located(*profile, read_profile)).surfaces[0]);
    return shape;
}

Geometry read_geodesic(const Value& value, Source& source) {
    int levels = 2;
    Polyhedron start = Polyhedron::icosahedron;
    read_short(value, {{"levels", levels, whole(0, 10)},
                       {"start", start, one_of<Polyhedron>("tetrahedron octahedron icosahedron")}});
    source.spend(std::ldexp(1200.0, 2 * levels));
    return pack(subdivided_sphere(levels, start));
}

Geometry read_tube(const Value& value, Source& source) {
    CurveShape shape;
    shape.curves.push_back(read_curve(value, source, {{"radius", shape.radius, not_negative}}));
    return shape;
}

Geometry read_surfaces(const Value& value, Source& source) {
    SurfaceShape shape;
    for (const Value* surface : one_or_many(value)) shape.surfaces.push_back(read_surface(*surface, source));
    return shape;
}

}  // namespace

Fields shape_fields(GeometryPtr& geometry, Source& source) {
    const auto field = [&](const char* key, Geometry (*make)(const Value&, Source&)) {
        return Field(key, geometry, [&source, key, make](const Value& value) {
            return source.once<Geometry>(value, key,
                                         [&](const Value& /*value*/) { return share(make(value, source)); });
        });
    };
    return {field("sphere", read_sphere),
            field("box", read_box),
            field("plane", read_plane),
            field("disc", read_disc),
            field("cylinder", read_cylinder<false>),
            field("cone", read_cylinder<true>),
            field("torus", read_torus),
            field("lathe", read_lathe),
            field("geodesic", read_geodesic),
            field("curve", read_tube),
            field("surface", read_surfaces),
            field("mesh", read_mesh),
            field("extrude", read_extrusion),
            field("text", read_solid_text),
            field("lsystem", read_limbs),
            field("ifs", read_ifs_cloud),
            field("terrain", read_terrain),
            field("volume", read_volume)};
}

}  // namespace rastrum::scene_file
