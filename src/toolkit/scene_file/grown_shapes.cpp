// Shapes that are grown by a rule: plants, attractors and terrain.
#include "toolkit/scene/mesh_builder.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/grammars.h"
#include "toolkit/scene_file/shapes.h"
#include "toolkit/scene_file/textures.h"

namespace rastrum::scene_file {
namespace {

// The ramp runs from the lowest vertex to the highest.
void color_by_height(PackedMesh& mesh, const std::optional<Ramp>& ramp) {
    if (!ramp) return;
    const Box3 box = detail::box_around(mesh.positions);
    std::vector<Rgba8> colors(mesh.positions.size());
    for (size_t i = 0; i < colors.size(); ++i)
        colors[i] = ramp->at(box.size().y > 0 ? (mesh.positions[i].y - box.min.y) / box.size().y : 0).to_rgba8();
    mesh.colors = std::move(colors);
}

PackedMesh limb_lines(std::span<const Limb> limbs) {
    std::vector<Float3> positions;
    std::vector<uint32_t> indices;
    for (const Limb& limb : limbs) {
        for (const Vec3& end : {limb.from, limb.to}) {
            indices.push_back(uint32_t(positions.size()));
            positions.emplace_back(end);
        }
    }
    return {Topology::lines, std::move(positions), std::move(indices)};
}

}  // namespace

Fields limb_keys() { return {known_key("sides"), known_key("colors")}; }

Geometry read_limbs(const Value& value, Source& source) {
    int sides = 8;
    std::optional<Ramp> ramp;
    const TurtleWord turtle =
        read_lsystem(value, source, {{"sides", sides, whole(0, 256)}, {"colors", ramp, in(source, read_ramp)}});
    const std::vector<Limb> limbs = turtle_3d(turtle.word, turtle.style);
    source.spend(400.0 * sides * double(limbs.size()));
    PackedMesh mesh = sides == 0 ? limb_lines(limbs) : pack(limb_mesh(limbs, sides));
    validate(mesh);
    color_by_height(mesh, ramp);
    return mesh;
}

Geometry read_ifs_cloud(const Value& value, Source& source) {
    std::vector<IfsMap> maps;
    int count = 100000;
    uint64_t chosen_seed = 0;
    std::optional<Ramp> ramp;
    read(value, {required({"maps", maps, read_ifs_maps}),
                 {"count", count, whole(1, kMaxIfsPoints)},
                 {"seed", chosen_seed, seed},
                 {"colors", ramp, in(source, read_ramp)}});
    source.spend(40.0 * count);
    const std::vector<Vec3> points = ifs_points(maps, count, chosen_seed);
    PackedMesh mesh{Topology::points, std::vector<Float3>(points.begin(), points.end())};
    validate(mesh);
    color_by_height(mesh, ramp);
    return mesh;
}

Geometry read_terrain(const Value& value, Source& source) {
    TexturePtr heights;
    Vec3 size(1, 0.2, 1);
    std::optional<glm::ivec2> given_cells;
    std::optional<Ramp> ramp;
    read(value, {required({"heights", heights, in(source, read_texture)}),
                 {"size", size, vec3},
                 {"cells", given_cells, picture_size},
                 {"colors", ramp, in(source, read_ramp)}});
    for (const double side : {size.x, size.z}) detail::check_positive(side, "a terrain's size");
    const glm::ivec2 texels(heights->width(), heights->height()),
        cells = given_cells.value_or(glm::clamp(texels - 1, 1, 1024));
    source.spend(120.0 * cells.x * cells.y);
    // The corners of the terrain are at the centres of the corner texels.
    const auto place = [&](int i, int j) {
        const Vec2 share = glm::clamp(Vec2(i, j) / Vec2(cells), 0.0, 1.0),
                   uv = (share * Vec2(texels - 1) + 0.5) / Vec2(texels);
        return Vec3(share.x - 0.5, sample(*heights, {Wrap::clamp, Wrap::clamp}, uv, TexelUse::data).r, share.y - 0.5) *
               size;
    };
    detail::MeshBuilder builder;
    builder.add_grid(cells.x, cells.y, [&](int i, int j) {
        const Vec3 normal = glm::cross(place(i, j + 1) - place(i, j - 1), place(i + 1, j) - place(i - 1, j));
        return detail::Vertex{place(i, j), detail::unit_or(normal, Vec3(0, 1, 0)), Vec2(i, j) / Vec2(cells)};
    });
    PackedMesh mesh = builder.finish();
    validate(mesh);
    color_by_height(mesh, ramp);
    return mesh;
}

}  // namespace rastrum::scene_file
