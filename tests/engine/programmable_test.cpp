// What programmable stages add to a draw: instances, restarts, geometry shaders, layers and capture.
#include <gtest/gtest.h>

#include "engine/stage.h"

namespace rastrum::engine {
namespace {

using ir::as;
using ir::F32;

// Varying 0 is the vertex's id, its instance, and attribute 0.
void label_vertex(stages::VertexInvocation& vertex) {
    vertex.varyings[0] = {to_float(vertex.vertex_id()), to_float(vertex.instance_id()), vertex.attribute(0)[0]};
}

// Emits each vertex of its input as a point.
stages::GeometryShader list_inputs(int vertices) {
    const auto emit = [vertices](stages::GeometryInvocation& primitive) {
        for (int i = 0; i < vertices; ++i) {
            primitive.varyings[0] = {primitive.input(i, 0, 0), to_float(primitive.input_primitive_id())};
            primitive.emit_vertex();
        }
    };
    return {emit, vertices, 1, vertices};
}

class Captured : public testing::Test {
protected:
    void use(const std::optional<stages::GeometryShader>& geometry) {
        renderer_.set_programs(make_vertex_program(label_vertex), make_fragment_program([](auto&) {}),
                               geometry ? make_geometry_program(*geometry) : nullptr);
    }

    std::vector<float> capture(const DrawCall& call, uint8_t component = 0, size_t room = 4096) {
        std::vector<float> values(room, -1);
        const CapturedWord word{0, component};
        counts_ =
            renderer_.capture(call, std::array{CaptureTarget{{&word, 1}, std::as_writable_bytes(std::span(values))}});
        std::erase(values, -1.0F);
        return values;
    }

    using List = std::vector<float>;
    Renderer renderer_;
    CaptureCounts counts_;
};

TEST_F(Captured, StripsKeepTheirWindingAndProvokingVertex) {
    use({});
    EXPECT_EQ(capture({Topology::triangle_strip, 10, 4}), (List{10, 11, 12, 12, 11, 13}));
    EXPECT_EQ(capture({.topology = Topology::triangle_strip, .count = 4, .first_vertex_provokes = true}),
              (List{0, 1, 2, 1, 3, 2}));
    EXPECT_EQ(capture({Topology::line_loop, 0, 3}), (List{0, 1, 1, 2, 2, 0}));
    EXPECT_EQ(capture({Topology::triangles_adjacency, 0, 6}), (List{0, 2, 4}));
}

TEST_F(Captured, OnlyWholePrimitivesAreWritten) {
    use({});
    EXPECT_EQ(capture({Topology::triangles, 0, 9}, 0, 8), (List{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(std::pair(counts_.generated, counts_.written), std::pair(uint64_t{3}, uint64_t{2}));
}

TEST_F(Captured, RestartsSplitEachInstanceBeforeTheBaseVertexIsAdded) {
    const std::vector<uint8_t> indices{0, 1, 2, 9, 9, 4, 5};
    const DrawCall call{Topology::line_strip, 0, 7, 1, {nullptr, uintptr_t(indices.data())}, 7, 9, 2};
    use({});
    EXPECT_EQ(capture(call), (List{7, 8, 8, 9, 11, 12, 7, 8, 8, 9, 11, 12}));
    EXPECT_EQ(capture(call, 1), (List{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}));
    use(list_inputs(2));
    EXPECT_EQ(capture(call, 1), (List{0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2}));
}

TEST_F(Captured, ADivisorStepsFromTheBaseInstance) {
    const List values{10, 20, 30, 40};
    renderer_.set_vertex_input(
        0, {array_format(ChannelType::floating, 32, 1), {nullptr, uintptr_t(values.data())}, 4, {}, 2});
    use({});
    EXPECT_EQ(capture({.topology = Topology::points, .count = 1, .instances = 5, .base_instance = 1}, 2),
              (List{20, 20, 30, 30, 40}));
}

// GL 4.6 core, table 10.1.
TEST_F(Captured, AGeometryShaderSeesAdjacentVerticesInTheSpecifiedOrder) {
    use(list_inputs(6));
    EXPECT_EQ(capture({Topology::triangle_strip_adjacency, 1, 10}),
              (List{1, 2, 3, 7, 5, 4, 5, 1, 3, 6, 7, 9, 5, 3, 7, 10, 9, 8}));
    use(list_inputs(4));
    EXPECT_EQ(capture({Topology::line_strip_adjacency, 0, 5}), (List{0, 1, 2, 3, 1, 2, 3, 4}));
}

TEST_F(Captured, EachPrimitiveEmitsItsOwnNumberOfVerticesUpToTheLimit) {
    const auto emit = [](stages::GeometryInvocation& primitive) {
        const ir::Var<ir::U32> emitted(0U);
        ir::loop([&](ir::Label done) {
            ir::leave_if(emitted.get() == primitive.input_primitive_id() % 7U, done);
            primitive.varyings[0][0] = to_float(primitive.input_primitive_id());
            primitive.emit_vertex();
            emitted.set(emitted.get() + 1U);
        });
    };
    use(stages::GeometryShader{emit, 1, 1, 4});
    List expected;
    for (int i = 0; i < 700; ++i) expected.insert(expected.end(), std::min(i % 7, 4), float(i));
    EXPECT_EQ(capture({Topology::points, 0, 700}), expected);
}

TEST(Layers, AreAllClearedAndChosenByTheGeometryShader) {
    TestStage stage(70, 70);
    const auto image = std::make_shared<Image>(formats::kRgba32f, 70, 70, 3);
    stage.renderer.set_framebuffer({.colors = {Surface{image}}, .layers = 3});
    const auto cover_layer = [](stages::GeometryInvocation& primitive) {
        for (int corner = 0; corner < 4; ++corner) {
            primitive.position = {corner % 2 ? 1.0F : -1.0F, corner / 2 ? 1.0F : -1.0F, 0.0F, 1.0F};
            primitive.layer = primitive.input_primitive_id() * 2U;
            primitive.primitive_id = primitive.input_primitive_id() + 5U;
            primitive.emit_vertex();
        }
    };
    const auto show_id = [](stages::FragmentInvocation& fragment) {
        fragment.colors[0][0] = to_float(fragment.primitive_id());
    };
    stage.renderer.set_programs(make_vertex_program([](auto&) {}), make_fragment_program(show_id),
                                make_geometry_program({cover_layer, 1, 3, 4}));
    stage.renderer.set_raster({.back = {.culled = true}});
    stage.renderer.clear({Rect{0, 0, 70, 69}, {9}, {0xf}});
    stage.renderer.draw({Topology::points, 0, 2});
    for (const auto& [layer, value] : {std::pair(0, 5), std::pair(1, 9), std::pair(2, 6)}) {
        stage.framebuffer.colors[0] = {image, layer};
        EXPECT_EQ(stage.total(0), value * 70 * (layer == 1 ? 69 : 70));
    }
}

TEST(Interpolation, LinearIgnoresPerspectiveAndCentroidStaysInside) {
    TestStage stage(64, 64, 4);
    std::vector<TestVertex> triangle{stage.at(0, 0, {0}), stage.at(64, 0, {1}), stage.at(0, 37, {0})};
    for (float& coordinate : triangle[1].position) coordinate *= 5;
    stage.shade_with(pass_color(stages::Interpolation::linear));
    stage.draw(Topology::triangles, triangle);
    EXPECT_NEAR(stage.colors()[64 + 20][0], 20.5 / 64, 1e-6);

    // The weight of the corner at the origin is negative beyond the sloping edge.
    const auto outside_count = [&](stages::Interpolation interpolation) {
        stage.clear();
        stage.shade_with([interpolation](stages::FragmentInvocation& fragment) {
            fragment.colors[0][0] = select(fragment.varying(0, 0, interpolation) < -1e-6F, F32(1.0F), F32(0.0F));
        });
        stage.draw(Topology::triangles, {stage.at(0, 0, {1}), stage.at(64, 0, {0}), stage.at(0, 37, {0})});
        return stage.total(0);
    };
    EXPECT_GT(outside_count(stages::Interpolation::perspective), 0);
    EXPECT_EQ(outside_count(stages::Interpolation::centroid_perspective), 0);
}

TEST(EndlessLoop, GivesUpItsOwnDrawOnly) {
    TestStage stage(256, 256);
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        ir::loop([&](ir::Label done) { ir::leave_if(fragment.window_position()[0] < 0.0F, done); });
        fragment.colors[0][0] = 1.0F;
    });
    std::vector<TestVertex> one_in_each_tile;
    for (int y = 32; y < 256; y += 64)
        for (int x = 32; x < 256; x += 64) one_in_each_tile.push_back(stage.at(x, y));
    stage.draw(Topology::points, one_in_each_tile);
    stage.shade_with(pass_color(stages::Interpolation::flat));
    stage.fill({0, 0, 10, 10}, {0, 1, 0, 0});
    EXPECT_EQ(stage.total(1), 100);
    EXPECT_LT(stage.total(0), 16);
}

TEST(DepthClamp, KeepsWhatThePlanesWouldCut) {
    TestStage stage(16, 16);
    stage.renderer.set_viewport({{8, 8, 0.25F}, {8, 8, 0.5F}, false, true});
    stage.renderer.set_tests({.depth_write = true});
    stage.draw(Topology::quads,
               {stage.at(0, 0, {1}, -3), stage.at(16, 0, {1}, 4), stage.at(16, 16, {1}, 4), stage.at(0, 16, {1}, -3)});
    EXPECT_EQ(stage.total(0), 256);
    EXPECT_EQ(std::pair(stage.depths()[0][0], stage.depths()[15][0]), std::pair(0.25F, 0.75F));
}

TEST(UniformBlocks, ReadZerosPastTheEndOfTheirBuffer) {
    TestStage stage(4, 4);
    const auto buffer = std::make_shared<Memory>(2 * sizeof(float));
    std::memcpy(buffer->data(), std::array{3.0F, 7.0F}.data(), buffer->size());
    stage.renderer.set_uniform_block(40, buffer, sizeof(float), 1024);
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        fragment.colors[0] = {ir::load<F32>(fragment.uniform_block(40)),
                              ir::load<F32>(fragment.uniform_block(40) + 1020)};
    });
    stage.fill(stage.bounds(), {});
    EXPECT_EQ(stage.colors()[0], (Float4{7, 0, 0, 0}));
}

TEST(Blending, TheSecondColourIsAFactor) {
    for (const Format& format : {formats::kRgba8, formats::kRgba32f}) {
        TestStage stage(4, 4, 1, format);
        stage.shade_with([](stages::FragmentInvocation& fragment) {
            fragment.colors[0] = {1.0F, 1.0F, 1.0F, 1.0F};
            fragment.second_color = {0.0F, 1.0F, 0.0F, 1.0F};
        });
        stage.renderer.set_blend(blending(stages::BlendFactor::second_color, stages::BlendFactor::zero));
        stage.fill(stage.bounds(), {});
        EXPECT_EQ(stage.colors()[0], (Float4{0, 1, 0, 1}));
    }
}

TEST(TexelFetch, ReadsEachSampleOfSplitAndWholePixels) {
    TestStage stage(100, 70, 4);
    stage.clear({1});
    stage.renderer.set_raster({.sample_mask = 0b0100});
    stage.fill({66, 65, 67, 66}, {5});
    stage.renderer.flush();
    TestStage reader(100, 70);
    reader.renderer.set_texture(
        17, std::make_shared<Texture>(stages::TextureShape::multisample, std::vector{stage.framebuffer.colors[0].image},
                                      SamplerState{}));
    reader.shade_with([](stages::FragmentInvocation& fragment) {
        const ir::Vec4 position = fragment.window_position();
        const ir::Vec3 texel{as<F32>(truncate_to_int(position[0])), as<F32>(truncate_to_int(position[1]))};
        for (int sample = 0; sample < 4; ++sample)
            fragment.colors[0][sample] =
                fragment.sample(17, {texel, {}, stages::SampleRequest::Lod::fetch, as<F32>(ir::I32(sample))})[0];
    });
    reader.fill(reader.bounds(), {});
    EXPECT_EQ(reader.colors()[65 * 100 + 66], (Float4{1, 1, 5, 1}));
    EXPECT_EQ(reader.total(2), 100 * 70 + 4);
}

}  // namespace
}  // namespace rastrum::engine
