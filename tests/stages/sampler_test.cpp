#include <gtest/gtest.h>

#include "stages/sampler_harness.h"

namespace rastrum::test {
namespace {

using stages::TextureShape;

// Red is the number of the level.
Images numbered_levels(TextureShape shape, int size) {
    Images images = make_levels(shape, formats::kDepth32f, {size, size, size});
    for (const std::shared_ptr<engine::Image>& image : images)
        paint(*image, [&](int, int) { return Rgba{std::log2(float(size) / float(image->width()))}; });
    return images;
}

std::vector<Lookup> quad_at(float s, float t, float s_step, float t_step) {
    return {{{s, t}}, {{s + s_step, t}}, {{s, t + t_step}}, {{s + s_step, t + t_step}}};
}

TEST(Sampler, AnIncompleteTextureIsOpaqueBlack) {
    const engine::Texture texture(TextureShape::plane, {}, trilinear());
    EXPECT_EQ(run_sampler(texture, LodSource::implicit, {{}})[0], (Rgba{0, 0, 0, 1}));
}

TEST(Sampler, AConstantTextureGivesExactlyItsTexel) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(-1, 1);
    for (const TextureShape shape : {TextureShape::plane, TextureShape::volume, TextureShape::cube}) {
        const Images images = make_levels(shape, formats::kRgba8, {5, 5, 5});
        for (const std::shared_ptr<engine::Image>& image : images)
            paint(*image, [](int, int) { return Rgba{1, 0.2F, 0.7F, 0.004F}; });
        engine::SamplerState sampler = trilinear();
        sampler.mode.seamless = true;
        sampler.max_anisotropy = 4;
        std::vector<Lookup> lookups(256);
        for (Lookup& lookup : lookups) lookup = {{any(random), any(random), any(random)}, 0, any(random) - 1};
        const Rgba texel = run_sampler(engine::Texture(shape, images, {}), LodSource::given, {{}})[0];
        EXPECT_EQ(texel[0], 1);
        for (const Rgba& color : run_sampler(engine::Texture(shape, images, sampler), LodSource::implicit, lookups))
            ASSERT_EQ(color, texel);
    }
}

TEST(Sampler, TheLodIsExactAtPowersOfTwo) {
    const engine::Texture texture(TextureShape::plane, numbered_levels(TextureShape::plane, 64), trilinear());
    for (int level = 0; level <= 6; ++level)
        EXPECT_EQ(run_sampler(texture, LodSource::implicit, quad_at(0.25F, 0.5F, 0, std::ldexp(1.0F, level - 6)))[3][0],
                  level);
}

// The squares of these steps are exact, so no tolerance is needed. The worst of them comes close to the bound.
TEST(Sampler, TheLodIsLowByNoMoreThanItsBound) {
    const engine::Texture texture(TextureShape::plane, numbered_levels(TextureShape::plane, 64), trilinear());
    std::vector<Lookup> lookups;
    for (int step = 2048; step < 4096; ++step)
        for (const Lookup& lookup : quad_at(0, 0, float(step) / 2048 / 64, 0)) lookups.push_back(lookup);
    const std::vector<Rgba> levels = run_sampler(texture, LodSource::implicit, lookups);
    std::vector<double> errors;
    for (size_t i = 1; i < lookups.size(); i += 4)
        errors.push_back(std::log2(64.0 * lookups[i].coordinates[0]) - levels[i][0]);
    const auto [least, most] = std::ranges::minmax(errors);
    EXPECT_EQ(least, 0);
    EXPECT_LE(most, kLodError);
    EXPECT_GT(most, kLodError - 1e-4);
}

TEST(Sampler, TheLodHoldsAcrossTheSideOfACube) {
    const engine::Texture texture(TextureShape::cube, numbered_levels(TextureShape::cube, 64), trilinear());
    constexpr float kFourTexels = 4.0F / 32, kNear = 1 - kFourTexels / 2;
    const std::vector<Lookup> quad{
        {{kNear, 0, 1}}, {{1, 0, kNear}}, {{kNear, kFourTexels, 1}}, {{1, kFourTexels, kNear}}};
    for (const Rgba& color : run_sampler(texture, LodSource::implicit, quad)) EXPECT_NEAR(color[0], 2, 0.05);
}

// As at the corner of a small face drawn flat, where three of a quad's pixels are outside the primitive.
TEST(Sampler, TheLodIsExactWhereAQuadHangsOverAFace) {
    const engine::Texture texture(TextureShape::cube, numbered_levels(TextureShape::cube, 64), trilinear());
    constexpr float kIn = 0.875F, kOut = kIn + 16.0F / 32;
    const std::vector<Lookup> quad{{{kOut, kOut, 1}}, {{kIn, kOut, 1}}, {{kOut, kIn, 1}}, {{kIn, kIn, 1}}};
    EXPECT_EQ(run_sampler(texture, LodSource::implicit, quad)[3][0], 4);
    EXPECT_EQ(run_sampler(texture, LodSource::implicit, {quad.rbegin(), quad.rend()})[0][0], 4);
}

TEST(Sampler, AnisotropyLowersTheLodUpToItsLimit) {
    const Images images = numbered_levels(TextureShape::plane, 64);
    for (const auto& [limit, level] : {std::pair{1, 5}, {2, 4}, {8, 2}, {16, 1}}) {
        engine::SamplerState sampler = trilinear();
        sampler.max_anisotropy = float(limit);
        const engine::Texture texture(TextureShape::plane, images, sampler);
        EXPECT_EQ(run_sampler(texture, LodSource::implicit, quad_at(0, 0, 32.0F / 64, 2.0F / 64))[0][0], level);
        EXPECT_EQ(run_sampler(texture, LodSource::implicit, quad_at(0, 0, 8.0F / 64, 8.0F / 64))[0][0], 3);
    }
}

TEST(Sampler, AnisotropyAveragesAlongTheLongAxisOnly) {
    const Images images = make_levels(TextureShape::plane, formats::kRgba8, {32, 32});
    paint(*images[0], [](int x, int y) {
        return Rgba{float(x % 2), float(y % 2), float(y == 4 || y == 11), float(y == 3 || y == 12)};
    });
    engine::SamplerState sampler = trilinear();
    sampler.max_anisotropy = 16;
    const engine::Texture texture(TextureShape::plane, images, sampler);
    // The first pixel covers rows 4 to 11 of column 5.
    const Rgba color =
        run_sampler(texture, LodSource::implicit, quad_at(5.5F / 32, 8.0F / 32, 1.0F / 32, 8.0F / 32))[0];
    for (int c = 0; c < 4; ++c) EXPECT_NEAR(color[c], (Rgba{1, 0.5F, 0.25F, 0}[c]), 1e-6);
}

TEST(Sampler, ATexelsCentreGivesTheSameWhateverOtherLanesDo) {
    constexpr int kSize = 15;
    const Images images{std::make_shared<engine::Image>(formats::kRgba8, kSize, kSize)};
    paint(*images[0], [](int x, int y) { return Rgba{float(x % 2), float(y % 2), float(x) / 15, float(y) / 15}; });
    for (int wrap = 0; wrap < 5; ++wrap) {
        engine::SamplerState sampler = trilinear();
        sampler.mode.wrap.fill(stages::Wrap(wrap));
        const engine::Texture texture(TextureShape::plane, images, sampler);
        std::vector<Lookup> alone, mixed;
        for (int i = 0; i < 64; ++i) {
            const float near = 0.5F + float(i % 5 - 2) / 4096;
            alone.push_back({{(float(i % kSize) + near) / kSize, (float(i * 7 % kSize) + near) / kSize}});
            mixed.insert(mixed.end(), {alone.back(), Lookup{{0.41F, 0.33F}}});
        }
        const std::vector<Rgba> copied = run_sampler(texture, LodSource::given, alone);
        const std::vector<Rgba> filtered = run_sampler(texture, LodSource::given, mixed);
        for (size_t i = 0; i < alone.size(); ++i) {
            EXPECT_EQ(copied[i], filtered[2 * i]) << wrap;
            EXPECT_EQ(copied[i][1], float(i * 7 % kSize % 2)) << wrap;
        }
    }
}

TEST(Sampler, AnInfiniteTexelStaysInItsOwnRow) {
    const Images images{std::make_shared<engine::Image>(formats::kDepth32f, 2, 3)};
    paint(*images[0], [](int x, int y) { return Rgba{x == 0 && y > 0 ? INFINITY : 3}; });
    engine::SamplerState sampler = trilinear();
    sampler.mode.wrap.fill(stages::Wrap::clamp_to_edge);
    EXPECT_EQ(run_sampler(engine::Texture(TextureShape::plane, images, sampler), LodSource::given, {{{1, 0}}})[0][0],
              3);
}

TEST(Sampler, TheWidestTextureKeepsItsPrecision) {
    const Images images{std::make_shared<engine::Image>(formats::kDepth32f, engine::kMaxImageSize, 1)};
    paint(*images[0], [](int x, int) { return Rgba{float(x)}; });
    engine::SamplerState sampler = trilinear();
    sampler.mode.wrap.fill(stages::Wrap::clamp_to_border);
    sampler.border_color = {-1};
    const std::vector<Rgba> colors = run_sampler(engine::Texture(TextureShape::line, images, sampler), LodSource::given,
                                                 {{{16383.25F / engine::kMaxImageSize}}, {{100}}, {{-100}}});
    EXPECT_EQ(colors[0][0], 16382.75F);
    EXPECT_EQ(colors[1][0], -1);
    EXPECT_EQ(colors[2][0], -1);
}

}  // namespace
}  // namespace rastrum::test
