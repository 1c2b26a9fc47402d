// Light that only the path tracer finds.
#include <cmath>

#include "ray/scenes.h"

namespace rastrum::test {
namespace {

Scene path_scene(int side, int samples) {
    Scene scene = dark_scene(side, samples);
    scene.settings.path_tracing = true;
    return scene;
}

// A white floor, of which the camera sees a speck.
Scene floor_speck(int samples) {
    Scene scene = path_scene(2, samples);
    add_object(scene, plane_shape({20, 20}), matt());
    add_camera(scene, {.fov = 1e-3}, {0, 0.5, 0});
    return scene;
}

TEST(Indirect, LightInAClosedRoomSumsItsBounces) {
    Material wall = matt(Float3(0.5f));
    wall.emission = Float3(1);
    for (const Geometry& room :
         {Geometry(SphereShape{2}), Geometry(box_shape(Vec3(4))), Geometry(cylinder_shape(2, 2, 3))}) {
        Scene scene = path_scene(4, 256);
        scene.settings.max_depth = 20;
        add_object(scene, room, wall);
        add_camera(scene, {}, {0, 0, 1});
        EXPECT_NEAR(mean_of(traced(scene).color).r, 2, 0.02) << room.index();
    }
}

TEST(Indirect, GlowingShapesLightAFloorByTheirFormFactors) {
    const auto lit_by = [](Geometry shape, Vec3 scale = Vec3(1)) {
        Scene scene = floor_speck(128);
        add_object(scene, std::move(shape), glowing(Float3(10)), {.translation = {0, 3, 0}, .scale = scale});
        return mean_of(traced(scene).color).r / 10;
    };
    const double side = 1 / std::sqrt(10.0);
    EXPECT_NEAR(lit_by(SphereShape{1}), 1 / 9.0, 1e-3);
    EXPECT_NEAR(lit_by(disc_shape(1)), 1 / 10.0, 1e-3);
    EXPECT_NEAR(lit_by(SphereShape{1}, {1, 1e-3, 1}), 1 / 10.0, 1e-3);
    EXPECT_NEAR(lit_by(plane_shape({1, 1}), Vec3(2)), 4 / kPi * side * std::atan(side), 1e-3);
}

TEST(Indirect, ASmallSunInTheEnvironmentIsFoundByFewSamples) {
    FloatImage sky(256, 128, Float4(0, 0, 0, 1));
    sky(40, 32) = Float4(1e4f, 1e4f, 1e4f, 1);
    Scene scene = floor_speck(256);
    scene.environment = {.textures = {std::make_shared<const Texture>(Texture{sky})}, .rotation = 1};
    const double polar = kPi * 32.5 / 128, solid_angle = (2 * kPi / 256) * (kPi / 128) * std::sin(polar);
    EXPECT_NEAR(mean_of(traced(scene).color).r / (1e4 * solid_angle * std::cos(polar) / kPi), 1, 0.04);
}

TEST(Caustics, AMirrorThrowsEachKindOfLightOnTheFloor) {
    const Light point{.intensity = 50},
        spot{.kind = LightKind::spot, .intensity = 50, .inner_angle = 0.3, .outer_angle = 0.4};
    const Light linear{.intensity = 10, .attenuation = {1, 0, 0}};
    // The lamp's image is at (-3, 3, 0), and the ray from there to the origin meets the mirror at (-1, 1, 0).
    for (const Light& light : {point, spot, kSun, linear}) {
        Scene scene = path_scene(16, 16);
        scene.settings.max_depth = 1;
        add_object(scene, plane_shape({20, 20}), matt());
        add_object(scene, plane_shape({1, 1}), mirror(),
                   {.translation = {-1, 1, 0}, .rotation = from_axis_angle({0, 0, 1}, -kPi / 2)});
        add_object(scene, plane_shape({0.5, 0.5}), unlit(Float3(0)),
                   {.translation = light.kind == LightKind::directional ? Vec3(2, 2, 0) : Vec3(0.5, 1.5, 0),
                    .scale = Vec3(1.5)});
        add_light(scene, light, {1, 3, 0}, {-1, 1, 0});
        add_camera(scene, parallel_camera(0.4), {0, 0.5, 0});
        scene.nodes.back().camera->near = 0.1;
        const double arriving = light.kind == LightKind::directional ? kPi
                                : light.attenuation.x > 0            ? 10 * 8 / 18.0
                                                                     : 50 / 18.0;
        EXPECT_NEAR(mean_of(traced(scene).color).r / (arriving * std::sqrt(0.5) / kPi), 1, 0.03) << int(light.kind);
    }
}

TEST(Caustics, ThoseOfASmallGlowingThingHaveNoSpecks) {
    const Material metal{.color = Float4(1), .metallic = 1, .roughness = 0.1f};
    // As above. Each lamp's image covers a solid angle of pi / 1800.
    const Vec4 facing = from_axis_angle({0, 0, 1}, -kPi / 4);
    for (const Geometry& lamp :
         {Geometry(SphereShape{0.1}), Geometry(disc_shape(0.1)), Geometry(plane_shape(Vec2(0.1 * std::sqrt(kPi))))}) {
        for (const Material& shiny : {mirror(), metal}) {
            Scene scene = path_scene(16, 16);
            scene.settings.max_depth = 2;
            add_object(scene, plane_shape({0.6, 0.6}), matt(Float3(0.1f)));
            add_object(scene, plane_shape({1, 1}), shiny,
                       {.translation = {-1, 1, 0}, .rotation = from_axis_angle({0, 0, 1}, -kPi / 2)});
            add_object(scene, plane_shape({0.75, 0.75}), unlit(Float3(0)), {.translation = {0.5, 1.5, 0}});
            add_object(scene, lamp, glowing(Float3(18000)), {.translation = {1, 3, 0}, .rotation = facing});
            add_camera(scene, parallel_camera(0.4), {0, 0.5, 0});
            scene.nodes.back().camera->near = 0.1;
            const FloatImage image = traced(scene).color;
            EXPECT_NEAR(mean_of(image).r / std::sqrt(0.5), 1, 0.05) << lamp.index() << ", " << shiny.metallic;
            // One path that found the lamp would add more than 100 to its pixel.
            EXPECT_LT(range_of(image).y, 2) << lamp.index() << ", " << shiny.metallic;
        }
    }
}

// A ray that meets a unit ball at the height h = sin i is turned by 2 (i - r), and passes its centre at h again.
double light_within(double radius, double distance, double ior) {
    constexpr int kRings = 10000;
    double sum = 0;
    for (int ring = 0; ring < kRings; ++ring) {
        const double height = (ring + 0.5) / kRings, angle = std::asin(height),
                     turn = 2 * (angle - std::asin(height / ior));
        if (std::abs(height - distance * std::sin(turn)) < radius * std::cos(turn))
            sum += std::pow(1 - fresnel_by_angles(angle, ior), 2) * 2 * kPi * height / kRings;
    }
    return sum;
}

TEST(Caustics, ABallLensGathersSunlightAsSnellsLawSays) {
    constexpr double kHeight = 1.6, kView = 1.2;
    Scene scene = path_scene(48, 4);
    scene.settings.max_depth = 2;
    add_object(scene, plane_shape({9, 9}), matt());
    add_object(scene, SphereShape{}, glass(), {.translation = {0, kHeight, 0}});
    add_light(scene, kSun, {0, 9, 0});
    add_camera(scene, {.fov = 2 * std::atan(kView)}, {0, 0.5, 0});
    const FloatImage image = traced(scene).color;
    for (const double radius : {0.15, 0.3, 0.6}) {
        double sum = 0;
        for_each_pixel(image, [&](int x, int y) {
            if (glm::length(place_of(image, x, y, kView)) < radius) sum += image(x, y).r * std::pow(kView / 48, 2);
        });
        EXPECT_NEAR(sum / light_within(radius, kHeight, 1.5), 1, 0.05) << radius;
    }
}

TEST(Caustics, AWindowPassesTheLightThatFresnelAllows) {
    Scene scene = path_scene(16, 16);
    add_object(scene, plane_shape({9, 9}), matt(Float3(0.1f)));
    add_object(scene, box_shape({2, 0.1, 2}), glass(), {.translation = {0, 3, 0}});
    add_light(scene, kSun, {0, 9, 0});
    add_camera(scene, {.fov = kPi / 2}, {0, 0.5, 0});
    EXPECT_NEAR(mean_of(traced(scene).color).r / 0.1, 0.96 / 1.04, 0.02);
}

}  // namespace
}  // namespace rastrum::test
