// Random scenes against a plain renderer that takes one triangle and one sample at a time, in order. The engine defers,
// reorders, hides and compresses; none of that may show.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "engine/samples.h"
#include "engine/stage.h"

namespace rastrum::engine {
namespace {

// With a power of two, window coordinates survive the trip through clip space exactly.
constexpr int kSceneSide = 128;

struct FlatTriangle {
    std::array<std::array<int, 2>, 3> corners;  // In sixteenths of a pixel.
    float depth;
    Float4 color;
};

struct Step {
    RasterState raster;
    TestState tests;
    bool adds = false;
    uint8_t write_mask = 0xf;
    std::optional<Clear> clear;
    std::vector<FlatTriangle> triangles;
};

bool holds(Compare compare, double a, double b) { return int(compare) >> (a < b ? 0 : a == b ? 1 : 2) & 1; }

class PlainRenderer {
public:
    struct Sample {
        Float4 color{};
        float depth = 1;
        uint8_t stencil = 0;
    };

    explicit PlainRenderer(int samples) : samples_(samples), buffer_(size_t(kSceneSide) * kSceneSide * samples) {}

    void run(const Step& step) {
        const Rect area =
            intersect({0, 0, kSceneSide, kSceneSide}, step.raster.scissor.value_or(Rect{0, 0, kSceneSide, kSceneSide}));
        if (step.clear) for_each_sample(area, [&](Sample& sample, int, int, int) { clear(*step.clear, sample); });
        for (const FlatTriangle& triangle : step.triangles) draw(step, triangle, area);
    }

    const Sample& at(int pixel, int sample) const { return buffer_[pixel * samples_ + sample]; }

    uint64_t passed = 0;

private:
    template <class Visit>
    void for_each_sample(const Rect& area, Visit visit) {
        for (int y = area.y0; y < area.y1; ++y)
            for (int x = area.x0; x < area.x1; ++x)
                for (int s = 0; s < samples_; ++s) visit(buffer_[(y * kSceneSide + x) * samples_ + s], x, y, s);
    }

    static void clear(const Clear& clear, Sample& sample) {
        for (int c = 0; c < 4; ++c)
            if (clear.color_masks[0] >> c & 1) sample.color[c] = clear.color[c];
        sample.depth = clear.depth.value_or(sample.depth);
        sample.stencil = (sample.stencil & ~clear.stencil_mask) | (clear.stencil & clear.stencil_mask);
    }

    void draw(const Step& step, const FlatTriangle& triangle, const Rect& area) {
        const auto &a = triangle.corners[0], &b = triangle.corners[1], &c = triangle.corners[2];
        const int area2 = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        if (area2 == 0 || (area2 < 0 && step.raster.back.culled)) return;
        const auto [left, right] = std::minmax({a[0], b[0], c[0]});
        const auto [low, high] = std::minmax({a[1], b[1], c[1]});
        const bool multisampled = step.raster.multisample && samples_ > 1;
        for_each_sample(intersect(area, {left / 16 - 1, low / 16 - 1, right / 16 + 1, high / 16 + 1}),
                        [&](Sample& sample, int x, int y, int s) {
                            if (multisampled && !(step.raster.sample_mask >> s & 1)) return;
                            const SamplePosition offset =
                                multisampled ? sample_position(samples_, s) : sample_position(1, 0);
                            // Nudged right and, far less, up: so left and bottom edges own their samples.
                            const double px = 16 * x + offset.x / 16.0 + 1e-5, py = 16 * y + offset.y / 16.0 + 1e-10;
                            const auto inside = [&](const auto& p, const auto& q) {
                                return ((q[0] - p[0]) * (py - p[1]) - (q[1] - p[1]) * (px - p[0])) * area2 > 0;
                            };
                            if (inside(a, b) && inside(b, c) && inside(c, a))
                                shade(step, triangle, area2 < 0 ? step.tests.back : step.tests.front, sample);
                        });
    }

    void shade(const Step& step, const FlatTriangle& triangle, const StencilFace& face, Sample& sample) {
        if (!holds(step.tests.alpha_compare, triangle.color[3], step.tests.alpha_reference)) return;
        if (!holds(face.compare, face.reference & face.read_mask, sample.stencil & face.read_mask))
            return update(face, face.on_fail, sample.stencil);
        if (!holds(step.tests.depth_compare, triangle.depth, sample.depth))
            return update(face, face.on_depth_fail, sample.stencil);
        update(face, face.on_pass, sample.stencil);
        ++passed;
        if (step.tests.depth_write) sample.depth = triangle.depth;
        for (int c = 0; c < 4; ++c)
            if (step.write_mask >> c & 1) sample.color[c] = triangle.color[c] + (step.adds ? sample.color[c] : 0);
    }

    static void update(const StencilFace& face, StencilOp op, uint8_t& value) {
        const std::array<int, 8> results{
            value, 0, face.reference, std::min(value + 1, 255), std::max(value - 1, 0), ~value, value + 1, value - 1};
        value = (value & ~face.write_mask) | (results[size_t(op)] & face.write_mask);
    }

    int samples_;
    std::vector<Sample> buffer_;
};

class SceneMaker {
public:
    explicit SceneMaker(unsigned seed) : random_(seed) {}

    Step step() {
        Step step;
        if (one_in(4)) step.raster.scissor = Rect::from_size(below(100) - 10, below(100) - 10, below(140), below(140));
        if (one_in(8)) {
            step.clear =
                Clear{step.raster.scissor, color(),   {mask(0xf)}, one_in(2) ? std::optional(depth()) : std::nullopt,
                      uint8_t(below(4)),   mask(0xff)};
            return step;
        }
        step.raster.back.culled = one_in(4);
        step.raster.multisample = !one_in(4);
        if (one_in(8)) step.raster.sample_mask = random_();
        step.tests = {one_in(4) ? compare() : Compare::always,     2,         {}, {},
                      one_in(2) ? Compare::less_equal : compare(), !one_in(3)};
        if (one_in(3)) step.tests.front = stencil(), step.tests.back = stencil();
        step.adds = one_in(3);
        step.write_mask = mask(0xf);
        const int size = 16 << below(8);
        for (int count = 1 + below(size > 256 ? 12 : 200); count > 0; --count) step.triangles.push_back(triangle(size));
        return step;
    }

private:
    int below(int limit) { return int(random_() % limit); }
    bool one_in(int n) { return below(n) == 0; }
    uint8_t mask(int all) { return uint8_t(one_in(4) ? below(all) : all); }
    Compare compare() { return Compare(1 + below(7)); }
    float depth() { return float(below(9)) / 8; }
    Float4 color() { return {float(below(50)), float(below(50)), float(below(50)), float(below(5))}; }
    StencilFace stencil() {
        const auto op = [&] { return one_in(2) ? StencilOp::keep : StencilOp(below(8)); };
        return {compare(), uint8_t(below(4)), mask(0xff), mask(0xff), op(), op(), op()};
    }
    FlatTriangle triangle(int size) {
        const int x = below(16 * kSceneSide), y = below(16 * kSceneSide);
        FlatTriangle result{{}, depth(), color()};
        for (auto& corner : result.corners) corner = {x + below(2 * size) - size, y + below(2 * size) - size};
        return result;
    }

    std::mt19937 random_;
};

void run_step(TestStage& stage, const Step& step) {
    if (step.clear) return stage.renderer.clear(*step.clear);
    BlendState blend = step.adds ? adding() : BlendState{};
    blend.targets[0].write_mask = step.write_mask;
    stage.renderer.set_blend(blend);
    stage.renderer.set_raster(step.raster);
    stage.renderer.set_tests(step.tests);
    std::vector<TestVertex> vertices;
    for (const FlatTriangle& triangle : step.triangles)
        for (const auto [x, y] : triangle.corners)
            vertices.push_back(stage.at(x / 16.0, y / 16.0, triangle.color, triangle.depth));
    stage.draw(Topology::triangles, vertices);
}

class RandomScenes : public testing::TestWithParam<int> {};

TEST_P(RandomScenes, MatchAPlainRenderer) {
    const int samples = GetParam();
    for (unsigned seed = 0; seed < 12; ++seed) {
        TestStage stage(kSceneSide, kSceneSide, samples);
        PlainRenderer plain(samples);
        const auto counter = std::make_shared<SampleCounter>();
        if (seed % 2) stage.renderer.set_sample_counter(counter);
        stage.clear();
        SceneMaker maker(seed);
        for (int i = 0; i < 40; ++i) {
            const Step step = maker.step();
            plain.run(step);
            run_step(stage, step);
            if (seed % 3 == 0 && i % 7 == 0) stage.colors();
        }

        const std::vector<Float4> colors = stage.colors(), depths = stage.depths(), stencils = stage.stencils();
        for (int pixel = 0; pixel < kSceneSide * kSceneSide; ++pixel) {
            Float4 mean{};
            for (int s = 0; s < samples; ++s)
                for (int c = 0; c < 4; ++c) mean[c] += plain.at(pixel, s).color[c] / float(samples);
            ASSERT_EQ(std::tuple(colors[pixel], depths[pixel][0], int(stencils[pixel][0])),
                      std::tuple(mean, plain.at(pixel, 0).depth, int{plain.at(pixel, 0).stencil}))
                << "seed " << seed << " at " << pixel % kSceneSide << ", " << pixel / kSceneSide;
        }
        EXPECT_EQ(*counter, seed % 2 ? plain.passed : 0) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Samples, RandomScenes, testing::Values(1, 2, 4, 8));

}  // namespace
}  // namespace rastrum::engine
