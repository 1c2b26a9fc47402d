#pragma once

#include <cstdlib>

#include "rastrum/path.h"
#include "rastrum/render.h"
#include "toolkit/support.h"

namespace rastrum::test {

inline constexpr int kSide = 200;

// A camera on +z. If it is parallel, a unit is 50 pixels.
inline Scene empty_scene(Projection projection = Projection::orthographic, DrawStyle style = DrawStyle::shaded) {
    Scene scene;
    Node node;
    node.camera = Camera();
    node.camera->projection = projection;
    node.camera->height = 4;
    node.camera->fov = radians(40);
    node.placement.translation = {0, 0, 6};
    scene.add(node);
    scene.settings.width = scene.settings.height = kSide;
    scene.settings.style = style;
    if (style == DrawStyle::shaded) scene.backdrop = Backdrop{kWhite, kWhite};
    scene.settings.output.tone_map = ToneMap::none;
    return scene;
}

inline Material unlit(Rgba8 color) {
    Material material;
    material.shading = Shading::unlit;
    material.color = linear_color(color);
    if (color.a < 255) material.alpha_mode = AlphaMode::blend;
    return material;
}

inline Node& add_shape(Scene& scene, Geometry geometry, const Material& material = {}, Vec3 position = Vec3(0)) {
    Node node;
    node.parts.push_back({share(std::move(geometry)), scene.add(material)});
    node.placement.translation = position;
    return scene.nodes[scene.add(node)];
}

inline PackedMesh loose(Topology topology, const std::vector<Vec3>& points) {
    PackedMesh mesh;
    mesh.topology = topology;
    mesh.positions = std::vector<Float3>(points.begin(), points.end());
    std::vector<uint32_t> indices(topology == Topology::points ? 0 : points.size());
    for (uint32_t i = 0; i < indices.size(); ++i) indices[i] = i;
    mesh.indices = std::move(indices);
    return mesh;
}

inline PackedMesh square(double half, double z) {
    return loose(
        Topology::triangles,
        {{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, -half, z}, {half, half, z}, {-half, half, z}});
}

inline std::string svg_of(const Scene& scene) { return render_svg(Shot(scene)); }

// As librsvg shows it.
inline Image viewed(const std::string& svg) {
    const ScratchFile input(".svg", svg), output(".png");
    const std::string command = RASTRUM_RSVG_CONVERT " -o '" + output.name + "' '" + input.name + "'";
    EXPECT_EQ(std::system(command.c_str()), 0);
    return read_image(output.name);
}

inline int difference(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline size_t occurrences(const std::string& text, std::string_view word) {
    size_t count = 0;
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

inline std::vector<Polygon> subpaths(const std::string& svg) {
    std::vector<Polygon> all;
    for (size_t at = svg.find(" d=\""); at != std::string::npos; at = svg.find(" d=\"", at + 1))
        for (const Polygon& subpath : Path::from_svg(svg.substr(at + 4, svg.find('"', at + 4) - at - 4)).flatten(1))
            all.push_back(subpath);
    return all;
}

inline double total_length(const std::vector<Polygon>& polylines) {
    double length = 0;
    for (const Polygon& polyline : polylines)
        for (size_t i = 1; i < polyline.size(); ++i) length += glm::distance(polyline[i - 1], polyline[i]);
    return length;
}

}  // namespace rastrum::test
