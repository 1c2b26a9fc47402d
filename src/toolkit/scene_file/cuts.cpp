// Shapes that are cut by planes.
#include "rastrum/clipping.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene_file/shapes.h"

namespace rastrum::scene_file {
namespace {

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
