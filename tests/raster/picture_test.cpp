#include "raster/support.h"
#include "rastrum/sphere.h"

namespace rastrum::raster_test {
namespace {

TEST(RasterPictures, HoldDepthsNormalsAndIds) {
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        Scene scene = empty_scene(projection);
        scene.settings.depth = scene.settings.normals = scene.settings.object_ids = true;
        add_card(scene, {-1, 1, 2}, 1, matt()).object_id = 4'000'000'001;
        add_card(scene, {1, -1, 0}, 1, matt(), kPi + 0.5).object_id = 7;
        const RenderResult result = render(scene);
        EXPECT_NEAR(at(*result.depth, -1.2, 1.2), kEyeHeight - 2, 1e-4);
        EXPECT_EQ(at(*result.object_ids, -1.2, 1.2), 4'000'000'001);
        EXPECT_EQ(at(*result.object_ids, 1, -1), 7);
        EXPECT_TRUE(is_near({at(*result.normals, 1, -1), 0}, {std::sin(0.5f), 0, std::cos(0.5f), 0}, 1e-5f));
        EXPECT_EQ(at(*result.depth, 1, 1), std::numeric_limits<float>::infinity());
        EXPECT_EQ(at(*result.normals, 1, 1), Float3(0));
        EXPECT_EQ(at(*result.object_ids, 1, 1), 0);
    }
}

TEST(RasterPictures, EdgesHoldTheirCoverageAndNoBackdrop) {
    Scene scene = empty_scene();
    add_card(scene, {1.0 / 32, 0, 0}, 2, unlit({0.8f, 0.4f, 0}));
    EXPECT_TRUE(is_near(render(scene).color(48, 32), {0.4f, 0.2f, 0, 0.5f}));
}

TEST(RasterPictures, CutOutsAreAntialiased) {
    Image texels(2, 1, {255, 255, 255, 255});
    texels(1, 0).a = 0;
    Material material = unlit(Float3(1));
    material.color_map = {std::make_shared<const Texture>(Texture{texels})};
    material.alpha_mode = AlphaMode::mask;
    Scene scene = empty_scene();
    add_card(scene, {1.0 / 32, 0, 0}, 2, material);
    EXPECT_TRUE(is_near(render(scene).color(32, 32), Float4(0.5f)));
}

TEST(RasterPictures, HighlightsKeepTheirLightAndSmoothEdges) {
    Scene scene = empty_scene();
    add_card(scene, {0, 0, -1}, 4, unlit(Float3(0)));
    add_card(scene, {1.0 / 32, 0, 0}, 2, {.shading = Shading::unlit, .color = {0, 0, 0, 1}, .emission = Float3(50)});
    EXPECT_NEAR(render(scene).color(48, 32).r, 25, 0.1);
    scene.settings.output.tone_map = ToneMap::neutral;
    const FloatImage picture = render(scene).color;
    EXPECT_NEAR(picture(32, 32).r, 50, 0.5);
    EXPECT_NEAR(picture(48, 32).r, 0.6, 0.1);
}

TEST(RasterPictures, OneSidedFacesShowOnlyTheirFrontEvenWhenMirrored) {
    Material material = unlit(Float3(1));
    material.double_sided = false;
    Scene scene = empty_scene();
    add_card(scene, {-1, 0, 0}, 1, material).placement.scale.x = -1;
    add_card(scene, {1, 0, 0}, 1, material, kPi);
    const FloatImage picture = render(scene).color;
    EXPECT_EQ(at(picture, -1, 0).a, 1);
    EXPECT_EQ(at(picture, 1, 0).a, 0);
}

TEST(RasterPictures, PointsAndLinesHaveTheirSizeInPixels) {
    Material material = unlit(Float3(1));
    material.point_size = 12;
    material.line_width = 3;
    Scene points = empty_scene(), lines = empty_scene();
    add_shape(points, PackedMesh{.topology = Topology::points, .positions = {{-1, 0, 0}, {1, 0, 0}}}, material);
    add_shape(lines, PackedMesh{.topology = Topology::lines, .positions = {{-1, 0, 0}, {1, 0, 0}}, .indices = {0, 1}},
              material);
    EXPECT_NEAR(covered_area(render(points).color), 2 * 36 * kPi, 8);
    EXPECT_NEAR(covered_area(render(lines).color), 32 * 3, 2);
}

TEST(RasterPictures, StylesDrawTheRightEdges) {
    Scene scene = empty_scene(Projection::perspective);
    add_shape(scene, box_shape({2, 2, 4}), matt());  // Its front is 40 pixels wide, and its back under 27.
    scene.settings.style = DrawStyle::hidden_line;
    EXPECT_NEAR(covered_area(render(scene).color), 4 * 40, 4);
    scene.settings.style = DrawStyle::wireframe;
    scene.settings.edge_angle = 0.5;
    EXPECT_NEAR(covered_area(render(scene).color), 4 * (40 + 26.7 + 9.4), 12);
}

TEST(RasterPictures, ASmoothShapeHasAnOutline) {
    Scene scene = empty_scene();
    scene.settings.style = DrawStyle::hidden_line;
    add_shape(scene, pack(subdivided_sphere(4)), matt(), {.scale = Vec3(1.5)});
    const FloatImage picture = render(scene).color;
    EXPECT_NEAR(covered_area(picture), 2 * kPi * 24, 25);
    EXPECT_EQ(at(picture, 0.5, 0.5).a, 0);
}

TEST(RasterPictures, AnOpenLensSpreadsWhatIsOutOfFocus) {
    Scene scene = empty_scene(Projection::perspective);
    add_card(scene, Vec3(0), 2, unlit(Float3(1)));
    camera_of(scene).aperture = 1;
    camera_of(scene).focus = kEyeHeight;
    EXPECT_EQ(at(render(scene).color, 1.1, 0).a, 0);
    camera_of(scene).focus = kEyeHeight / 2;  // A point spreads over a disc of diameter 1.
    const FloatImage picture = render(scene).color;
    EXPECT_NEAR(at(picture, 1.22, 0).a, 0.23, 0.07);
    EXPECT_EQ(at(picture, 1.6, 0).a, 0);
    EXPECT_NEAR(covered_area(picture), 32 * 32, 8);
}

TEST(RasterPictures, AnOpenShutterSmearsWhatMoves) {
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 0.5, unlit(Float3(1)));
    scene.animations = {{.tracks = {{.index = 1, .times = {0, 1}, .values = {-1, 0, 0, 1, 0, 0}}}}};
    camera_of(scene).shutter = 1;
    const FloatImage picture = render(scene).color;
    EXPECT_NEAR(at(picture, 0, 0).a, 0.25, 0.04);
    EXPECT_EQ(at(picture, 1.4, 0).a, 0);
}

TEST(RasterPictures, TilesJoinWithoutASeam) {
    Scene scene = empty_scene();
    scene.settings.width = 17000;
    scene.settings.height = 4;
    scene.settings.depth = true;
    Material ramp = unlit(Float3(1));
    ramp.color_map = {painted(2, 1, [](Float2 uv) { return Float3(uv.x > 0.5f); }), {Wrap::clamp}};
    add_card(scene, Vec3(0), 34000, ramp);
    const RenderResult result = render(scene);
    for (int x = 0; x < 17000; ++x) {
        ASSERT_TRUE(is_near(result.color(x, 2), {Float3(x / 17000.0f), 1}, 0.001f)) << x;
        ASSERT_NEAR((*result.depth)(x, 2), kEyeHeight, 0.01) << x;
    }
}

// A grid of balls, of which some are outside the picture.
Scene crowd(bool share_the_mesh, int subdivisions) {
    Scene scene = empty_scene(Projection::perspective);
    scene.settings.lighting = Lighting::studio;
    const PackedMesh ball = pack(subdivided_sphere(subdivisions));
    const GeometryPtr shared = share(ball);
    for (int y = -4; y <= 4; ++y)
        for (int x = -4; x <= 4; ++x)
            scene.add(Node{.placement = {.translation = Vec3(x, y, x * y / 8.0) * 0.7, .scale = {0.3, 0.2, 0.3}},
                           .parts = {{share_the_mesh ? shared : share(ball)}}});
    return scene;
}

// Vertices and triangles that draw nothing make its arrays too large to be copied.
TEST(RasterPictures, AMeshThatIsDrawnInPlaceLooksTheSame) {
    const auto picture = [](size_t padding) {
        PackedMesh mesh = box_shape(Vec3(1.5));
        const auto pad = [&]<class Value>(SharedArray<Value>& array) {
            std::vector<Value> values(array.begin(), array.end());
            values.resize(values.size() + padding, values[0]);
            array = std::move(values);
        };
        pad(mesh.positions);
        pad(mesh.normals);
        pad(mesh.uvs[0]);
        for (int corner = 0; corner < 3; ++corner) pad(mesh.indices);
        Scene scene = empty_scene();
        add_shape(scene, mesh, matt(), {.rotation = from_euler_angles({0.4, 0.5, 0})});
        add_card(scene, {0, 0, -2}, 4, matt());
        add_light(scene, {.kind = LightKind::directional}, {1, 1, 2});
        return render(scene).color;
    };
    EXPECT_EQ(mean_difference(picture(750000), picture(0)), 0);
}

TEST(RasterPictures, InstancingChangesNothing) {
    Scene instanced = crowd(true, 1);
    instanced.settings.level_of_detail = false;
    EXPECT_EQ(render(instanced).color, render(crowd(false, 1)).color);
}

TEST(RasterPictures, CullingKeepsWhatReachesIntoThePictureAndItsShadow) {
    Scene scene = empty_scene();
    add_card(scene, {2.4, 0, 0}, 1, matt());
    add_card(scene, {-1, 0, 0}, 1, matt());
    add_card(scene, {-6, 0, 5}, 0.5, matt());
    add_light(scene, {.kind = LightKind::directional}, {-1, 0, 1});
    const FloatImage picture = render(scene).color;
    EXPECT_EQ(at(picture, 1.98, 0).a, 1);
    EXPECT_EQ(at(picture, -1, 0).r, 0);
    EXPECT_GT(at(picture, -1, 0.4).r, 0.7f);
}

TEST(RasterPictures, LevelsOfDetailStayWithinTheTolerance) {
    Scene scene = crowd(true, 4);
    scene.settings.depth = scene.settings.normals = true;
    scene.settings.tolerance = 0.5;
    const RenderResult coarse = render(scene);
    scene.settings.level_of_detail = false;
    const RenderResult fine = render(scene);
    EXPECT_NE(coarse.color, fine.color);
    EXPECT_LT(mean_difference(coarse.color, fine.color), 0.015);
    for (size_t i = 0; i < fine.depth->values().size(); ++i) {
        const float apart = std::abs(coarse.depth->values()[i] - fine.depth->values()[i]) * fine.normals->values()[i].z;
        if (std::isfinite(apart)) {
            ASSERT_LT(apart, 0.5 / 16);
        }
    }
}

Scene busy_scene() {
    Scene scene = crowd(true, 1);
    scene.settings.style = DrawStyle::edges;
    scene.settings.edge_angle = 1;
    add_card(scene, {0, 0, -2}, 6, perfect_mirror(Reflection::planar), 0.2);
    add_card(scene, {0, 0, 2}, 2, unlit({1, 0, 0}, 0.4f), 0.5);
    add_shape(scene, SphereShape{0.5}, {.roughness = 0, .transmission = 1}, {.translation = {-1, 1, 3}});
    add_shape(scene, Volume{.cells = {2, 1, 1}, .values = {0, 1}, .size = Vec3(2), .transfer = {{}, {1, {0, 1, 0}, 1}}},
              {});
    return scene;
}

TEST(RasterRenderer, APictureDoesNotDependOnThoseBefore) {
    const auto renderer = make_raster_renderer();
    const Shot shot(busy_scene());
    const FloatImage first = renderer->render(shot).color;
    renderer->render(Shot(crowd(true, 2)));
    EXPECT_EQ(renderer->render(shot).color, first);
    EXPECT_EQ(renderer->render(shot).color, first);
}

TEST(RasterRenderer, TheSystemsDriverDrawsTheSame) {
    Scene scene = empty_scene(Projection::perspective);
    add_card(scene, {0, 0, -1}, 3, matt(), 0.2);
    add_card(scene, {0, 0, 1}, 1, unlit({1, 0, 0}, 0.4f), 0.5);
    add_light(scene, {.kind = LightKind::directional}, {-1, 1, 2});
    EXPECT_LT(mean_difference(render(scene, Driver::system).color, render(scene).color), 0.004);
}

TEST(RasterRenderer, GoesOnAfterARefusal) {
    Scene scene = empty_scene();
    Material material;
    material.color_map.texture = std::make_shared<const Texture>(Texture{Image(20000, 1), "wide.png"});
    add_card(scene, Vec3(0), 1, material);
    const auto renderer = make_raster_renderer();
    EXPECT_THROW(renderer->render(Shot(scene)), Error);
    EXPECT_EQ(renderer->render(Shot(crowd(true, 1))).color, render(crowd(true, 1)).color);
}

}  // namespace
}  // namespace rastrum::raster_test
