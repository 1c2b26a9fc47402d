// Laws of optics that both ways of tracing must obey.
#include <cmath>

#include "ray/scenes.h"

namespace rastrum::test {
namespace {

class Optics : public testing::TestWithParam<bool> {
protected:
    // Paths choose one way at each surface, and so need many samples where a tree of rays needs one.
    Scene start(int side, int path_samples = 1) const {
        Scene scene = dark_scene(side, GetParam() ? path_samples : 1);
        scene.settings.path_tracing = GetParam();
        return scene;
    }
};
INSTANTIATE_TEST_SUITE_P(Ray, Optics, testing::Bool(),
                         [](const auto& mode) { return mode.param ? "Paths" : "Whitted"; });

TEST_P(Optics, AWhiteThingVanishesInAWhiteFurnace) {
    const Float4 white(1);
    const std::vector<Material> materials{
        matt(),
        mirror(),
        glass(),
        {.color = white, .roughness = 0.1f},
        {.color = white, .roughness = 0.8f},
        {.color = white, .metallic = 1, .roughness = 0.3f},
        {.color = white, .metallic = 1, .roughness = 1},
        {.color = white, .roughness = 0.4f, .transmission = 1},
        {.color = white, .metallic = 0.3f, .transmission = 0.5f},
        {.color = white, .transmission = 0.7f, .thin = true},
        {.color = {1, 1, 1, 0.4f}, .alpha_mode = AlphaMode::blend},
        {.color = white, .coat = 1},
        {.color = white, .roughness = 0, .transmission = 1, .coat = 1, .coat_roughness = 0.2f}};
    for (size_t index = 0; index < materials.size(); ++index) {
        Scene scene = start(12, 64);
        scene.settings.max_depth = 32;
        scene.environment.emplace();
        scene.backdrop = {.environment = true};
        add_object(scene, SphereShape{}, materials[index]);
        add_camera(scene, parallel_camera(2), {0, 0, 4});
        const FloatImage image = traced(scene).color;
        EXPECT_NEAR(mean_of(image).r, 1, 0.006) << "material " << index;
        EXPECT_NEAR(range_of(image).x, 1, GetParam() ? 0.15 : 1e-3) << "material " << index;
    }
}

TEST_P(Optics, ACoatDimsAGlowBySchlicksTerm) {
    for (const auto& [angle, passed] : {std::pair(0.0, 0.96), std::pair(60.0, 0.96 - 0.96 / 32)}) {
        Scene scene = start(4, 4);
        add_object(scene, box_shape({40, 40, 1}), {.emission = Float3(1), .coat = 1});
        add_camera(scene, parallel_camera(1), Vec3(std::sin(radians(angle)), 0, std::cos(radians(angle))) * 9.0);
        EXPECT_NEAR(mean_of(traced(scene).color).r, passed, 1e-4) << angle << " degrees";
    }
}

TEST_P(Optics, ASlabShiftsARayBySnellsLaw) {
    for (const double angle : {radians(20), radians(45), radians(65)}) {
        Scene scene = start(100, 4);
        scene.settings.height = 1;
        add_object(scene, box_shape({40, 1, 40}), glass(1.6f));
        add_object(scene, plane_shape({20, 20}), unlit(), {.translation = {10, -1, 0}});
        scene.settings.max_depth = 2;
        // The picture is 2 wide, with x to the right, and without the slab the card's edge would be in its middle.
        scene.add(Node{.placement = {.translation = Vec3(-std::sin(angle), std::cos(angle), 0) * 9.0 + Vec3(0, -1, 0),
                                     .target = Vec3(0, -1, 0),
                                     .up = {0, 0, -1}},
                       .camera = parallel_camera(0.02)});
        const FloatImage image = traced(scene).color;
        const auto dark = std::ranges::count_if(image.values(), [](Float4 pixel) { return pixel.r < 0.1f; });
        const double bent = std::asin(std::sin(angle) / 1.6);
        EXPECT_NEAR((dark - 50) * 0.02, std::sin(angle - bent) / std::cos(bent), 0.025) << angle;
    }
}

TEST_P(Optics, GlassReflectsByFresnelsEquations) {
    for (const double angle : {radians(5), radians(56.3), radians(75), radians(85)}) {
        Scene scene = start(2, 1024);
        scene.environment.emplace();
        add_object(scene, plane_shape({4, 4}), glass(1.5f, Float3(0)));
        add_camera(scene, parallel_camera(0.01), Vec3(0, std::cos(angle), std::sin(angle)));
        EXPECT_NEAR(mean_of(traced(scene).color).r, fresnel_by_angles(angle, 1.5), 1e-3) << angle;
    }
}

TEST_P(Optics, ReflectionIsTotalBeyondTheCriticalAngle) {
    for (const double angle : {radians(41), radians(42.5)}) {
        Scene scene = start(2, 1024);
        add_object(scene, plane_shape({4, 4}), glass());
        add_object(scene, plane_shape({40, 40}), unlit(), {.translation = {0, -2, 0}});
        add_camera(scene, {.fov = 1e-5}, Vec3(0, -std::cos(angle), std::sin(angle)));
        const double expected = angle < std::asin(1 / 1.5) ? fresnel_by_angles(angle, 1 / 1.5) : 1;
        EXPECT_NEAR(mean_of(traced(scene).color).r, expected, 2e-3) << angle;
    }
}

TEST_P(Optics, ASolidAbsorbsByBeersLaw) {
    Scene scene = start(2, 16);
    Material tinted = glass(1);
    tinted.attenuation_color = {0.5f, 0.8f, 1};
    tinted.attenuation_distance = 2;
    add_object(scene, box_shape({9, 6, 9}), tinted);
    add_object(scene, plane_shape({9, 9}), unlit(), {.translation = {0, -4, 0}});
    add_camera(scene, parallel_camera(1), {0, 9, 0});
    EXPECT_LT(glm::distance(mean_of(traced(scene).color), Vec4(0.125, 0.512, 1, 1)), 1e-4);
}

TEST_P(Optics, ALampFadesWithTheSquareOfTheDistanceAndTheCosine) {
    Scene scene = start(16);
    add_object(scene, plane_shape({20, 20}), matt());
    add_light(scene, {.intensity = 5}, {0, 2, 0});
    add_camera(scene, parallel_camera(10), {0, 9, 0});
    const FloatImage image = traced(scene).color;
    for_each_pixel(image, [&](int x, int y) {
        const double distance = glm::length(Vec3(place_of(image, x, y, 10), 2));
        EXPECT_NEAR(image(x, y).r * kPi * std::pow(distance, 3) / (5 * 2), 1, 1e-4);
    });
}

TEST_P(Optics, ABallsShadowIsAnEllipseWhereTheSunPutsIt) {
    Scene scene = start(64);
    add_object(scene, plane_shape({20, 20}), matt());
    add_object(scene, SphereShape{}, matt(Float3(0)), {.translation = {-6, 4, 0}});
    add_light(scene, kSun, {-6, 4, 0});
    add_camera(scene, parallel_camera(5), {0, 9, 0});
    const FloatImage image = traced(scene).color;
    const double cosine = 4 / std::sqrt(52.0);
    for_each_pixel(image, [&](int x, int y) {
        const bool is_shaded = glm::length(place_of(image, x, y, 5) * Vec2(cosine, 1)) < 1;
        EXPECT_NEAR(image(x, y).r, is_shaded ? 0 : cosine, 1e-5) << x << ", " << y;
    });
}

TEST_P(Optics, ShadowsTakeTheColourOfWhatTheyPassThrough) {
    Material sheet = matt({1, 0.5f, 0}), veil = matt(Float3(0));
    sheet.transmission = 1;
    sheet.thin = true;
    veil.color.a = 0.25f;
    veil.alpha_mode = AlphaMode::blend;
    Scene scene = start(4);
    scene.settings.max_depth = 0;
    add_object(scene, plane_shape({9, 9}), matt());
    add_object(scene, plane_shape({9, 9}), sheet, {.translation = {0, 2, 0}});
    add_object(scene, plane_shape({9, 9}), veil, {.translation = {0, 3, 0}});
    scene.nodes[add_object(scene, plane_shape({9, 9}), matt(), {.translation = {0, 4, 0}})].casts_shadows = false;
    add_light(scene, kSun, {0, 9, 0});
    add_camera(scene, {}, {0, 1, 0});
    EXPECT_LT(glm::distance(mean_of(traced(scene).color), Vec4(0.75, 0.375, 0, 1)), 1e-5);
}

TEST(Shadows, ThoseOfASolidTakeItsColourAndWhatItAbsorbs) {
    Material tinted = glass(1, {1, 0.5f, 1});
    tinted.attenuation_color = {1, 1, 0.5f};
    tinted.attenuation_distance = 1;
    const std::pair<Geometry, double> solids[]{
        {SphereShape{}, 0}, {box_shape(Vec3(2)), 0}, {cylinder_shape(1, 1, 2), 0}, {torus_shape(3, 1), 3}};
    for (const auto& [solid, x] : solids) {
        Scene scene = dark_scene(3);
        add_object(scene, plane_shape({9, 9}), matt());
        add_object(scene, solid, tinted, {.translation = {x, 3, 0}});
        add_light(scene, kSun, {0, 9, 0});
        add_camera(scene, {.fov = 1e-3}, {0, 1, 0});
        EXPECT_LT(glm::distance(mean_of(traced(scene).color), Vec4(1, 0.5, 0.25, 1)), 1e-4) << solid.index();
    }
}

TEST_P(Optics, FaintLightKeepsItsMeanAndItsShadows) {
    for (const double roof : {0.0, 20.0}) {
        Scene scene = start(64);
        add_object(scene, plane_shape({9, 9}), matt(Float3(1e-4f)));
        add_object(scene, plane_shape({9, 9}), matt(Float3(0)), {.translation = {roof, 2, 0}});
        add_light(scene, kSun, {0, 9, 0});
        add_camera(scene, {}, {0, 1, 0});
        EXPECT_NEAR(mean_of(traced(scene).color).r, roof == 0 ? 0 : 1e-4, roof == 0 ? 0 : 7e-6);
    }
}

TEST_P(Optics, ASoftShadowIsHalfLitUnderTheEdge) {
    Scene scene = start(5);
    scene.settings.samples = 256;
    add_object(scene, plane_shape({9, 9}), matt());
    add_object(scene, plane_shape({9, 9}), matt(Float3(0)), {.translation = {-4.5, 2, 0}});
    add_light(scene, {.kind = LightKind::directional, .radius = 0.1}, {0, 9, 0});
    add_camera(scene, {.fov = 2 * std::atan(0.3)}, {0, 1, 0});
    const FloatImage image = traced(scene).color;
    EXPECT_NEAR(image(0, 2).r, 0, 0.01);
    EXPECT_NEAR(image(1, 2).r, 0.147, 0.04);
    EXPECT_NEAR(image(2, 2).r, 0.5, 0.04);
    EXPECT_NEAR(image(4, 2).r, 1, 0.01);
}

TEST_P(Optics, MirrorsReflectToTheDepthAskedFor) {
    Material dim = mirror();
    dim.emission = Float3(1);
    for (const int depth : {0, 1, 3}) {
        Scene scene = start(2);
        scene.settings.max_depth = depth;
        add_object(scene, box_shape(Vec3(4)), dim);
        add_camera(scene, {}, {0, 0, 1});
        EXPECT_NEAR(mean_of(traced(scene).color).r, depth + 1, 1e-5);
    }
}

TEST_P(Optics, FogAndVolumesDimExponentially) {
    Scene scene = start(2);
    add_object(scene, plane_shape({9, 9}), unlit({1, 0, 0}));
    add_camera(scene, {.fov = 1e-4}, {0, 5, 0});
    Scene foggy = scene;
    foggy.fog = {.color = {0, 1, 0}, .start = 1, .density = 0.25};
    EXPECT_LT(glm::distance(mean_of(traced(foggy).color), Vec4(std::exp(-1), 1 - std::exp(-1), 0, 1)), 1e-5);

    // The floor cuts the first volume in half, and the second overlaps it.
    const Volume cloud{{1, 1, 1}, {1.0f}, Vec3(2), {{0, {0, 0, 1}, 0.5f}}};
    add_object(scene, cloud, {});
    add_object(scene, cloud, {}, {.translation = {0, 2, 0}, .scale = Vec3(1.5)});
    EXPECT_LT(glm::distance(mean_of(traced(scene).color), Vec4(std::exp(-1.5), 0, 1 - std::exp(-1.5), 1)), 1e-4);
}

}  // namespace
}  // namespace rastrum::test
