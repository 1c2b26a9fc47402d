#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <set>

#include "engine/stage.h"

namespace rastrum::engine {
namespace {

std::set<std::pair<int, int>> lit_pixels(TestStage& stage) {
    std::set<std::pair<int, int>> lit;
    const std::vector<Float4> pixels = stage.colors();
    for (int i = 0; i < int(pixels.size()); ++i)
        if (pixels[i][0] != 0) lit.emplace(i % stage.width, i / stage.width);
    return lit;
}

TEST(Interpolation, IsCorrectInPerspectiveAcrossTheNearPlane) {
    // The floor y = -1, seen from the origin, with its own x and z as colour. It begins behind the eye.
    TestStage stage(128, 128);
    const auto corner = [](float x, float z) { return TestVertex{{x, -1, -z - 0.2F, -z}, {x, z, 0, 1}}; };
    stage.clear();
    stage.draw(Topology::quads, {corner(-50, 5), corner(50, 5), corner(50, -50), corner(-50, -50)});
    const std::vector<Float4> pixels = stage.colors();
    for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 128; ++x) {
            const double distance = 64 / (64 - (y + 0.5));
            ASSERT_NEAR(pixels[y * 128 + x][1], -distance, distance * 2e-3) << x << ", " << y;
            ASSERT_NEAR(pixels[y * 128 + x][0], distance * ((x + 0.5) / 64 - 1), distance * 2e-3) << x << ", " << y;
            ASSERT_EQ(pixels[y * 128 + x][3], 1);
        }
    }
}

TEST(Interpolation, ShaderSeesTheDepthThatIsStored) {
    TestStage stage(100, 90);
    stage.shade_with([](stages::FragmentInvocation& fragment) { fragment.colors[0] = fragment.window_position(); });
    stage.renderer.set_tests({.depth_write = true});
    stage.draw(Topology::triangles,
               {stage.at(-7.3, -9.1, {}, 0.1), stage.at(290.7, -3, {}, 0.93), stage.at(-5, 250, {}, 0.4)});
    const std::vector<Float4> colors = stage.colors(), depths = stage.depths();
    for (int i = 0; i < 100 * 90; ++i) {
        const int x = i % 100, y = i / 100;
        ASSERT_EQ(std::tuple(colors[i][0], colors[i][1], colors[i][2]), std::tuple(x + 0.5F, y + 0.5F, depths[i][0]));
    }
}

TEST(Assembly, EveryPolygonTopologyCoversItsAreaAndProvokesAsSpecified) {
    // Long enough to be cut into several chunks. Each vertex's colour is its number.
    constexpr int kColumns = 700;
    TestStage stage(1024, 4);
    stage.shade_with(pass_color(stages::Interpolation::flat));
    stage.renderer.set_raster({.back = {.culled = true}});
    const auto provoking_at = [&](Topology topology, const std::vector<std::array<int, 2>>& points) {
        std::vector<TestVertex> vertices;
        vertices.reserve(points.size());
        for (const auto [x, y] : points) vertices.push_back(stage.at(x, y, {float(vertices.size()), 1, 0, 0}));
        stage.clear();
        stage.draw(topology, vertices);
        EXPECT_EQ(stage.total(1), kColumns * 4) << int(topology);
        return int(stage.colors()[600][0]);
    };
    std::vector<std::array<int, 2>> strip, quads, triangles, fan{{0, 4}};
    for (int x = 0; x <= kColumns; ++x) {
        strip.insert(strip.end(), {{x, 4}, {x, 0}});
        fan.push_back({x, 0});
        if (x == kColumns) break;
        quads.insert(quads.end(), {{x, 0}, {x + 1, 0}, {x + 1, 4}, {x, 4}});
        triangles.insert(triangles.end(), {{x, 0}, {x + 1, 0}, {x, 4}, {x + 1, 0}, {x + 1, 4}, {x, 4}});
    }
    fan.push_back({kColumns, 4});
    EXPECT_EQ(provoking_at(Topology::triangles, triangles), 600 * 6 + 2);
    EXPECT_EQ(provoking_at(Topology::quads, quads), 600 * 4 + 3);
    EXPECT_EQ(provoking_at(Topology::quad_strip, strip), 600 * 2 + 3);
    EXPECT_EQ(provoking_at(Topology::triangle_strip, strip), 600 * 2 + 3);
    EXPECT_EQ(provoking_at(Topology::triangle_fan, fan), 688);  // The ray from the hub meets y = 0 at x = 686.3.
    EXPECT_EQ(provoking_at(Topology::polygon, fan), 0);
}

TEST(Assembly, IndicesGiveTheSamePictureAsTheirVertices) {
    std::mt19937 random(1);
    TestStage stage(96, 96);
    std::vector<TestVertex> vertices(60000);
    for (TestVertex& vertex : vertices)
        vertex = stage.at(double(random() % 96), double(random() % 96), {float(random() % 99), 0, 0, 1});
    for (const uint32_t spread : {200, 60000}) {
        std::vector<uint16_t> indices(3000);
        std::vector<TestVertex> expanded;
        expanded.reserve(indices.size());
        for (uint16_t& index : indices) expanded.push_back(vertices[index = uint16_t(random() % 200 * (spread / 200))]);
        stage.draw(Topology::triangle_strip, expanded);
        const std::vector<Float4> expected = stage.colors();
        stage.clear();
        stage.bind(vertices);
        stage.renderer.draw(
            {Topology::triangle_strip, 0, uint32_t(indices.size()), 2, {nullptr, uintptr_t(indices.data())}});
        EXPECT_EQ(stage.colors(), expected);
        stage.clear();
    }
}

TEST(Lines, AreHalfOpenAndOnePixelInEachColumn) {
    TestStage stage(32, 32);
    stage.renderer.set_blend(adding());
    stage.draw(Topology::lines, {stage.at(2.5, 3.5), stage.at(8.5, 5.5)});
    const std::set<std::pair<int, int>> expected{{2, 3}, {3, 3}, {4, 4}, {5, 4}, {6, 4}, {7, 5}};
    EXPECT_EQ(lit_pixels(stage), expected);

    stage.clear();
    stage.draw(Topology::line_loop,
               {stage.at(4.5, 4.5), stage.at(20.5, 4.5), stage.at(20.5, 14.5), stage.at(4.5, 14.5)});
    EXPECT_EQ(lit_pixels(stage).size(), 2U * (16 + 10));
    EXPECT_EQ(stage.total(0), 2 * (16 + 10));
}

TEST(Lines, StipplePhaseRunsOnThroughALongStrip) {
    TestStage stage(2048, 4);
    stage.renderer.set_raster({.line_width = 2, .line_stipple = 0x0c3f, .line_stipple_factor = 3});
    std::vector<TestVertex> strip;
    for (int x = 0; x <= 2000; ++x) strip.push_back(stage.at(x + 0.5, 2));
    stage.draw(Topology::line_strip, strip);
    std::set<std::pair<int, int>> expected;
    for (int x = 0; x < 2000; ++x)
        if (0x0c3f >> x / 3 % 16 & 1) expected.insert({{x, 1}, {x, 2}});
    EXPECT_EQ(lit_pixels(stage), expected);
}

TEST(Points, AliasedOnesAreWholeSquares) {
    TestStage stage(32, 32);
    for (const int size : {1, 2, 5}) {
        stage.clear();
        stage.renderer.set_raster({.point_size = float(size) + 0.3F});
        stage.draw(Topology::points, {stage.at(10.75, 20.25)});
        const auto lit = lit_pixels(stage);
        EXPECT_EQ(int(lit.size()), size * size);
        EXPECT_EQ(*lit.begin(),
                  size % 2 ? std::pair(10 - size / 2, 20 - size / 2) : std::pair(11 - size / 2, 20 - size / 2));
    }
}

TEST(Antialiasing, CoverageSumsToTheArea) {
    TestStage stage(128, 128);
    stage.renderer.set_blend(adding());
    stage.renderer.set_raster(
        {.point_size = 9, .line_width = 2.5F, .smooth_points = true, .smooth_lines = true, .smooth_polygons = true});
    const auto area_of = [&](Topology topology, const std::vector<TestVertex>& vertices) {
        stage.clear();
        stage.draw(topology, vertices);
        return stage.total(3);
    };
    EXPECT_NEAR(area_of(Topology::points, {stage.at(63.3, 64.6)}), std::numbers::pi * 4.5 * 4.5, 0.3);
    EXPECT_NEAR(area_of(Topology::lines, {stage.at(10.25, 20.5), stage.at(70.25, 100.5)}), 100 * 2.5, 0.02);
    EXPECT_NEAR(area_of(Topology::triangles, {stage.at(3.25, 5.5), stage.at(103.25, 25.5), stage.at(43.25, 95.5)}),
                4100, 0.05);
    EXPECT_NEAR(area_of(Topology::triangles, {stage.at(3.125, 5.125), stage.at(3.375, 5.125), stage.at(3.125, 5.375)}),
                1.0 / 32, 1e-5);
}

TEST(PolygonMode, AQuadHasFourEdgesAndFourCorners) {
    TestStage stage(32, 32);
    stage.renderer.set_blend(adding());
    for (const auto& [mode, pixels] : {std::pair(PolygonMode::line, 40), std::pair(PolygonMode::point, 4)}) {
        stage.clear();
        stage.renderer.set_raster({.front = {.mode = mode}});
        stage.draw(Topology::quads,
                   {stage.at(4.5, 4.5), stage.at(14.5, 4.5), stage.at(14.5, 14.5), stage.at(4.5, 14.5)});
        EXPECT_EQ(stage.total(0), pixels);
        EXPECT_EQ(int(lit_pixels(stage).size()), pixels);
    }
}

TEST(PolygonOffset, AddsSlopeAndUnits) {
    TestStage stage(64, 64, 1, formats::kRgba8, formats::kDepth16);
    stage.renderer.set_tests({.depth_write = true});
    const auto depth_with = [&](float factor, float units) {
        stage.renderer.set_raster({.offset_enabled = {true}, .offset_factor = factor, .offset_units = units});
        stage.draw(Topology::triangles,
                   {stage.at(0, 0, {}, 0.25), stage.at(64, 0, {}, 0.75), stage.at(0, 64, {}, 0.25)});
        return stage.depths()[10 * 64 + 10][0];
    };
    const float plain = depth_with(0, 0);
    EXPECT_NEAR(depth_with(3, 0) - plain, 3 * 0.5 / 64, 2e-5);
    EXPECT_LT(depth_with(0, -1), plain);
    EXPECT_NEAR(depth_with(0, 100) - plain, 200.0 / 65536, 2e-5);
}

TEST(WildVertices, DrawOnlyInsideTheScissor) {
    constexpr float kHuge = std::numeric_limits<float>::max(), kInfinity = std::numeric_limits<float>::infinity();
    constexpr std::array kValues{0.0F,  -0.0F,  1.0F,      -1.0F,      0.3F,
                                 -0.7F, 1e-40F, 1e-20F,    1e9F,       -1e20F,
                                 kHuge, -kHuge, kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()};
    std::mt19937 random(5);
    for (int round = 0; round < 40; ++round) {
        TestStage stage(70, 70, 1 << round % 3);
        const Rect scissor{5, 6, 67, 60};
        const auto value = [&] { return kValues[random() % kValues.size()]; };
        const auto mode = PolygonMode(random() % 3);
        const bool smooth = random() % 2;
        stage.renderer.set_raster({scissor,
                                   false,
                                   {false, mode},
                                   {},
                                   {true, true, true},
                                   value(),
                                   value(),
                                   value(),
                                   value(),
                                   false,
                                   smooth,
                                   smooth,
                                   smooth});
        stage.renderer.set_tests({.depth_write = true});
        stage.shade_with([](stages::FragmentInvocation& fragment) { fragment.colors[0][0] = 1.0F; });
        std::vector<TestVertex> vertices(300);
        for (TestVertex& vertex : vertices) vertex.position = {value(), value(), value(), value()};
        stage.draw(Topology(round % 10), vertices);
        for (const auto& [x, y] : lit_pixels(stage)) ASSERT_TRUE(scissor.contains({x, y, x + 1, y + 1})) << round;
        for (const Float4& depth : stage.depths()) ASSERT_TRUE(depth[0] >= 0 && depth[0] <= 1) << round;
    }
}

TEST(Trace, ReportsALineCutAtTheViewport) {
    TestStage stage(100, 100);
    const std::vector<TestVertex> line{stage.at(50, 50, {0, 0, 0, 1}), stage.at(150, 70, {1, 0, 0, 1})};
    stage.bind(line);
    std::vector<TracedVertex> ends;
    stage.renderer.trace({Topology::lines, 0, 2},
                         [&](const TracedPrimitive& p) { ends.assign(p.vertices.begin(), p.vertices.end()); });
    ASSERT_EQ(ends.size(), 2U);
    EXPECT_FLOAT_EQ(ends[1].position[0], 100);
    EXPECT_FLOAT_EQ(ends[1].position[1], 60);
    EXPECT_FLOAT_EQ(ends[1].varyings[0][0], 0.5F);
    EXPECT_EQ(stage.total(0), 0);
}

}  // namespace
}  // namespace rastrum::engine
