#include <cmath>

#include "rastrum/sphere.h"
#include "ray/scenes.h"

namespace rastrum::test {
namespace {

SurfaceShape nurbs_ball() { return lathe_shape(Nurbs::ellipse(Vec3(0), {0, -1, 0}, {1, 0, 0}, 0, kPi)); }

Scene measured_scene(int side) {
    Scene scene = dark_scene(side);
    scene.settings.depth = scene.settings.normals = scene.settings.object_ids = true;
    return scene;
}

TEST(Shapes, BallsHaveExactDepthsAndNormalsEvenAtTheirPoles) {
    for (const Geometry& ball : {Geometry(SphereShape{}), Geometry(nurbs_ball())}) {
        Scene scene = measured_scene(33);
        scene.nodes[add_object(scene, ball, matt())].object_id = 7;
        add_camera(scene, parallel_camera(2.1), {0, 5, 0});
        const RenderResult result = traced(scene);
        for_each_pixel(result.color, [&](int x, int y) {
            const Vec2 place = place_of(result.color, x, y, 2.1);
            const double rise = std::sqrt(1 - glm::dot(place, place));
            ASSERT_EQ((*result.object_ids)(x, y), rise > 0 ? 7u : 0u) << x << ", " << y;
            if (!(rise > 0)) return;
            EXPECT_NEAR((*result.depth)(x, y), 5 - rise, 1e-6);
            EXPECT_LT(glm::distance(Vec3((*result.normals)(x, y)), Vec3(place.x, rise, -place.y)), 1e-5);
        });
    }
}

TEST(Shapes, OutlinesStayTrueAtAMillionTimesTheSize) {
    const Vec3 rim(std::cos(0.3), std::sin(0.3), 0);
    for (const Geometry& ball : {Geometry(SphereShape{}), Geometry(nurbs_ball())}) {
        Scene scene = dark_scene(24);
        add_object(scene, ball, unlit());
        add_camera(scene, parallel_camera(2e-6), rim + Vec3(0, 0, 5), rim);
        const FloatImage image = traced(scene).color;
        for_each_pixel(image, [&](int x, int y) {
            EXPECT_EQ(image(x, y).a, glm::length(Vec2(rim) + place_of(image, x, y, 2e-6)) < 1 ? 1 : 0)
                << x << ", " << y;
        });
    }
}

TEST(Shapes, EveryHitOfATorusLiesOnIt) {
    Scene scene = measured_scene(64);
    add_object(scene, torus_shape(1, 0.4), matt());
    add_camera(scene, {.fov = 0.8}, {1, 1.5, 3.5});
    const RenderResult result = traced(scene);
    const Frame frame = Shot(scene).frame();
    const auto outside = [](Vec3 p) { return glm::length(Vec2(glm::length(Vec2(p.x, p.z)) - 1, p.y)) - 0.4; };
    for_each_pixel(result.color, [&](int x, int y) {
        const Vec3 eye(1, 1.5, 3.5), direction = frame.camera.ray(Vec2(x, y) + 0.5).direction;
        double marched = 0;
        for (int step = 0; step < 2000 && marched < 9; ++step) marched += outside(eye + marched * direction);
        const float depth = (*result.depth)(x, y);
        ASSERT_EQ(std::isinf(depth), marched >= 9) << x << ", " << y;
        if (marched >= 9) return;
        EXPECT_NEAR(depth, marched * glm::dot(direction, frame.camera.forward()), 1e-4) << x << ", " << y;
    });
}

// With the light at the eye, any dark pixel is a surface that shadows itself.
TEST(Shapes, NothingShadowsItselfAtAnyScaleOrPlace) {
    for (const double scale : {1e-12, 1.0, 1e12}) {
        for (const Vec3& place : {Vec3(0), Vec3(3e6, -2e6, 1e6) * scale}) {
            Scene scene = dark_scene(32);
            const Vec4 tilt = from_euler_angles({0.3, 0.5, 0.1});
            const auto at = [&](Vec3 offset) { return Placement{place + offset * scale, tilt, Vec3(scale)}; };
            add_object(scene, plane_shape({2e4, 2e4}), matt(), at({0, -2, 0}));
            add_object(scene, SphereShape{0.8}, matt(), at({-1, 1, 0}));
            add_object(scene, torus_shape(0.6, 0.25), matt(), at({1, 1, 0}));
            add_object(scene, box_shape(Vec3(1)), matt(), at({-1, -1, 0}));
            add_object(scene, box_shape(Vec3(1)), matt(), at({-1, -1, 0}));
            add_object(scene, pack(subdivided_sphere(2)), matt(), at({1, -1, 0}));
            add_light(scene, kSun, {0, 3, 6});
            add_camera(scene, parallel_camera(4 * scale), place + Vec3(0, 3, 6) * scale, place);
            const FloatImage shadowed = traced(scene).color;
            scene.settings.shadows = false;
            EXPECT_EQ(shadowed, traced(scene).color) << scale << " at " << place.x;
            EXPECT_GT(mean_of(shadowed).r, 0.4);
        }
    }
}

TEST(Shapes, ASmallThingOnAVastFloorKeepsItsShadow) {
    Scene scene = dark_scene(8);
    add_object(scene, plane_shape({1e7, 1e7}), matt(), {.translation = {1e6, 0, 2e6}});
    add_object(scene, plane_shape({1, 1}), matt(), {.translation = {1, 0.01, 0}});
    add_light(scene, kSun, {1, 0.01, 0});
    add_camera(scene, {}, {0, 1, 0});
    EXPECT_EQ(mean_of(traced(scene).color), Vec4(0, 0, 0, 1));
}

// Embree ends the process if an instance's inverse takes a ray out of its range. The ball is too large to be copied.
TEST(Shapes, AMeshMayBeSquashedOrShrunkToAlmostNothing) {
    const auto cover = [](Vec3 scale, Vec3 later) {
        Scene scene = dark_scene(32);
        add_object(scene, pack(subdivided_sphere(5)), unlit({1, 1, 1}), {.scale = scale});
        add_object(scene, plane_shape({0.01, 0.01}), unlit({0, 0, 0}), {.translation = {1, -1, 1}});
        add_camera(scene, {.projection = Projection::orthographic, .height = 4, .shutter = 1}, {0, 5, 0});
        scene.animations = {
            {"",
             {{Property::scale, 0, Tween::linear, {0, 1}, {scale.x, scale.y, scale.z, later.x, later.y, later.z}}}}};
        return mean_of(traced(scene).color).r;
    };
    EXPECT_NEAR(cover({1, 1e-12, 1}, {1, 1e-12, 1}), kPi / 16, 0.01);
    EXPECT_NEAR(cover({1, 1, 1}, {1, -0.9, 1}), kPi / 16, 0.01);
    EXPECT_EQ(cover(Vec3(1e-25), Vec3(1e-25)), 0);
}

TEST(Shapes, AmongSurfacesThatCoincideOneAlwaysWins) {
    Scene scene = measured_scene(32);
    const Vec4 tilt = from_euler_angles({0.3, 0.5, 0.1});
    add_object(scene, plane_shape({9, 9}), glass(), {.rotation = tilt});
    add_object(scene, plane_shape({7.3, 8.1}), matt(), {.rotation = tilt});
    add_object(scene, disc_shape(5), matt(), {.rotation = tilt});
    add_camera(scene, {}, {0, 4, 2});
    EXPECT_EQ(*traced(scene).object_ids, Grid<uint32_t>(32, 32, 2));
}

TEST(Shapes, TheCameraSeesThroughBacksAndCutOuts) {
    Material one_sided = unlit({1, 0, 0}), lace = unlit({0, 1, 0});
    one_sided.double_sided = false;
    lace.alpha_mode = AlphaMode::mask;
    lace.color_map = {checkerboard(2, {255, 255, 255, 0}), {.smooth = false}};
    Scene scene = measured_scene(8);
    add_object(scene, plane_shape({2, 2}), one_sided, {.translation = {0, 2, 0}, .scale = {1, -1, 1}});
    add_object(scene, plane_shape({2, 2}), lace, {.translation = {0, 1, 0}});
    add_object(scene, plane_shape({2, 2}), one_sided, {.scale = {-1, 1, 1}});
    add_camera(scene, parallel_camera(2), {0, 5, 0});
    const RenderResult result = traced(scene);
    EXPECT_EQ(mean_of(result.color), Vec4(0.5, 0.5, 0, 1));
    EXPECT_EQ((*result.depth)(1, 1), 5);
    EXPECT_EQ((*result.depth)(6, 1), 4);
}

TEST(Shapes, LinesAndPointsHaveTheirWidthsInPixelsAtAnyDepth) {
    Material ink = matt();
    ink.line_width = 3;
    ink.point_size = 6;
    for (const double distance : {3.0, 30.0}) {
        const auto covered = [&](const PackedMesh& mesh) {
            Scene scene = dark_scene(16, 64);
            add_object(scene, mesh, ink);
            add_camera(scene, {.fov = 0.1}, {0, 0, distance});
            return mean_of(traced(scene).color).r * 16 * 16;
        };
        EXPECT_NEAR(covered({Topology::points, {Float3(0), Float3(9)}}), 9 * kPi, 0.3);
        EXPECT_NEAR(covered({Topology::lines, {Float3(-9, 0, 0), Float3(9, 0, 0)}, {0, 1}}), 3 * 16, 0.3);
    }
}

TEST(Shapes, AnEmptySceneIsClear) { EXPECT_EQ(traced(dark_scene(5, 4)).color, FloatImage(5, 5, Float4(0))); }

}  // namespace
}  // namespace rastrum::test
