// Meshes that are written out, extruded or cut.
#include <set>

#include "rastrum/clipping.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/curves.h"
#include "toolkit/scene_file/outlines.h"
#include "toolkit/scene_file/shapes.h"

namespace rastrum::scene_file {
namespace {

// A face may be concave, so it is cut up in its own plane, whose normal is Newell's.
void add_face(const std::vector<int>& corners, const SharedArray<Float3>& positions, std::vector<uint32_t>& indices) {
    const auto corner = [&](size_t i) {
        return Vec3(positions[corners[i % corners.size()]]) - Vec3(positions[corners[0]]);
    };
    if (corners.size() == 3) return void(indices.insert(indices.end(), corners.begin(), corners.end()));
    Vec3 normal(0);
    for (size_t i = 0; i < corners.size(); ++i) normal += glm::cross(corner(i), corner(i + 1));
    const Mat3 basis = detail::basis_facing(normal, {0, 1, 0});
    Polygon flat;
    for (size_t i = 0; i < corners.size(); ++i) flat.emplace_back(corner(i) * basis);
    for (const Triangle& triangle : triangulate({&flat, 1}))
        for (const uint32_t index : triangle) indices.push_back(corners[index]);
}

std::vector<uint32_t> read_elements(const Value& value, PackedMesh& mesh, Topology topology) {
    mesh.topology = topology;
    std::vector<uint32_t> indices;
    for (const Value* element : list(value)) {
        const std::vector<int> corners =
            list_of(whole(0, int(mesh.positions.size()) - 1), topology == Topology::lines ? 2 : 3)(*element);
        if (topology == Topology::triangles)
            located(*element, [&](const Value& /*face*/) { add_face(corners, mesh.positions, indices); });
        for (size_t i = 1; topology == Topology::lines && i < corners.size(); ++i)
            indices.insert(indices.end(), {uint32_t(corners[i - 1]), uint32_t(corners[i])});
    }
    return indices;
}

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

HalfSpace<3> read_cutting_plane(const Value& value) {
    Vec3 through(0), normal(0);
    read(value, {required({"normal", normal, direction}), {"point", through, vec3}});
    return {-normal, glm::dot(normal, through)};
}

// The shares of a triangle's corners in one of its points.
Vec3 barycentric(const std::array<Vec3, 3>& corners, Vec3 place) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    Vec3 shares(0);
    for (int k = 0; k < 3; ++k)
        shares[k] = glm::dot(normal, glm::cross(corners[(k + 1) % 3] - place, corners[(k + 2) % 3] - place));
    return glm::dot(normal, normal) > 0 ? shares / glm::dot(normal, normal) : Vec3(1, 0, 0);
}

// A vertex of a cut mesh, as a mix of the whole one's.
struct Blend {
    const uint32_t* corners;
    Float3 shares;
};

template <class Item, class Decode, class Encode>
std::vector<Item> blended(const SharedArray<Item>& values, const std::vector<Blend>& blends, Decode decode,
                          Encode encode) {
    std::vector<Item> results;
    for (size_t i = 0; i < blends.size() && !values.empty(); ++i) {
        const auto part = [&](int k) { return decode(values[blends[i].corners[k]]) * blends[i].shares[k]; };
        results.push_back(encode(part(0) + part(1) + part(2)));
    }
    return results;
}

}  // namespace

Geometry read_mesh(const Value& value, Source& source) {
    using V = const Value&;
    PackedMesh mesh{Topology::points};
    const auto float3s = list_of([](V v) { return Float3(point(v)); }, 1);
    const auto float2s = list_of([](V v) { return Float2(vec2(v)); });
    const Fields elements{{"faces", mesh.indices, [&](V v) { return read_elements(v, mesh, Topology::triangles); }},
                          {"lines", mesh.indices, [&](V v) { return read_elements(v, mesh, Topology::lines); }}};
    read(value, Fields{required({"positions", mesh.positions, float3s}),
                       {"normals", mesh.normals, list_of([](V v) { return Float3(direction(v)); })},
                       {"uvs", mesh.uvs[0], float2s},
                       {"second_uvs", mesh.uvs[1], float2s},
                       {"colors", mesh.colors, list_of([&](V v) { return read_color(v, source).to_rgba8(); })},
                       {"morph_targets", mesh.morph_targets, list_of([&](V v) { return MorphTarget{float3s(v)}; })},
                       {"crease_angle", mesh.crease_angle, angle_between(0, 180)}} +
                    elements);
    check_alternatives(value, elements, false);
    validate(mesh);
    return mesh;
}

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

Geometry read_cut(const Value& value, const Geometry& geometry, Source& source) {
    std::vector<HalfSpace<3>> planes;
    for (const Value* plane : one_or_many(value)) planes.push_back(read_cutting_plane(*plane));
    const double diagonal = glm::length(bounds(geometry).size());
    const PackedMesh whole_mesh = diagonal > 0 ? tessellate(geometry, 1e-4 * diagonal) : PackedMesh{};
    if (whole_mesh.topology != Topology::triangles || !whole_mesh.morph_targets.empty() ||
        std::holds_alternative<Volume>(geometry))
        value.fail({"only a surface with no morph targets can be cut"});
    source.spend(64.0 * double(whole_mesh.indices.size()), 100.0 * double(whole_mesh.indices.size() * planes.size()));
    std::vector<Float3> positions;
    std::vector<uint32_t> indices;
    std::vector<Blend> blends;
    for (const uint32_t* index = whole_mesh.indices.begin(); index < whole_mesh.indices.end(); index += 3) {
        const std::array<Vec3, 3> corners{whole_mesh.positions[index[0]], whole_mesh.positions[index[1]],
                                          whole_mesh.positions[index[2]]};
        std::vector<Vec3> polygon(corners.begin(), corners.end());
        for (const HalfSpace<3>& plane : planes) polygon = clip_sutherland_hodgman<3>(polygon, plane);
        const auto first = uint32_t(positions.size());
        for (uint32_t k = 0; k < polygon.size(); ++k) {
            positions.emplace_back(polygon[k]);
            blends.push_back({index, barycentric(corners, polygon[k])});
            if (k >= 2) indices.insert(indices.end(), {first, first + k - 1, first + k});
        }
    }
    const std::identity same;
    return PackedMesh{
        .positions = std::move(positions),
        .indices = std::move(indices),
        .normals =
            blended(whole_mesh.normals, blends, same, [](Float3 n) { return detail::unit_or(n, Float3(0, 0, 1)); }),
        .uvs = {blended(whole_mesh.uvs[0], blends, same, same), blended(whole_mesh.uvs[1], blends, same, same)},
        .colors = blended(
            whole_mesh.colors, blends, [](Rgba8 c) { return Float4(c.r, c.g, c.b, c.a) / 255.0f; },
            [](Float4 c) {
                return Color{c.r, c.g, c.b, c.a}.to_rgba8();
            }),
        .crease_angle = whole_mesh.crease_angle};
}

}  // namespace rastrum::scene_file
