// Small scenes whose pictures are known. The camera looks down -z at 64 by 64 pixels, which span 4 by 4 at z = 0.
#pragma once

#include <gtest/gtest.h>

#include "rastrum/render.h"
#include "rastrum/shading.h"

namespace rastrum::raster_test {

inline constexpr double kEyeHeight = 10;

inline Scene empty_scene(Projection projection = Projection::orthographic) {
    Scene scene;
    scene.settings.width = scene.settings.height = 64;
    scene.settings.lighting = Lighting::scene;
    scene.settings.output.tone_map = ToneMap::none;
    scene.add(Node{.placement = {.translation = {0, 0, kEyeHeight}},
                   .camera = Camera{.projection = projection, .fov = 2 * std::atan(2 / kEyeHeight), .height = 4}});
    return scene;
}

inline Camera& camera_of(Scene& scene) { return *scene.nodes[0].camera; }

inline Material unlit(Float3 color, float alpha = 1) {
    return {.shading = Shading::unlit,
            .color = {color, alpha},
            .alpha_mode = alpha < 1 ? AlphaMode::blend : AlphaMode::opaque};
}

inline Material matt(float grey = 1) {
    return {.shading = Shading::phong, .color = {Float3(grey), 1}, .specular = Float3(0)};
}

inline Material perfect_mirror(Reflection reflection) {
    return {.shading = Shading::phong, .reflectivity = 1, .reflection = reflection};
}

inline Node& add_shape(Scene& scene, Geometry shape, const Material& material, const Placement& placement = {}) {
    const Part part{share(std::move(shape)), scene.add(material)};
    return scene.nodes[scene.add(Node{.placement = placement, .parts = {part}})];
}

// A square that faces the camera, until it is turned about y.
inline Node& add_card(Scene& scene, Vec3 centre, double side, const Material& material, double turn = 0) {
    return add_shape(scene, plane_shape(Vec2(side)), material,
                     {.translation = centre, .rotation = from_euler_angles({kPi / 2, turn, 0})});
}

inline void add_light(Scene& scene, const Light& light, Vec3 from, Vec3 towards = Vec3(0)) {
    scene.add(Node{.placement = {.translation = from, .target = towards}, .light = light});
}

inline TexturePtr painted(int width, int height, const std::function<Float3(Float2 uv)>& color) {
    FloatImage image(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) image(x, y) = Float4(color((Float2(x, y) + 0.5f) / Float2(width, height)), 1);
    return std::make_shared<const Texture>(Texture{std::move(image)});
}

inline RenderResult render(const Scene& scene, Driver driver = Driver::rastrum) {
    return make_raster_renderer(driver)->render(Shot(scene));
}

// The pixel that holds a point of the plane z = 0.
template <class Value>
const Value& at(const Grid<Value>& image, double x, double y) {
    return image(int(image.width() / 2.0 + x * image.height() / 4), int((2 - y) * image.height() / 4));
}

inline testing::AssertionResult is_near(Float4 found, Float4 wanted, float tolerance = 0.004f) {
    if (glm::all(glm::lessThanEqual(glm::abs(found - wanted), Float4(tolerance)))) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "found " << found.r << " " << found.g << " " << found.b << " " << found.a
                                       << ", wanted " << wanted.r << " " << wanted.g << " " << wanted.b << " "
                                       << wanted.a;
}

// In pixels.
inline double covered_area(const FloatImage& image) {
    double sum = 0;
    for (const Float4& pixel : image.values()) sum += pixel.a;
    return sum;
}

inline double mean_difference(const FloatImage& a, const FloatImage& b) {
    double sum = 0;
    for (size_t i = 0; i < a.values().size(); ++i)
        sum += glm::dot(glm::abs(a.values()[i] - b.values()[i]), Float4(0.25f));
    return sum / double(a.values().size());
}

}  // namespace rastrum::raster_test
