#include "raster/support.h"

namespace rastrum::raster_test {
namespace {

constexpr Float3 kRed(1, 0, 0), kGreen(0, 1, 0), kBlue(0, 0, 1);

Volume even_volume(Vec3 size, Float3 color, float density) {
    return {.cells = glm::ivec3(1), .values = {1}, .size = size, .transfer = {{0, color, density}}};
}

TEST(RasterLayers, CrossingSurfacesBlendInEachPixelsOrder) {
    for (const int samples : {1, 4, 16}) {
        Scene scene = empty_scene();
        scene.settings.samples = samples;
        add_card(scene, Vec3(0), 3, unlit(kRed, 0.5f), 0.5);
        add_card(scene, Vec3(0), 3, unlit(kGreen, 0.5f), -0.5);
        const FloatImage picture = render(scene).color;
        EXPECT_TRUE(is_near(at(picture, -1, 0), {0.5f, 0.25f, 0, 0.75f}));
        EXPECT_TRUE(is_near(at(picture, 1, 0), {0.25f, 0.5f, 0, 0.75f}));
    }
}

TEST(RasterLayers, NestedShellsBlendInOrderWithoutSeams) {
    Scene scene = empty_scene(Projection::perspective);
    add_shape(scene, SphereShape{1.8}, unlit(kRed, 0.5f));
    add_shape(scene, SphereShape{1.2}, unlit(kGreen, 0.5f));
    add_card(scene, {0, 0, -1.5}, 6, unlit(kBlue));
    const FloatImage picture = render(scene).color;
    for (int y = 24; y < 40; ++y)
        for (int x = 24; x < 40; ++x) ASSERT_TRUE(is_near(picture(x, y), {0.5f, 0.375f, 0.125f, 1}));
}

TEST(RasterLayers, ADecalShowsOnTheSurfaceThatItLiesIn) {
    Scene scene = empty_scene(Projection::perspective);
    add_card(scene, Vec3(0), 4, unlit(kBlue), 0.7);
    add_card(scene, Vec3(0), 2, unlit(kRed, 0.5f), 0.7);
    const FloatImage picture = render(scene).color;
    for (int x = 24; x < 40; ++x) ASSERT_TRUE(is_near(picture(x, x), {0.5f, 0, 0.5f, 1}));
}

TEST(RasterLayers, MoreLayersThanArePeeledStillCount) {
    Scene scene = empty_scene();
    scene.settings.samples = 1;
    for (int i = 0; i < 80; ++i) add_card(scene, {0, 0, i * 0.01}, 1, unlit(kRed, 0.02f));
    EXPECT_NEAR(at(render(scene).color, 0, 0).a, 1 - std::pow(0.98, 80), 0.02);
}

TEST(RasterLayers, OpaqueTexelsHideWhatIsBehindAndClearOnesDoNot) {
    Image texels(2, 1, {255, 0, 0, 255});
    texels(1, 0).a = 51;
    Material leaf = unlit(Float3(1));
    leaf.color_map = {std::make_shared<const Texture>(Texture{texels}), {.smooth = false}};
    leaf.alpha_mode = AlphaMode::blend;
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 3, leaf, 0.3);
    add_card(scene, {0, 0, -1}, 3, unlit(kGreen, 0.5f));
    const FloatImage picture = render(scene).color;
    EXPECT_TRUE(is_near(at(picture, -1, 0), {kRed, 1}));
    EXPECT_TRUE(is_near(at(picture, 1, 0), {0.2f, 0.4f, 0, 0.6f}));
}

TEST(RasterLayers, GlassTintsWhatIsBehindIt) {
    Scene scene = empty_scene();
    add_card(scene, {0, 0, -1}, 3, unlit(Float3(1)));
    add_card(scene, Vec3(0), 2, {.shading = Shading::phong, .color = {1, 0.5f, 0, 1}, .transmission = 1, .thin = true});
    EXPECT_TRUE(is_near(at(render(scene).color, 0, 0), {1, 0.5f, 0, 1}));
}

TEST(RasterLayers, AGlassBallTurnsTheSceneOver) {
    Scene scene = empty_scene();
    add_card(scene, {-20, 0, -8}, 40, unlit(kRed));
    add_card(scene, {20, 0, -8}, 40, unlit(kGreen));
    add_shape(scene, SphereShape{1}, {.shading = Shading::phong, .color = Float4(1), .transmission = 1});
    const FloatImage picture = render(scene).color;
    EXPECT_TRUE(is_near(at(picture, -0.6, 0), {kGreen, 1}));
    EXPECT_TRUE(is_near(at(picture, 0.6, 0), {kRed, 1}));
}

TEST(RasterVolumes, FollowBeersLawAsFarAsTheNearestSurface) {
    Scene scene = empty_scene();
    add_shape(scene, even_volume({3, 3, 2}, kRed, 0.5f), {});
    add_card(scene, {1, 0, 0.5}, 1, unlit(kGreen));
    add_card(scene, {-1, 0, 0}, 1, unlit(kBlue, 0.5f));
    const FloatImage picture = render(scene).color;
    const float whole = std::exp(-1.0f), half = std::exp(-0.5f), quarter = std::exp(-0.25f);
    EXPECT_TRUE(is_near(at(picture, 0, 0), {1 - whole, 0, 0, 1 - whole}));
    EXPECT_TRUE(is_near(at(picture, 1, 0), {1 - quarter, quarter, 0, 1}));
    EXPECT_TRUE(is_near(at(picture, -1, 0), {(1 - half) * (1 + half / 2), 0, half / 2, 1 - whole / 2}));
}

TEST(RasterVolumes, KeepTheirAxes) {
    Scene scene = empty_scene();
    const Volume volume{
        .cells = {2, 2, 1}, .values = {0, 0, 0, 1}, .size = Vec3(4), .transfer = {{0, kRed, 9}, {1, kGreen, 9}}};
    add_shape(scene, volume, {});
    const FloatImage picture = render(scene).color;
    EXPECT_TRUE(is_near(at(picture, 1.5, 1.5), {kGreen, 1}));
    EXPECT_TRUE(is_near(at(picture, 1.5, -1.5), {kRed, 1}));
}

TEST(RasterReflections, AMirrorShowsTheImageOfWhatIsBeforeIt) {
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        Scene scene = empty_scene(projection);
        add_card(scene, Vec3(0), 3, perfect_mirror(Reflection::planar), kPi / 4);
        Material one_sided = unlit(kRed);
        one_sided.double_sided = false;
        add_card(scene, {5, 0.5, -0.5}, 0.5, one_sided, -kPi / 2);
        add_card(scene, {-5, 0, 0}, 3, unlit(kGreen), kPi / 2);
        const FloatImage picture = render(scene).color;
        const double seen = projection == Projection::perspective ? 0.5 * 10 / 15 : 0.5;
        EXPECT_TRUE(is_near(at(picture, seen, seen), {kRed, 1}));
        EXPECT_TRUE(is_near(at(picture, -seen, seen), {0, 0, 0, 1}));
        EXPECT_TRUE(is_near(at(picture, seen, -seen), {0, 0, 0, 1}));
    }
}

TEST(RasterReflections, LeaveNoSeamWhereASurfaceGoesThroughTheMirror) {
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 8, perfect_mirror(Reflection::planar), kPi / 4);
    add_card(scene, {0.03, 0, -0.03}, 8, unlit(kRed), -kPi / 4);
    const FloatImage picture = render(scene).color;
    for (int x = 28; x < 36; ++x) EXPECT_TRUE(is_near(picture(x, 32), {kRed, 1})) << x;
}

TEST(RasterReflections, ABallShowsTheSceneAroundIt) {
    Scene scene = empty_scene();
    add_shape(scene, SphereShape{1}, perfect_mirror(Reflection::scene_cube));
    add_shape(scene, SphereShape{2}, unlit(kRed), {.translation = {5, 0, 0}});
    add_shape(scene, SphereShape{2}, unlit(kGreen), {.translation = {0, 5, 0}});
    const FloatImage picture = render(scene).color;
    EXPECT_TRUE(is_near(at(picture, 0.72, 0), {kRed, 1}, 0.05f));
    EXPECT_TRUE(is_near(at(picture, 0, 0.72), {kGreen, 1}, 0.05f));
    EXPECT_TRUE(is_near(at(picture, -0.72, 0), {0, 0, 0, 1}));
}

}  // namespace
}  // namespace rastrum::raster_test
