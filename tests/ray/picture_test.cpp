// Antialiasing, blur, texture filtering and repeatability.
#include <cmath>

#include "rastrum/sphere.h"
#include "ray/scenes.h"

namespace rastrum::test {
namespace {

// A white card over the right of the picture, from `edge` on. A unit is a pixel.
Scene half_covered(int side, int samples, double edge = 0) {
    Scene scene = dark_scene(side, samples);
    add_object(scene, plane_shape({100, 100}), unlit(), {.translation = {50 + edge, 0, 0}});
    add_camera(scene, parallel_camera(side), {0, 5, 0});
    return scene;
}

double column_mean(const FloatImage& image, int x) {
    double sum = 0;
    for (int y = 0; y < image.height(); ++y) sum += image(x, y).r;
    return sum / image.height();
}

TEST(Picture, EachFilterSpreadsAnEdgeByItsIntegral) {
    const std::pair<PixelFilter, double> tails[]{{PixelFilter::box, 0},
                                                 {PixelFilter::tent, 0.125},
                                                 {PixelFilter::gaussian, std::erfc(0.5 / 0.4 / std::sqrt(2.0)) / 2},
                                                 {PixelFilter::mitchell, 0.5 - (8 - 1.5 + 21 / 64.0) / 18}};
    for (const auto& [filter, tail] : tails) {
        Scene scene = half_covered(8, 256);
        scene.settings.filter = filter;
        EXPECT_NEAR(column_mean(traced(scene).color, 3), tail, 1e-3) << int(filter);
    }
}

TEST(Picture, AdaptiveSamplingFindsEdgesEvenBetweenTiles) {
    for (const double edge : {-7.7, -0.1, 0.1, 0.9}) {
        Scene scene = half_covered(64, 16, edge);
        scene.settings.adaptive_threshold = 0.01;
        const FloatImage image = traced(scene).color;
        EXPECT_NEAR(column_mean(image, 32 + int(std::floor(edge))), std::ceil(edge) - edge, 0.025) << edge;
    }
}

TEST(Picture, AMovingEdgeIsARamp) {
    for (const int mover : {0, 1}) {
        Scene scene = half_covered(16, 128, -4);
        const double sign = mover == 0 ? 1 : -1;
        const Vec3 from = scene.nodes[mover].placement.translation;
        scene.nodes[1].camera->shutter = 0.5;
        scene.nodes[1].placement = {.translation = {0, 5, 0}, .rotation = from_axis_angle({1, 0, 0}, -kPi / 2)};
        scene.animations = {{"",
                             {{Property::translation,
                               mover,
                               Tween::linear,
                               {0, 1},
                               {from.x, from.y, 0, from.x + 16 * sign, from.y, 0}}}}};
        const FloatImage image = traced(scene).color;
        for (int x = 0; x < 16; ++x)
            EXPECT_NEAR(column_mean(image, x), std::clamp((x + 0.5 - 4) / 8, 0.0, 1.0), 0.01) << x;
    }
}

TEST(Picture, AMorphingMeshBlursToo) {
    PackedMesh card = plane_shape({100, 100});
    card.morph_targets = {{std::vector<Float3>(4, Float3(8, 0, 0))}};
    Scene scene = half_covered(16, 128, -4);
    scene.nodes[0].parts[0].geometry = share(card);
    scene.nodes[1].camera->shutter = 1;
    scene.animations = {{"", {{Property::morph_weights, 0, Tween::linear, {0, 1}, {0, 1}}}}};
    EXPECT_NEAR(column_mean(traced(scene).color, 6), 2.5 / 8, 0.01);
}

TEST(Picture, ALensSpreadsAnEdgeOverItsCircleOfConfusion) {
    // Halfway to the plane in focus, the circle is half the aperture: 8 pixels across.
    Scene scene = half_covered(16, 128);
    scene.nodes[1].camera = {.fov = 2 * std::atan(8 / 5.0), .aperture = 16, .focus = 10};
    const FloatImage image = traced(scene).color;
    for (int x = 0; x < 16; ++x) {
        const double s = std::clamp((x + 0.5 - 8) / 4, -1.0, 1.0);
        EXPECT_NEAR(column_mean(image, x), 0.5 + (std::asin(s) + s * std::sqrt(1 - s * s)) / kPi, 0.015) << x;
    }
}

TEST(Picture, AFineTextureIsItsMeanLightWithOneRayAPixelEvenInAMirror) {
    Material checked = unlit();
    checked.color_map = {checkerboard(512), {.smooth = false}};
    for (const double aim : {-1.0, 1.0}) {
        Scene scene = dark_scene(16);
        add_object(scene, plane_shape({9, 9}), checked, {.translation = {0, -1, 0}});
        add_object(scene, plane_shape({9, 9}), mirror(), {.translation = {0, 1, 0}});
        add_camera(scene, {.fov = 1}, Vec3(0), {0.1, 2 * aim, 0.4});
        const Vec2 range = range_of(traced(scene).color);
        EXPECT_NEAR(range.x, 0.5, 0.01);
        EXPECT_NEAR(range.y, 0.5, 0.01);
    }
}

TEST(Picture, StripesAlongTheViewStaySharpAtASlant) {
    Image stripes(32, 32);
    for (int texel = 0; texel < 32 * 32; ++texel)
        stripes.values()[texel] = (texel / 2 % 2 ? kWhite : kBlack).to_rgba8();
    Material striped = unlit();
    striped.color_map.texture = std::make_shared<const Texture>(Texture{stripes});
    Scene scene = dark_scene(8);
    add_object(scene, plane_shape({32, 32}), striped);
    add_camera(scene, parallel_camera(8), {0, 10, 30});
    const Vec2 range = range_of(traced(scene).color);
    EXPECT_GT(range.y - range.x, 0.95);
}

TEST(Picture, ClearGlassLetsTheBackgroundThroughItsAlpha) {
    Scene scene = dark_scene(2);
    scene.settings.transparent = true;
    add_object(scene, box_shape({9, 1, 9}), glass());
    add_camera(scene, parallel_camera(1), {0, 5, 0});
    EXPECT_NEAR(mean_of(traced(scene).color).a, 0.04, 1e-3);
}

// Enough triangles for Embree to build on many threads, each of them twice, so that every hit is a tie.
Scene crowded_scene() {
    Scene scene = dark_scene(48, 4);
    scene.settings.filter = PixelFilter::mitchell;
    scene.settings.object_ids = scene.settings.normals = true;
    Mesh doubled = subdivided_sphere(4);
    const std::vector<Triangle> once = doubled.triangles;
    for (const Triangle& triangle : once) doubled.triangles.push_back({triangle[1], triangle[2], triangle[0]});
    for (const Float3& color : {Float3(1, 0, 0), Float3(0, 1, 0)}) add_object(scene, pack(doubled), matt(color));
    add_object(scene, torus_shape(1.5, 0.3), glass());
    add_object(scene, plane_shape({6, 6}), {.color_map = {checkerboard(64)}, .roughness = 0.2f},
               {.translation = {0, -1, 0}});
    add_object(scene, SphereShape{0.3}, glowing(Float3(9)), {.translation = {1, 2, 0}});
    add_light(scene, {.intensity = 40, .radius = 0.2}, {-2, 4, 1});
    return scene;
}

std::string crowded_fingerprint(uint64_t seed) {
    std::string bytes;
    const auto add = [&](auto values) {
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    };
    for (const bool paths : {false, true}) {
        Scene scene = crowded_scene();
        scene.settings.path_tracing = paths;
        scene.settings.seed = seed;
        scene.settings.adaptive_threshold = 0.02;
        const RenderResult result = traced(scene);
        add(result.color.values());
        add(result.normals->values());
        add(result.object_ids->values());
    }
    return std::to_string(std::hash<std::string>()(bytes));
}

// The number of threads is read once in a process, so each is tried in a new one.
TEST(Picture, BytesAreTheSameAtAnyThreadCount) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto report = [](const char* threads) {
        setenv("RASTRUM_THREADS", threads, 1);
        std::fputs(crowded_fingerprint(1).c_str(), stderr);
        std::_Exit(0);
    };
    const std::string expected = GTEST_FLAG_GET(internal_run_death_test).empty() ? crowded_fingerprint(1) : "";
    for (const char* threads : {"1", "2", "7"}) EXPECT_EXIT(report(threads), testing::ExitedWithCode(0), expected);
}

TEST(Picture, TheSeedChangesTheNoise) { EXPECT_NE(crowded_fingerprint(1), crowded_fingerprint(2)); }

TEST(Picture, ARendererThatIsKeptGivesWhatANewOneDoes) {
    const std::unique_ptr<Renderer> kept = make_ray_renderer();
    Scene turning = crowded_scene();
    turning.settings.view.turntable = 4;
    const Shot shot(turning);
    kept->render(Shot(half_covered(8, 1)));
    kept->render(shot, 0);
    double done = 0;
    const RenderResult second =
        kept->render(shot, 1, [&](double share) { EXPECT_GT(share, std::exchange(done, share)); });
    EXPECT_EQ(second.color, traced(turning, 1).color);
    EXPECT_EQ(done, 1);
}

}  // namespace
}  // namespace rastrum::test
