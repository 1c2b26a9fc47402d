// Small scenes for tests of renderers.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "rastrum/render.h"

namespace rastrum::test {

// Lit by nothing, and square.
inline Scene dark_scene(int side, int samples = 1) {
    Scene scene;
    scene.settings.width = scene.settings.height = side;
    scene.settings.samples = samples;
    scene.settings.lighting = Lighting::scene;
    scene.settings.filter = PixelFilter::box;
    scene.settings.adaptive_threshold = 0;
    return scene;
}

// Lambert's law, and nothing else.
inline Material matt(Float3 color = Float3(1)) {
    return {.shading = Shading::phong, .color = {color, 1}, .specular = Float3(0)};
}
inline Material unlit(Float3 color = Float3(1)) { return {.shading = Shading::unlit, .color = {color, 1}}; }
inline Material glass(float ior = 1.5f, Float3 color = Float3(1)) {
    return {.color = {color, 1}, .roughness = 0, .transmission = 1, .ior = ior};
}
inline Material mirror() { return {.shading = Shading::phong, .specular = Float3(0), .reflectivity = 1}; }
inline Material glowing(Float3 light) {
    Material material = matt(Float3(0));
    material.emission = light;
    return material;
}

inline int add_object(Scene& scene, Geometry geometry, const Material& material, const Placement& placement = {}) {
    const int index = scene.add(material);
    return scene.add(Node{.placement = placement, .parts = {{share(std::move(geometry)), index}}});
}

inline Placement looking(Vec3 from, Vec3 at) {
    const bool is_vertical = from.x == at.x && from.z == at.z;
    return {.translation = from, .target = at, .up = is_vertical ? Vec3(0, 0, -1) : Vec3(0, 1, 0)};
}

inline int add_camera(Scene& scene, const Camera& camera, Vec3 from, Vec3 at = Vec3(0)) {
    return scene.add(Node{.placement = looking(from, at), .camera = camera});
}

inline int add_light(Scene& scene, const Light& light, Vec3 from, Vec3 at = Vec3(0)) {
    return scene.add(Node{.placement = looking(from, at), .light = light});
}

inline Camera parallel_camera(double height) { return {.projection = Projection::orthographic, .height = height}; }
inline constexpr Light kSun{.kind = LightKind::directional};

inline TexturePtr checkerboard(int side, Rgba8 dark = {0, 0, 0, 255}, Rgba8 light = {255, 255, 255, 255}) {
    Image image(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) image(x, y) = (x + y) % 2 ? light : dark;
    return std::make_shared<const Texture>(Texture{std::move(image)});
}

// By the angles, and not the cosines that the renderer uses.
inline double fresnel_by_angles(double angle, double ior) {
    const double bent = std::asin(std::sin(angle) / ior);
    return (std::pow(std::sin(angle - bent) / std::sin(angle + bent), 2) +
            std::pow(std::tan(angle - bent) / std::tan(angle + bent), 2)) /
           2;
}

inline RenderResult traced(const Scene& scene, double time = 0) {
    return make_ray_renderer()->render(Shot(scene), time);
}

inline Vec4 mean_of(const FloatImage& image) {
    Vec4 sum(0);
    for (const Float4& pixel : image.values()) sum += Vec4(pixel);
    return sum / double(image.values().size());
}

// The least and the greatest red.
inline Vec2 range_of(const FloatImage& image) {
    const auto [low, high] = std::ranges::minmax(image.values(), {}, [](const Float4& pixel) { return pixel.r; });
    return {low.r, high.r};
}

// The middle of a pixel, from that of a picture `height` high, with y up.
inline Vec2 place_of(const FloatImage& image, int x, int y, double height) {
    return Vec2(x + 0.5 - image.width() / 2.0, image.height() / 2.0 - y - 0.5) * (height / image.height());
}

template <class Visit>
void for_each_pixel(const FloatImage& image, Visit visit) {
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) visit(x, y);
}

}  // namespace rastrum::test
