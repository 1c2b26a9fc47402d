// Passes that overflow, and resources that change while a pass holds them.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/stage.h"

namespace rastrum::engine {
namespace {

std::shared_ptr<Memory> buffer_of(const std::vector<TestVertex>& vertices, size_t bytes) {
    auto buffer = std::make_shared<Memory>(bytes);
    std::memcpy(buffer->data(), vertices.data(), std::min(bytes, vertices.size() * sizeof(TestVertex)));
    return buffer;
}

void bind_buffer(TestStage& stage, const std::shared_ptr<Memory>& buffer) {
    for (int i = 0; i < 2; ++i)
        stage.renderer.set_vertex_input(i, {formats::kRgba32f, {buffer, i * sizeof(Float4)}, sizeof(TestVertex)});
}

// Each triangle covers one pixel and halves what was there, so one that is lost, repeated or out of order shows.
TEST(Pass, KeepsEveryTriangleInOrderWhenItOverflows) {
    constexpr int kSide = 128, kLayers = 12;
    for (const size_t per_draw : {size_t{5}, size_t{kSide} * kSide * kLayers}) {
        TestStage stage(kSide, kSide);
        stage.renderer.set_blend(blending(stages::BlendFactor::one, stages::BlendFactor::source_alpha));
        std::vector<TestVertex> vertices;
        float expected = 0;
        for (int layer = 0; layer < kLayers; ++layer) {
            const Float4 color{float(layer + 1), 0, 0, 0.5F};
            expected = color[0] + expected / 2;
            for (int y = 0; y < kSide; ++y)
                for (int x = 0; x < kSide; ++x)
                    vertices.insert(vertices.end(), {stage.at(x, y, color), stage.at(x + 1, y, color),
                                                     stage.at(x + 0.5, y + 1, color)});
        }
        stage.bind(vertices);
        for (size_t first = 0; first < vertices.size(); first += 3 * per_draw)
            stage.renderer.draw(
                {Topology::triangles, uint32_t(first), uint32_t(std::min(3 * per_draw, vertices.size() - first))});
        for (const Float4& pixel : stage.colors()) ASSERT_EQ(pixel[0], expected);
    }
}

// One chunk of these lines makes more triangles than a scene holds.
TEST(Pass, RendersInTheMiddleOfAChunk) {
    constexpr int kLength = 1024, kLines = 512;
    TestStage stage(kLength, kLines, 1, formats::kRgba8);
    stage.renderer.set_raster({.line_stipple = 0x5555});
    std::vector<TestVertex> lines;
    for (int y = 0; y < kLines; ++y) lines.insert(lines.end(), {stage.at(0, y + 0.5), stage.at(kLength, y + 0.5)});
    stage.draw(Topology::lines, lines);
    EXPECT_EQ(stage.total(0), kLength * kLines / 2.0);
}

TEST(Pass, DrawsWhatABufferHeldAtTheCall) {
    for (const size_t bytes : {size_t{4096}, size_t{4} << 20}) {
        TestStage stage(16, 16);
        std::shared_ptr<Memory> buffer = buffer_of({stage.at(2.5, 2.5)}, bytes);
        bind_buffer(stage, buffer);
        stage.renderer.draw({Topology::points, 0, 1});

        const Memory* before = buffer.get();
        stage.renderer.prepare_write(buffer, sizeof(TestVertex), 100);
        EXPECT_EQ(buffer.get(), before) << "no draw reads those bytes";
        stage.renderer.prepare_write(buffer, 0, sizeof(TestVertex));
        const TestVertex moved = stage.at(9.5, 2.5);
        std::memcpy(buffer->data(), &moved, sizeof moved);
        bind_buffer(stage, buffer);
        stage.renderer.draw({Topology::points, 0, 1});
        const std::vector<Float4> pixels = stage.colors();
        EXPECT_EQ(std::pair(pixels[2 * 16 + 2][0], pixels[2 * 16 + 9][0]), std::pair(1.0F, 1.0F));
    }
}

TEST(Pass, VerticesPastTheEndOfABufferRepeatTheLast) {
    TestStage stage(16, 16);
    stage.renderer.set_blend(adding());
    bind_buffer(stage, buffer_of({stage.at(1.5, 0.5), stage.at(3.5, 0.5)}, 2 * sizeof(TestVertex)));
    const std::vector<uint32_t> indices{0, 2, 1000000, 0xffffffff};
    stage.renderer.draw({Topology::points, 0, 4, 4, {nullptr, uintptr_t(indices.data())}});
    const std::vector<Float4> pixels = stage.colors();
    EXPECT_EQ(std::pair(pixels[1][0], pixels[3][0]), std::pair(1.0F, 3.0F));
}

TEST(Pass, ASamplerSeesLazyClearsAndEarlierDraws) {
    TestStage stage(200, 100, 1, formats::kRgba8);
    const Framebuffer first = stage.framebuffer;
    stage.clear({0, 1, 0, 1});
    stage.fill({10, 10, 20, 20}, {1, 0, 0, 1});

    stage.framebuffer.colors[0] = {std::make_shared<Image>(formats::kRgba8, 200, 100)};
    stage.renderer.set_framebuffer(stage.framebuffer);
    stage.renderer.set_texture(
        0,
        std::make_shared<Texture>(stages::TextureShape::rectangle, std::vector{first.colors[0].image},
                                  SamplerState{{.wrap = {stages::Wrap::clamp_to_edge, stages::Wrap::clamp_to_edge}}}));
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        const ir::Vec4 position = fragment.window_position();
        fragment.colors[0] = fragment.sample(0, {{position[0], position[1]}});
    });
    stage.fill(stage.bounds(), {});
    // Overwriting the texture must not reach back to the draw that is still pending.
    std::memset(stage.renderer.write(first.colors[0], {10, 10, 11, 11}).at(10, 10), 0, 4);
    EXPECT_EQ(stage.total(0), 100);
    EXPECT_EQ(stage.total(1), 200 * 100 - 100);
}

// Loads are made whether or not a branch skips them, so what is unbound must still be safe to read.
TEST(Pass, ASkippedBranchMayNameWhatIsUnbound) {
    TestStage stage(16, 16);
    stage.renderer.set_uniforms(Stage::fragment, std::array<std::byte, 4>{});
    stage.renderer.set_uniform_block(0, nullptr, 0, 4096);
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        const ir::Var<ir::F32> red(1.0F);
        if_then(ir::load_word(fragment.uniforms()) != 0U, [&] {
            red.set(fragment.sample(0, {{0.5F, 0.5F}})[0] + ir::load<ir::F32>(fragment.uniform_block(0) + 4092));
        });
        fragment.colors[0][0] = red.get();
    });
    stage.fill(stage.bounds(), {});
    EXPECT_EQ(stage.total(0), 16 * 16);
}

// The area cuts through blocks, whose pixels then come from two surfaces. Either may have been drawn to or only
// cleared.
TEST(Images, CopiedSamplesOfDepthAreAllTested) {
    constexpr Rect kArea{1, 2, 7, 5};
    for (const bool draws_source : {false, true}) {
        TestStage source(8, 8, 4), target(8, 8, 4);
        TestStage& drawn = draws_source ? source : target;
        source.clear();
        target.clear();
        drawn.renderer.set_tests({.depth_write = true});
        drawn.fill(drawn.bounds(), {}, 0.25);
        drawn.renderer.flush();
        target.renderer.copy_samples(source.framebuffer.depth, kArea, target.framebuffer.depth, kArea.x0, kArea.y0);

        target.renderer.set_tests({.depth_compare = Compare::less});
        target.fill(target.bounds(), {1, 1, 1, 1}, 0.5);
        const int copied = kArea.width() * kArea.height();
        EXPECT_EQ(target.total(0), draws_source ? 8 * 8 - copied : copied);
    }
}

TEST(Images, OddSizesOfEveryPixelWidthSurviveLoadAndStore) {
    const Format one_byte = array_format(ChannelType::unorm, 8, 1);
    for (const Format& format : {one_byte, formats::kRgb565, formats::kRgba8, formats::kRgba16, formats::kRgba32f}) {
        TestStage stage(77, 67, 1, format);
        stage.fill({3, 1, 76, 66}, {1, 1, 1, 1});
        stage.renderer.flush();
        stage.fill({60, 60, 70, 67}, {0, 0, 0, 0});
        EXPECT_EQ(stage.total(0), 73 * 65 - 10 * 6) << int{format.bytes};
    }
}

}  // namespace
}  // namespace rastrum::engine
