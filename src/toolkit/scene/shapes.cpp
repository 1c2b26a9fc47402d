#include "rastrum/geometry.h"
#include "toolkit/scene/mesh_builder.h"
#include "toolkit/scene/space.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// A rectangle that shows a whole picture, upright.
void add_panel(detail::MeshBuilder& builder, Vec3 center, Vec3 right, Vec3 up, Vec3 size) {
    builder.add_grid(1, 1, [&](int i, int j) {
        return detail::Vertex{(center + right * (i - 0.5) + up * (0.5 - j)) * size, glm::cross(right, up), Vec2(i, j)};
    });
}

Surface turned_segment(Vec2 from, Vec2 to) {
    return lathe_shape(Nurbs(Knots::clamped(1, 2), {Vec3(from, 0), Vec3(to, 0)})).surfaces[0];
}

}  // namespace

PackedMesh box_shape(Vec3 size) {
    for (int axis = 0; axis < 3; ++axis) detail::check_positive(size[axis], "a box's size");
    detail::MeshBuilder builder;
    for (const Vec3& out :
         {Vec3(0, 0, 1), Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        const Vec3 up = out.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -out.y);
        add_panel(builder, out / 2.0, glm::cross(up, out), up, size);
    }
    return builder.finish();
}

PackedMesh plane_shape(Vec2 size) {
    for (int axis = 0; axis < 2; ++axis) detail::check_positive(size[axis], "a plane's size");
    detail::MeshBuilder builder;
    add_panel(builder, Vec3(0), {1, 0, 0}, {0, 0, -1}, {size.x, 0, size.y});
    return builder.finish();
}

SurfaceShape disc_shape(double radius) {
    detail::check_positive(radius, "a disc's radius");
    return {{turned_segment({radius, 0}, {0, 0})}};
}

SurfaceShape cylinder_shape(double bottom_radius, double top_radius, double height, bool capped) {
    detail::check_not_negative(std::min(bottom_radius, top_radius), "a radius");
    detail::check_positive(std::max(bottom_radius, top_radius), "the radius");
    detail::check_positive(height, "the height");
    const Vec2 bottom(bottom_radius, -height / 2), top(top_radius, height / 2);
    SurfaceShape shape{{turned_segment(bottom, top)}};
    if (capped && bottom_radius > 0) shape.surfaces.push_back(turned_segment({0, bottom.y}, bottom));
    if (capped && top_radius > 0) shape.surfaces.push_back(turned_segment(top, {0, top.y}));
    return shape;
}

SurfaceShape torus_shape(double radius, double tube_radius) {
    detail::check_positive(radius, "a torus's radius");
    detail::check_positive(tube_radius, "a torus's tube radius");
    return lathe_shape(Nurbs::ellipse({radius, 0, 0}, {-tube_radius, 0, 0}, {0, -tube_radius, 0}));
}

SurfaceShape lathe_shape(const Nurbs& profile) {
    const Nurbs circle = Nurbs::ellipse(Vec3(0), {0, 0, -1}, {-1, 0, 0});
    std::vector<Vec3> points;
    std::vector<double> weights;
    for (size_t j = 0; j < profile.control_points().size(); ++j) {
        const Vec3 point = profile.control_points()[j];
        for (size_t i = 0; i < circle.control_points().size(); ++i) {
            points.push_back(circle.control_points()[i] * point.x + Vec3(0, point.y, 0));
            weights.push_back(profile.weights()[j] * circle.weights()[i]);
        }
    }
    return {{Surface(circle.knots(), profile.knots(), points, weights)}};
}

PackedMesh pack(const Mesh& mesh) {
    std::vector<uint32_t> indices;
    indices.reserve(3 * mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
    return {.positions = std::vector<Float3>(mesh.positions.begin(), mesh.positions.end()),
            .indices = std::move(indices),
            .normals = std::vector<Float3>(mesh.normals.begin(), mesh.normals.end()),
            .uvs = {std::vector<Float2>(mesh.uvs.begin(), mesh.uvs.end())}};
}

Float2 sphere_uv(Float3 direction) {
    const float level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
    return {0.5f + detail::turns_of(direction.z, direction.x), 2 * detail::turns_of(direction.y, level)};
}

}  // namespace rastrum
