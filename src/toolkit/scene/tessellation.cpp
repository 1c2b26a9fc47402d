// Meshes and bounds for each kind of shape.
#include "rastrum/geometry.h"
#include "toolkit/scene/mesh_builder.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

// A multiple of 4. The chord of an angle a is within radius a^2 / 8 of its arc.
int sides_of_circle(double radius, double tolerance) {
    return 4 * int(std::clamp(std::ceil(kPi / 2 / std::sqrt(8 * tolerance / radius)), 2.0, 4096.0));
}

std::vector<Vec2> circle_points(int sides) {
    std::vector<Vec2> points(sides + 1);
    for (int i = 0; i <= sides; ++i) points[i] = portable::direction(2 * kPi * (double(i % sides) / sides));
    return points;
}

PackedMesh mesh_of(const PackedMesh& mesh, double /*tolerance*/) { return mesh; }
PackedMesh mesh_of(const Volume& volume, double /*tolerance*/) { return box_shape(volume.size); }

PackedMesh mesh_of(const SphereShape& sphere, double tolerance) {
    const int sides = sides_of_circle(sphere.radius, tolerance / 2);
    const std::vector<Vec2> circle = circle_points(sides);
    detail::MeshBuilder builder;
    builder.add_grid(sides, sides / 2, [&](int i, int j) {
        const Vec3 normal(-circle[i].y * circle[j].y, circle[j].x, -circle[i].x * circle[j].y);
        return detail::Vertex{normal * sphere.radius, normal, Vec2(i, 2 * j) / double(sides)};
    });
    return builder.finish();
}

PackedMesh mesh_of(const SurfaceShape& shape, double tolerance) {
    if (shape.surfaces.empty()) return {};
    Mesh mesh = tessellate(shape.surfaces, tolerance);
    for (Vec2& uv : mesh.uvs) uv.y = 1 - uv.y;
    return pack(mesh);
}

struct TubeRing {
    Vec3 center, along, side;
    double distance;
};

// Each ring's side is the last one's, made square to the new direction, so that the tube does not twist.
std::vector<TubeRing> tube_rings(std::span<const Vec3> points) {
    const auto chord = [&](size_t i) { return glm::normalize(points[i + 1] - points[i]); };
    std::vector<TubeRing> rings{{points[0], chord(0), detail::any_perpendicular(chord(0)), 0}};
    for (size_t i = 1; i < points.size(); ++i) {
        const TubeRing last = rings.back();
        const Vec3 along = glm::normalize(chord(i - 1) + chord(std::min(i, points.size() - 2)));
        rings.push_back({points[i], along, glm::normalize(last.side - along * glm::dot(along, last.side)),
                         last.distance + glm::distance(last.center, points[i])});
    }
    return rings;
}

// A tube with half a ball on each end.
void add_capsule(detail::MeshBuilder& builder, std::span<const Vec3> points, double radius,
                 std::span<const Vec2> circle) {
    const std::vector<TubeRing> rings = tube_rings(points);
    const int sides = int(circle.size()) - 1, cap = sides / 4, last = int(rings.size()) - 1;
    builder.add_grid(sides, last + 2 * cap, [&](int i, int j) {
        const int index = std::clamp(j - cap, 0, last);
        const TubeRing& ring = rings[index];
        const Vec2 slope = circle[j - index];
        const Vec3 out = ring.side * circle[i].x + glm::cross(ring.side, ring.along) * circle[i].y;
        const Vec3 normal = out * slope.y - ring.along * slope.x;
        return detail::Vertex{
            ring.center + normal * radius, normal, {double(i) / sides, ring.distance / rings[last].distance}};
    });
}

// The tube starts afresh at each corner, where the two round ends make the joint.
void add_tube(detail::MeshBuilder& builder, std::vector<Vec3> points, double radius, std::span<const Vec2> circle) {
    constexpr double kCornerCosine = 0.85;
    points.erase(
        std::unique(points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return glm::distance(a, b) <= 1e-9 * radius; }),
        points.end());
    const auto is_corner = [&](size_t i) {
        return glm::dot(glm::normalize(points[i] - points[i - 1]), glm::normalize(points[i + 1] - points[i])) <
               kCornerCosine;
    };
    for (size_t first = 0, i = 1; i < points.size(); ++i) {
        if (i + 1 < points.size() && !is_corner(i)) continue;
        add_capsule(builder, std::span(points).subspan(first, i - first + 1), radius, circle);
        first = i;
    }
}

PackedMesh curve_lines(const CurveShape& shape, double tolerance) {
    std::vector<Float3> positions;
    std::vector<uint32_t> indices;
    for (const Curve& curve : shape.curves) {
        const std::vector<Vec3> points = curve.flatten(tolerance);
        for (size_t i = 1; i < points.size(); ++i)
            indices.insert(indices.end(), {uint32_t(positions.size() + i - 1), uint32_t(positions.size() + i)});
        positions.insert(positions.end(), points.begin(), points.end());
    }
    return {Topology::lines, std::move(positions), std::move(indices)};
}

PackedMesh mesh_of(const CurveShape& shape, double tolerance) {
    if (shape.radius == 0) return curve_lines(shape, tolerance);
    const std::vector<Vec2> circle = circle_points(sides_of_circle(shape.radius, tolerance / 2));
    detail::MeshBuilder builder;
    for (const Curve& curve : shape.curves) add_tube(builder, curve.flatten(tolerance / 2), shape.radius, circle);
    return builder.finish();
}

Box3 box_of(const PackedMesh& mesh) { return detail::box_around(mesh.positions); }
Box3 box_of(const SphereShape& sphere) { return {Vec3(-sphere.radius), Vec3(sphere.radius)}; }
Box3 box_of(const Volume& volume) { return {-volume.size / 2.0, volume.size / 2.0}; }

Box3 box_of(const SurfaceShape& shape) {
    Box3 box;
    for (const Surface& surface : shape.surfaces)
        for (const Patch& patch : surface.patches())
            for (const Vec4& point : patch.points) box.add(Vec3(point) / point.w);
    return box;
}

Box3 box_of(const CurveShape& shape) {
    Box3 box;
    for (const Curve& curve : shape.curves)
        for (const Bezier& piece : curve.pieces())
            for (int i = 0; i <= piece.degree(); ++i) box.add(piece.control_point(i));
    return box.grown(shape.radius);
}

}  // namespace

Box3 bounds(const Geometry& geometry) {
    return std::visit([](const auto& shape) { return box_of(shape); }, geometry);
}

PackedMesh tessellate(const Geometry& geometry, double tolerance) {
    detail::check_positive(tolerance, "the tolerance");
    return std::visit([&](const auto& shape) { return mesh_of(shape, tolerance); }, geometry);
}

}  // namespace rastrum
