#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "engine/stage.h"

namespace rastrum::engine {
namespace {

using stages::BlendFactor;
using stages::BlendOp;

double specified_factor(BlendFactor factor, int c, const Float4& source, const Float4& target, const Float4& constant) {
    if (factor == BlendFactor::source_alpha_saturate) return c == 3 ? 1 : std::min(source[3], 1 - target[3]);
    const std::array<double, 7> values{0, source[c], source[3], target[c], target[3], constant[c], constant[3]};
    return int(factor) % 2 ? 1 - values[int(factor) / 2] : values[int(factor) / 2];
}

double specified_blend(const stages::BlendEquation& e, int c, const Float4& source, const Float4& target,
                       const Float4& constant) {
    const double s = source[c] * specified_factor(e.source, c, source, target, constant);
    const double t = target[c] * specified_factor(e.target, c, source, target, constant);
    return std::array<double, 5>{s + t, s - t, t - s, std::min(source[c], target[c]),
                                 std::max(source[c], target[c])}[size_t(e.op)];
}

TEST(Blending, FollowsTheEquationsInEveryKindOfFormat) {
    std::mt19937 random(3);
    const auto color = [&] {
        Float4 result;
        for (float& channel : result) channel = float(random() % 256) / 255;
        return result;
    };
    const auto equation = [&] {
        return stages::BlendEquation{BlendOp(random() % 8 % 5), BlendFactor(random() % 15), BlendFactor(random() % 14)};
    };
    for (const Format& format : {formats::kRgba8, formats::kBgrx8, formats::kRgba16, formats::kRgba32f}) {
        TestStage stage(8, 8, 1, format);
        const bool is_float = format.type == ChannelType::floating;
        for (int round = 0; round < 150; ++round) {
            BlendState blend{{{{equation(), equation()}}}, color()};
            if (round % 3 == 0)
                blend.targets[0].color = {BlendOp::add, BlendFactor(2 + round % 12), BlendFactor((2 + round % 12) ^ 1)};
            const Float4 source = color();
            stage.clear(color());
            const Float4 target = stage.colors()[0];
            stage.renderer.set_blend(blend);
            stage.fill(stage.bounds(), source);
            const Float4 result = stage.colors()[27];
            for (int c = 0; c < 4 && format.channels[c].bits != 0; ++c) {
                const double exact = specified_blend(c == 3 ? blend.targets[0].alpha : blend.targets[0].color, c,
                                                     source, target, blend.constant);
                ASSERT_NEAR(result[c], is_float ? exact : std::clamp(exact, 0.0, 1.0),
                            std::max(std::ldexp(1.01, -format.channels[c].bits), 1e-6))
                    << "round " << round << ", channel " << c;
            }
        }
    }
}

TEST(Blending, LogicOperationsFollowTheirTruthTables) {
    TestStage stage(4, 4, 1, formats::kRgba8);
    for (int op = 0; op < 16; ++op) {
        BlendState blend;
        blend.targets[0].logic_op = stages::LogicOp(op);
        stage.renderer.set_blend(blend);
        stage.clear({0b0101 / 255.0F});
        stage.fill(stage.bounds(), {0b0011 / 255.0F});
        EXPECT_EQ(std::lround(stage.colors()[5][0] * 255) & 0xf, op);
    }
}

TEST(Blending, DitherKeepsTheMeanOfAShadeBetweenTwoLevels) {
    TestStage stage(4, 4, 1, formats::kRgb565);
    BlendState blend;
    blend.targets[0].dither = true;
    stage.renderer.set_blend(blend);
    stage.fill(stage.bounds(), {10.25F / 31, 20.0F / 63, 1, 1});
    EXPECT_NEAR(stage.total(0) / 16, 10.25 / 31, 1e-6);
    for (const Float4& pixel : stage.colors())
        EXPECT_EQ(std::pair(std::lround(pixel[1] * 63), pixel[2]), std::pair(20L, 1.0F));
}

TEST(Multisampling, AlphaDecidesHowManySamplesAreCovered) {
    for (const int samples : {2, 4, 8}) {
        TestStage stage(8, 8, samples);
        stage.renderer.set_raster({.alpha_to_coverage = true});
        for (int covered = 0; covered <= samples; ++covered) {
            stage.clear();
            stage.fill(stage.bounds(), {1, 0, 0, float(covered) / float(samples)});
            EXPECT_EQ(stage.total(0), 64.0 * covered / samples);
        }
    }
}

TEST(ShaderDepth, IsWhatTheTestSees) {
    TestStage stage(16, 16, 4);
    stage.shade_with([](stages::FragmentInvocation& fragment) {
        fragment.depth = fragment.window_position()[0] / 16.0F;
        fragment.colors[0][0] = 1.0F;
    });
    stage.clear({}, 0.25F);
    stage.renderer.set_tests({.depth_compare = Compare::less, .depth_write = true});
    stage.fill(stage.bounds(), {}, 0.9);
    EXPECT_EQ(stage.total(0), 4 * 16);
    EXPECT_EQ(stage.depths()[2][0], 2.5F / 16);
}

}  // namespace
}  // namespace rastrum::engine
