// Outlines and text, given depth.
#include <set>

#include "toolkit/scene_file/curves.h"
#include "toolkit/scene_file/outlines.h"
#include "toolkit/scene_file/shapes.h"

namespace rastrum::scene_file {
namespace {

std::vector<Polygon> upright_contours(const Path& path) {
    if (path.empty() || !(glm::length(path.bounds().size()) > 0)) return {};
    const Vec2 size = path.bounds().size();
    const double tolerance = std::max(2e-4 * std::min(size.x, size.y), 1e-5 * glm::length(size));
    return Path().append(path, Transform::scaling({1, -1})).flatten(tolerance);
}

// The walls stand on the edges that only one triangle has, which face outwards however the contours were wound.
PackedMesh extruded(const Path& path, double depth, Source& source) {
    const std::vector<Polygon> contours = upright_contours(path);
    Polygon points;
    for (const Polygon& contour : contours) points.insert(points.end(), contour.begin(), contour.end());
    source.spend(512.0 * double(points.size()));
    const Box2 box = Box2::around(points);
    Mesh mesh;
    for (const double z : {depth / 2, -depth / 2}) {
        for (const Vec2& place : points) {
            mesh.positions.emplace_back(place, z);
            mesh.uvs.push_back(Vec2(place.x - box.min.x, box.max.y - place.y) / box.size());
        }
    }
    const auto back = uint32_t(points.size());
    std::set<std::pair<uint32_t, uint32_t>> edges;
    for (const Triangle& t : triangulate(contours)) {
        mesh.triangles.push_back(t);
        if (depth == 0) continue;
        mesh.triangles.push_back({t[2] + back, t[1] + back, t[0] + back});
        for (int k = 0; k < 3; ++k)
            if (edges.erase({t[(k + 1) % 3], t[k]}) == 0) edges.emplace(t[k], t[(k + 1) % 3]);
    }
    for (const auto& [a, b] : edges)
        mesh.triangles.insert(mesh.triangles.end(), {{a, a + back, b + back}, {a, b + back, b}});
    return pack(mesh);
}

CurveShape pen_strokes(const Path& path, double radius) {
    CurveShape shape{{}, radius};
    for (const Polygon& stroke : upright_contours(path)) {
        std::vector<Vec3> points;
        for (const Vec2& place : stroke) points.emplace_back(place, 0);
        if (points.size() > 1) shape.curves.push_back(polyline_curve(points));
    }
    return shape;
}

}  // namespace

Geometry read_extrusion(const Value& value, Source& source) {
    Path path;
    double depth = 1;
    const Fields outlines = outline_fields(path, source);
    read(value, outlines + Fields{{"depth", depth, not_negative}});
    check_alternatives(value, outlines, true);
    return extruded(path, depth, source);
}

Geometry read_solid_text(const Value& value, Source& source) {
    std::optional<double> depth;
    Lettering lettering = read_lettering(value, source, {{"depth", depth, not_negative}});
    const double size = lettering.style.size.value_or(1);
    lettering.style.size = size;
    const Path path = lettering.font.path(lettering.text, lettering.style);
    if (lettering.font.kind() == Font::Kind::stroke) return pen_strokes(path, lettering.style.pen * size / 2);
    return extruded(path, depth.value_or(0.2 * size), source);
}

}  // namespace rastrum::scene_file
