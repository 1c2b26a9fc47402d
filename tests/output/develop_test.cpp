#include "output/support.h"
#include "rastrum/canvas.h"

namespace rastrum::test {
namespace {

// The curves as their authors give them, in double precision.
Vec3 reference_tone(ToneMap map, Vec3 c) {
    if (map == ToneMap::reinhard) return c / (c + 1.0);
    if (map == ToneMap::aces) return 0.6 * c * (2.51 * 0.6 * c + 0.03) / (0.6 * c * (2.43 * 0.6 * c + 0.59) + 0.14);
    if (map == ToneMap::none) return c;
    const double least = std::min({c.r, c.g, c.b});
    if (map == ToneMap::neutral) c -= least < 0.08 ? least - least * least / 0.16 : 0.04;
    const double peak = std::max({c.r, c.g, c.b}), new_peak = 1 - 0.24 * 0.24 / (peak + 1 - 2 * 0.76);
    return peak <= 0.76 ? c : glm::mix(Vec3(new_peak), c * new_peak / peak, 1 / (0.15 * (peak - new_peak) + 1));
}

TEST(Develop, FollowsEachCurveAtAnyExposureAndGamma) {
    Darkroom room(1003, 1);
    Dice dice(1);
    for (Float4& light : room.result.color.values())
        light = Float4(dice.point<3>(0, 1) * std::exp2(dice.between(-10, 4)), 1);
    for (const ToneMap map : {ToneMap::none, ToneMap::neutral, ToneMap::aces, ToneMap::reinhard, ToneMap::soft}) {
        for (const std::optional<double> gamma : {std::optional<double>(), {1.0}, {2.2}}) {
            room.output() = {.exposure = -0.5, .tone_map = map, .gamma = gamma};
            const Image picture = room.picture();
            for (int x = 0; x < picture.width(); ++x) {
                const Vec3 light = glm::min(reference_tone(map, Vec3(room.result.color(x, 0)) / std::sqrt(2.0)), 1.0);
                const Vec3 stored = (gamma ? Transfer::gamma(*gamma) : Transfer::srgb()).encode(light);
                ASSERT_LT(glm::distance(Color::from_rgba8(picture(x, 0)).rgb(), stored) * 255, 0.58 * std::sqrt(3.0))
                    << "curve " << int(map) << ", pixel " << x;
            }
        }
    }
}

TEST(Develop, GivesBackEveryByteOfAnUnlitColour) {
    Darkroom room(256, 1);
    const auto grey = [](int x) { return Rgba8{uint8_t(x), uint8_t(x), uint8_t(x), 255}; };
    for (int x = 0; x < 256; ++x) room.result.color(x, 0) = linear_color(grey(x));
    const Image picture = room.picture();
    for (int x = 0; x < 256; ++x) EXPECT_EQ(picture(x, 0), grey(x));
}

TEST(Develop, LeavesTheBackdropAsItWasGiven) {
    Darkroom room(3, 2);
    room.output() = {.exposure = 3, .tone_map = ToneMap::aces, .gamma = 1.8};
    room.scene.backdrop = Backdrop{Color::parse("#0000ff"), Color::parse("#c800ff")};
    EXPECT_EQ(room.picture()(2, 0), (Rgba8{50, 0, 255, 255}));
    EXPECT_EQ(room.picture()(0, 1), (Rgba8{150, 0, 255, 255}));
}

TEST(Develop, MixesAnEdgeInLinearLight) {
    Darkroom room(1, 1, {0, 0, 0, 0.5});
    room.scene.backdrop = Backdrop{};
    EXPECT_EQ(room.picture()(0, 0), (Rgba8{188, 188, 188, 255}));
}

TEST(Develop, KeepsASurfacesColourToItsTransparentEdge) {
    Darkroom room(4, 1);
    room.scene.settings.transparent = true;
    room.output().tone_map = ToneMap::neutral;
    for (int x = 0; x < 4; ++x) room.result.color(x, 0) = Float4(3, 0.5, 0.1, 1) * (float(x) / 3);
    const Image picture = room.picture();
    const Rgba8 solid = picture(3, 0);
    EXPECT_EQ(picture(0, 0), Rgba8{});
    EXPECT_EQ(picture(1, 0), (Rgba8{solid.r, solid.g, solid.b, 85}));
    EXPECT_EQ(picture(2, 0), (Rgba8{solid.r, solid.g, solid.b, 170}));
}

TEST(Develop, ShowsAHighlightOnClearGlass) {
    Darkroom room(1, 1, {1, 1, 1, 0.05});
    room.scene.materials[0].alpha_mode = AlphaMode::blend;
    EXPECT_EQ(room.picture()(0, 0), (Rgba8{255, 255, 255, 255}));
}

TEST(Develop, SurvivesLightThatIsNoNumber) {
    Darkroom room(1, 1, {float(kNan), -1, std::numeric_limits<float>::infinity(), 1});
    EXPECT_EQ(room.picture()(0, 0), (Rgba8{0, 0, 255, 255}));
}

TEST(Develop, GivesWhiteAtTheGreatestExposure) {
    Darkroom room(1, 1, {1e9, 1e9, 1e9, 1});
    for (const ToneMap map : {ToneMap::none, ToneMap::neutral, ToneMap::aces, ToneMap::reinhard, ToneMap::soft}) {
        room.output() = {.exposure = 64, .tone_map = map};
        EXPECT_EQ(room.picture()(0, 0), kWhite.to_rgba8()) << int(map);
    }
}

TEST(Develop, DithersBetweenBytes) {
    Darkroom room(8, 8, Float4(Float3(float(Transfer::srgb().decode(100.25 / 255))), 1));
    const auto mean_red = [&] {
        const Image picture = room.picture();
        double sum = 0;
        for (const Rgba8 pixel : picture.values()) sum += pixel.r;
        return sum / 64;
    };
    EXPECT_EQ(mean_red(), 100);
    room.output().dither.emplace();
    EXPECT_NEAR(mean_red(), 100.25, 0.05);
}

TEST(Develop, CutsToAPaletteAndKeepsTheLight) {
    Darkroom room(64, 64, {0.25, 0.25, 0.25, 1});
    room.output().palette = black_and_white();
    const Image picture = room.picture();
    const auto count = [&](Rgba8 color) {
        return double(std::count(picture.values().begin(), picture.values().end(), color));
    };
    EXPECT_NEAR(count(black_and_white()[1]), 1024, 30);
    EXPECT_EQ(count(black_and_white()[0]) + count(black_and_white()[1]), 4096);
}

Layer strip_layer(double from, double to, const char* color, bool behind) {
    return {[=](Canvas& canvas, double time) {
                canvas.translate({time, 0});
                canvas.fill(Path().rectangle({from, 0}, {to - from, 1}), Color::parse(color));
            },
            behind};
}

TEST(Develop, PutsTheSceneBetweenItsLayers) {
    Darkroom room(5, 1);
    room.result.color(2, 0) = room.result.color(3, 0) = {0, 1, 0, 1};
    room.scene.layers = {strip_layer(2, 3, "blue", false), strip_layer(0, 1, "white", true),
                         strip_layer(0, 3, "red", true)};
    const Image picture = room.picture(1);
    int x = 0;
    for (const char* color : {"black", "red", "lime", "blue", "black"})
        EXPECT_EQ(picture(x++, 0), Color::parse(color).to_rgba8());
}

TEST(Develop, RefusesAResultOfAnotherSize) {
    Darkroom room(4, 4);
    room.result.color = FloatImage(8, 2);
    EXPECT_REFUSED("the result is 8 by 2", room.picture());
}

}  // namespace
}  // namespace rastrum::test
