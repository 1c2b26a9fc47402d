// Meshes that are written out.
#include "rastrum/polygon.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene_file/colors.h"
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

}  // namespace rastrum::scene_file
