#include "raster/support.h"

namespace rastrum::raster_test {
namespace {

// The share of the light that shadows leave.
FloatImage lit_share(Scene scene) {
    FloatImage share = render(scene).color;
    scene.settings.shadows = false;
    const FloatImage full = render(scene).color;
    for (size_t i = 0; i < full.values().size(); ++i)
        share.values()[i] = Float4(full.values()[i].r > 0.02f ? share.values()[i].r / full.values()[i].r : 1);
    return share;
}

TEST(RasterShadows, FallWhereGeometrySays) {
    for (const LightKind kind : {LightKind::directional, LightKind::point, LightKind::spot}) {
        Scene scene = empty_scene();
        add_card(scene, Vec3(0), 4, matt());
        add_card(scene, {-1, 0, 1}, 0.5, matt());
        add_light(scene, {.kind = kind, .intensity = 10}, {-2, 0, 2});
        const double half = kind == LightKind::directional ? 0.25 : 0.5;
        const FloatImage share = lit_share(scene);
        for (const Vec2 way : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            const Vec2 inside = way * (half - 0.03), outside = way * (half + 0.03);
            EXPECT_EQ(at(share, inside.x, inside.y).r, 0) << int(kind);
            EXPECT_EQ(at(share, outside.x, outside.y).r, 1) << int(kind);
        }
    }
}

TEST(RasterShadows, APointLightCastsThemAllRound) {
    Scene scene = empty_scene();
    add_shape(scene, box_shape({5, 5, 1}), matt(), {.translation = {0, 0, -0.5}});
    const Vec2 ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7, 0.7}};
    for (const Vec2 way : ways) add_card(scene, {way * 0.7, 0.5}, 0.2, matt());
    add_light(scene, {}, {0, 0, 1});
    const FloatImage share = lit_share(scene);
    for (const Vec2 way : ways) EXPECT_EQ(at(share, way.x * 1.4, way.y * 1.4).r, 0);
    EXPECT_EQ(at(share, -1, -1).r, 1);
}

TEST(RasterShadows, SurfacesDoNotShadowThemselves) {
    for (const LightKind kind : {LightKind::directional, LightKind::point})
        for (const double radius : {0.0, 0.1})
            for (const double height : {0.5, 2.0, 9.0}) {
                Scene scene = empty_scene();
                add_shape(scene, box_shape({3, 3, 1}), matt(), {.translation = {0, 0, -0.5}});
                add_light(scene, {.kind = kind, .intensity = 90, .radius = radius}, {3, 2, height});
                const FloatImage share = lit_share(scene);
                for (const Float4& pixel : share.values()) ASSERT_GT(pixel.r, 0.99f) << radius << " " << height;
            }
}

TEST(RasterShadows, TouchWhatCastsThem) {
    Scene scene = empty_scene();
    scene.settings.width = scene.settings.height = 256;
    add_card(scene, Vec3(0), 4, matt());
    add_card(scene, {0, 0, 0.5}, 1, matt(), kPi / 2);
    add_light(scene, {.kind = LightKind::directional}, {-1, 0, 1});
    const FloatImage share = lit_share(scene);
    EXPECT_LT(share(128, 128).r, 0.1f);
    EXPECT_EQ(share(127, 128).r, 1);
}

TEST(RasterShadows, AWideLightGivesAPenumbra) {
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 4, matt());
    add_card(scene, {-4, 0, 2}, 4, matt());
    add_light(scene, {.kind = LightKind::directional, .radius = 0.06}, {-1, 0, 1});
    const FloatImage share = lit_share(scene);
    EXPECT_EQ(at(share, -0.4, 0).r, 0);
    EXPECT_NEAR(at(share, -0.01, 0).r + at(share, 0.01, 0).r, 1, 0.25);
    EXPECT_GT(at(share, -0.08, 0).r, 0.05f);
    EXPECT_LT(at(share, 0.08, 0).r, 0.95f);
    EXPECT_EQ(at(share, 0.4, 0).r, 1);
}

TEST(RasterShadows, TranslucentSurfacesCastLighterOnes) {
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 4, matt());
    add_card(scene, {-1, 0, 1}, 0.5, unlit(Float3(1), 0.5f));
    add_light(scene, {.kind = LightKind::directional}, {-1, 0, 1});
    EXPECT_NEAR(at(lit_share(scene), 0, 0).r, 0.5, 0.01);
}

}  // namespace
}  // namespace rastrum::raster_test
