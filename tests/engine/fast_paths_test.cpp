// Each test draws one scene in a way that takes a fast path and in a way that cannot, and compares the bytes.
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "base/pages.h"
#include "engine/stage.h"

namespace rastrum::engine {
namespace {

using stages::BlendFactor;

class TriangleMaker {
public:
    explicit TriangleMaker(uint32_t seed) : random_(seed) {}

    float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }

    // In perspective, each about `size` of the target across. An alpha above 1 stands for any.
    std::vector<TestVertex> triangles(int count, float size, float alpha = 2) {
        std::vector<TestVertex> vertices;
        for (int i = 0; i < count; ++i) {
            const float x = between(-1, 1), y = between(-1, 1), z = between(-0.9F, 0.9F);
            for (int corner = 0; corner < 3; ++corner) {
                const float w = between(1, 3);
                vertices.push_back({{(x + between(-size, size)) * w, (y + between(-size, size)) * w,
                                     (z + between(-0.1F, 0.1F)) * w, w},
                                    {between(0, 1), between(0, 1), between(0, 1), alpha > 1 ? between(0, 1) : alpha}});
            }
        }
        return vertices;
    }

private:
    std::mt19937 random_;
};

using TargetContents = std::array<std::vector<Float4>, 2>;

TargetContents contents_of(TestStage& stage) { return {stage.colors(), stage.depths()}; }

TestState depth_tested(Compare compare) { return {.depth_compare = compare, .depth_write = true}; }

BlendState blending_over() { return blending(BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha); }

// A shader that writes its depth is tested late, so nothing is culled or hidden. If its samples are counted too, its
// kernel neither tests nor merges.
TEST(FastPaths, EarlyTestsAndMergingInTheKernelMatchLateOnes) {
    for (const Format& color : {formats::kRgba8, formats::kRgb565, formats::kRgba32f}) {
        for (const Compare compare : {Compare::less, Compare::greater_equal}) {
            const auto draw = [&](bool writes_depth, bool counts) {
                TestStage stage(150, 70, 1, color, compare == Compare::less ? formats::kDepth24 : formats::kDepth32f);
                stage.shade_with([writes_depth](stages::FragmentInvocation& fragment) {
                    pass_color(stages::Interpolation::perspective)(fragment);
                    if (writes_depth) fragment.depth = fragment.window_position()[2];
                });
                if (counts) stage.renderer.set_sample_counter(std::make_shared<SampleCounter>());
                stage.clear({}, compare == Compare::less ? 1 : 0);
                stage.renderer.set_tests(depth_tested(compare));
                TriangleMaker scene(1);
                stage.draw(Topology::triangles, scene.triangles(40, 6));
                stage.renderer.set_blend(blending_over());
                for (const float size : {3.0F, 0.3F, 0.05F})
                    stage.draw(Topology::triangles, scene.triangles(200, size));
                return contents_of(stage);
            };
            const TargetContents general = draw(true, true);
            EXPECT_EQ(draw(false, false), general) << int(color.bytes) << " bytes, comparison " << int(compare);
            EXPECT_EQ(draw(true, false), general) << int(color.bytes) << " bytes, comparison " << int(compare);
        }
    }
}

// Within a scissor of four blocks no triangle has a list of its own, and every one is small.
TEST(FastPaths, LargeTrianglesMatchTheirPieces) {
    for (const int samples : {1, 4}) {
        const auto draw = [&](int piece) {
            TestStage stage(80, 48, samples);
            stage.clear();
            stage.renderer.set_tests(depth_tested(Compare::less));
            stage.renderer.set_blend(blending_over());
            const std::vector<TestVertex> triangles = TriangleMaker(2).triangles(30, 1);
            std::vector<TestVertex> flat = TriangleMaker(7).triangles(10, 2, 0.3F);
            for (size_t i = 0; i < flat.size(); ++i) {
                flat[i].position[3] = 3;
                flat[i].color[i / 3 % 3] = 0.5F;
            }
            for (int y = 0; y < stage.height; y += piece) {
                for (int x = 0; x < stage.width; x += piece) {
                    stage.renderer.set_raster({.scissor = Rect::from_size(x, y, piece, piece), .line_width = 9});
                    stage.draw(Topology::triangles, triangles);
                    stage.draw(Topology::lines, triangles);
                    stage.draw(Topology::triangles, flat);
                }
            }
            return contents_of(stage);
        };
        EXPECT_EQ(draw(80), draw(8)) << samples << " samples";
    }
}

// A short list is shaded as quads.
TEST(FastPaths, SinglePixelsMatchQuads) {
    const auto draw = [](ptrdiff_t vertices_at_once) {
        TestStage stage(64, 64, 4);
        stage.shade_with([](stages::FragmentInvocation& fragment) {
            pass_color(stages::Interpolation::perspective)(fragment);
            for (int i = 0; i < 200; ++i)
                fragment.colors[0][i % 3] = sqrt(abs(fragment.colors[0][i % 3] * 0.5F + fragment.colors[0][3]));
            fragment.colors[0][0] =
                fragment.colors[0][0] + fragment.window_position()[2] + to_float(fragment.primitive_id() % 10U);
            // The lanes that GLSL's derivatives take.
            const auto varying = ir::as<ir::U32>(fragment.varying(0, 1, stages::Interpolation::perspective));
            for (const std::array<int, 4>& from : {std::array{1, 1, 3, 3}, {0, 0, 2, 2}, {2, 3, 2, 3}, {0, 1, 0, 1}})
                fragment.colors[0][1] = fragment.colors[0][1] * 0.7F + ir::as<ir::F32>(swizzle_quad(varying, from));
        });
        stage.clear();
        stage.renderer.set_blend(blending_over());
        const std::vector<TestVertex> all = TriangleMaker(9).triangles(3000, 0.02F);
        for (auto next = all.begin(); next != all.end(); next += vertices_at_once)
            stage.draw(Topology::triangles, {next, next + vertices_at_once});
        return stage.colors();
    };
    EXPECT_EQ(draw(9000), draw(30));
}

// An array that ends with its page is copied, as kernels load a little past the end.
TEST(FastPaths, LargeClientArraysMatchSmallOnesAndAreFreeOnReturn) {
    const std::vector<TestVertex> visible = TriangleMaker(4).triangles(50, 0.5F);
    TestStage small(40, 40);
    small.draw(Topology::triangles, visible);

    constexpr size_t kBytes = size_t{6} << 20, kCount = kBytes / sizeof(TestVertex) - 129;
    for (const size_t spare_bytes : {0, 32, 2048}) {
        std::byte* const pages = take_guarded_pages(kBytes);
        const std::span vertices(reinterpret_cast<TestVertex*>(pages + kBytes - spare_bytes) - kCount, kCount);
        std::ranges::copy(visible, vertices.end() - std::ssize(visible));
        std::vector<uint32_t> indices(kBytes / sizeof(uint32_t));
        std::iota(indices.end() - std::ssize(visible), indices.end(), kCount - visible.size());
        TestStage large(40, 40);
        large.bind(vertices);
        large.renderer.draw(
            {Topology::triangles, 0, uint32_t(indices.size()), 4, {nullptr, uintptr_t(indices.data())}});
        give_guarded_pages_back(pages, kBytes);
        std::ranges::fill(indices, 0);
        EXPECT_EQ(large.colors(), small.colors()) << spare_bytes;
    }
}

TEST(FastPaths, TilesOfAHugeTargetAreStreamedIntact) {
    for (const Format& color : {formats::kRgba8, formats::kRgba16}) {
        const auto draw = [&](int height) {
            TestStage stage(128, 64, 1, color);
            stage.framebuffer = {{Surface{std::make_shared<Image>(color, kMaxImageSize, height)}}};
            stage.renderer.set_framebuffer(stage.framebuffer);
            stage.draw(Topology::triangles, TriangleMaker(8).triangles(20, 2));
            return stage.colors();
        };
        EXPECT_EQ(draw(64), draw(512)) << int(color.bytes) << " bytes";
    }
}

// A draw of a few triangles is not checked for opacity.
TEST(FastPaths, OpaqueTrianglesMatchBlendedOnes) {
    for (const int samples : {1, 8}) {
        for (const float alpha : {1.0F, 0.5F, 0.0F, 2.0F}) {
            const auto draw = [&](ptrdiff_t vertices_at_once) {
                TestStage stage(70, 70, samples, formats::kRgba8);
                stage.shade_with([](stages::FragmentInvocation& fragment) {
                    pass_color(stages::Interpolation::perspective)(fragment);
                    fragment.discard_if(fragment.colors[0][3] <= 0.1F);
                });
                stage.clear({0.2F, 0.4F, 0.6F, 0.8F});
                stage.renderer.set_tests(depth_tested(Compare::less));
                stage.renderer.set_blend(blending_over());
                const std::vector<TestVertex> all = TriangleMaker(3).triangles(300, 0.3F, alpha);
                for (auto next = all.begin(); next != all.end(); next += vertices_at_once)
                    stage.draw(Topology::triangles, {next, next + vertices_at_once});
                return contents_of(stage);
            };
            EXPECT_EQ(draw(900), draw(30)) << samples << " samples, alpha " << alpha;
        }
    }
}

TEST(FastPaths, ADiscardThatDependsOnThePixelIsNotTakenForOpaque) {
    TestStage stage(64, 64);
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        fragment.colors[0] = {1.0F, 1.0F, 1.0F, 1.0F};
        fragment.discard_if(fragment.window_position()[0] > fragment.window_position()[1]);
    });
    stage.clear();
    stage.renderer.set_tests(depth_tested(Compare::less));
    stage.draw(Topology::triangles, TriangleMaker(4).triangles(200, 4, 1));
    EXPECT_EQ(stage.total(0), 64 * 65 / 2);
}

// A few instances are not packed.
TEST(FastPaths, PackedInstancesMatchSeparateOnes) {
    constexpr uint32_t kInstances = 400;
    const std::vector<TestVertex> shape = TriangleMaker(5).triangles(3, 1),
                                  places = TriangleMaker(6).triangles(kInstances, 0);
    for (const Topology topology : {Topology::points, Topology::line_loop, Topology::triangles,
                                    Topology::triangle_strip, Topology::quads, Topology::polygon}) {
        const auto draw = [&](uint32_t at_once) {
            TestStage stage(100, 100);
            const auto place = [](stages::VertexInvocation& vertex) {
                for (int i = 0; i < 4; ++i) vertex.position[i] = vertex.attribute(0)[i] * 0.1F + vertex.attribute(2)[i];
                vertex.varyings[0] = vertex.attribute(2);
            };
            const auto shade = [](stages::FragmentInvocation& fragment) {
                pass_color(stages::Interpolation::perspective)(fragment);
                fragment.colors[0][2] = to_float(fragment.primitive_id());
            };
            stage.renderer.set_programs(make_vertex_program(place), make_fragment_program(shade));
            stage.bind(shape);
            stage.renderer.set_vertex_input(
                2, {formats::kRgba32f, {nullptr, uintptr_t(places.data())}, 3 * sizeof(TestVertex), {}, 2});
            stage.clear();
            for (uint32_t first = 0; first < kInstances; first += at_once)
                stage.renderer.draw(
                    {.topology = topology, .count = 9, .instances = at_once, .base_instance = first / 2});
            return stage.colors();
        };
        EXPECT_EQ(draw(kInstances), draw(4)) << "topology " << int(topology);
    }
}

TEST(FastPaths, ADrawThatIsGivenUpLeavesTheOldPixelsOfATileThatItCovers) {
    TestStage stage(128, 64);
    stage.fill({0, 0, 64, 64}, {1, 0, 0, 0});
    stage.fill({64, 0, 128, 64}, {0, 1, 0, 0});
    stage.renderer.flush();
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        const ir::Var<ir::F32> count(0.0F);
        const ir::Vec4 pixel = fragment.window_position();
        ir::loop([&](ir::Label done) {
            count.set(count.get() + 1.0F);
            ir::leave_if(pixel[0] + pixel[1] > 1.5F, done);
        });
        fragment.colors[0] = {0.0F, 0.0F, count.get(), 0.0F};
    });
    stage.fill(stage.bounds(), {});
    const std::vector<Float4> colors = stage.colors();
    for (size_t i = 0; i < colors.size(); ++i)
        ASSERT_TRUE(colors[i][2] != 0 || colors[i] == (i % 128 < 64 ? Float4{1, 0, 0, 0} : Float4{0, 1, 0, 0})) << i;
}

TEST(FastPaths, CaptureOnManyThreadsKeepsTheOrderAndStopsWhereTheRoomEnds) {
    constexpr uint32_t kPoints = 5000, kInstances = 3, kRoom = 12345;
    TestStage stage(1, 1);
    const auto number = [](stages::VertexInvocation& vertex) {
        vertex.varyings[0][0] = ir::as<ir::F32>(vertex.instance_id() * kPoints + vertex.vertex_id());
    };
    stage.renderer.set_programs(make_vertex_program(number), make_fragment_program([](auto&) {}));
    std::vector<uint32_t> captured(kRoom), expected(kRoom);
    std::iota(expected.begin(), expected.end(), 0);
    const std::array words{CapturedWord{0, 0}};
    const CaptureCounts counts =
        stage.renderer.capture({.topology = Topology::points, .count = kPoints, .instances = kInstances},
                               std::array{CaptureTarget{words, std::as_writable_bytes(std::span(captured))}});
    EXPECT_EQ(counts.generated, kPoints * kInstances);
    EXPECT_EQ(counts.written, kRoom);
    EXPECT_EQ(captured, expected);
}

}  // namespace
}  // namespace rastrum::engine
