// L-systems, fractals and spheres; the sameness of bytes on every CPU; and the manual's examples.
#include <complex>

#include "rastrum/fractals.h"
#include "rastrum/lsystem.h"
#include "rastrum/pixel_canvas.h"
#include "rastrum/sphere.h"
#include "toolkit/support.h"

namespace rastrum::test {
namespace {

std::array<IfsMap, 3> gasket() {
    return {IfsMap::planar(0.5, 0, 0, 0.5, 0, 0, 2), IfsMap::planar(0.5, 0, 0, 0.5, 0.5, 0),
            IfsMap::planar(0.5, 0, 0, 0.5, 0, 0.5)};
}

TEST(LSystem, RewritesInParallelAndByWeight) {
    EXPECT_EQ((LSystem{"a", {{'a', "a b\r\n"}, {'b', "a"}}}.expand(4)), "abaababa");
    const LSystem coin{std::string(10000, 'x'), {{'x', "h", 3}, {'x', "t", 1}}};
    const std::string tosses = coin.expand(1, 7);
    EXPECT_NEAR(double(std::count(tosses.begin(), tosses.end(), 'h')), 7500, 150);
    EXPECT_EQ(tosses, coin.expand(1, 7));
    EXPECT_NE(tosses, coin.expand(1, 8));
    EXPECT_REFUSED("symbols in generation 26", LSystem{"F", {{'F', "FF"}}}.expand(60));
    EXPECT_REFUSED("passes the limit", LSystem{"F", {{'F', std::string(999, 'F'), 99}, {'F', "F"}}}.expand(9));
    EXPECT_REFUSED("ASCII", LSystem{"F−F"}.expand(1));
}

TEST(Turtle, DrawsKochsSnowflakeAndReturnsFromBranches) {
    const std::string word = LSystem{"F--F--F", {{'F', "F+F--F+F"}}}.expand(3);
    const Polygon flake = turtle_2d(word, {radians(60), 1.0 / 27}).flatten(1)[0];
    EXPECT_NEAR(signed_area(flake), std::sqrt(3) / 20 * (8 - 3 * std::pow(4.0 / 9, 3)), 1e-12);
    EXPECT_EQ(turtle_2d("F[+F]\"F", {.shortening = 0.5}).to_svg(), "M0 0L0 -1L-1 -1M0 -1L0 -1.5");
    const std::vector<Limb> limbs = turtle_3d("F[&!F]/+F");
    EXPECT_EQ(limbs[1].to, Vec3(0, 1, -1));
    EXPECT_EQ(limbs[1].depth, 1);
    EXPECT_EQ(limbs[2].to, Vec3(0, 1, 1));
    const Mesh mesh = limb_mesh(limbs, 4);
    EXPECT_TRUE(is_watertight(mesh));
    EXPECT_NEAR(volume_of(mesh), 2 * (0.01 + 0.0049 + 0.01), 1e-12);
    EXPECT_REFUSED("] at symbol 2", turtle_2d("F]"));
    EXPECT_REFUSED("still open", turtle_3d("[F"));
}

TEST(Ifs, TheGasketHasItsHolesAndItsMeasure) {
    // The window is shifted a little, since many points lie on the very edges of its cells.
    const Grid<uint32_t> counts = ifs_density(gasket(), {16, 16, 1'000'003, 5, Box2{Vec2(-1e-4), Vec2(1 - 1e-4)}});
    for (unsigned y = 0; y < 16; ++y) {
        for (unsigned x = 0; x < 16; ++x) {
            const double expected = (x & y) != 0 ? 0 : 1e6 / 16 / (1 << std::popcount(x | y));
            ASSERT_NEAR(counts(int(x), 15 - int(y)), expected, 40 + 8 * std::sqrt(expected)) << x << ' ' << y;
        }
    }
    Vec3 mean(0);
    for (const Vec3 point : ifs_points(gasket(), 100000)) mean += point / 1e5;
    EXPECT_LT(glm::distance(mean, Vec3(0.25, 0.25, 0)), 0.01);
    EXPECT_REFUSED("do not contract", ifs_points(std::array{IfsMap::planar(1.1, 0, 0, 0.5, 1, 0)}, 1));
}

TEST(Mandelbrot, MatchesAPlainLoop) {
    for (const std::optional<Vec2> julia : {std::optional<Vec2>(), std::optional(Vec2(-0.8, 0.156))}) {
        const Grid<float> times = mandelbrot({61, 43, {-0.5, 0.1}, 3, 50, julia});
        for (int pixel = 0; pixel < 61 * 43; ++pixel) {
            const int x = pixel % 61, y = pixel / 61;
            std::complex<double> z(-0.5 + (x - 30) * 3.0 / 61, 0.1 - (y - 21) * 3.0 / 61);
            const std::complex<double> c = julia ? std::complex(julia->x, julia->y) : z;
            int steps = 0;
            for (; steps < 50 && std::abs(z) <= 256; ++steps) z = z * z + c;
            ASSERT_NEAR(times(x, y), std::abs(z) <= 256 ? kNeverEscapes : steps - std::log2(std::log2(std::abs(z)) / 8),
                        1e-4)
                << pixel;
        }
    }
    EXPECT_REFUSED("double precision", mandelbrot({.span = 1e-20}));
}

TEST(Sphere, IsClosedAndTendsToItsVolume) {
    for (const auto& [solid, faces] :
         {std::pair{Polyhedron::tetrahedron, 4}, {Polyhedron::octahedron, 8}, {Polyhedron::icosahedron, 20}}) {
        const Mesh mesh = subdivided_sphere(4, solid);
        EXPECT_EQ(mesh.triangles.size(), faces * 256);
        EXPECT_EQ(mesh.positions.size(), faces * 128 + 2);
        EXPECT_TRUE(is_watertight(mesh));
        EXPECT_NEAR(volume_of(mesh), 4 * kPi / 3, 0.4 / faces);
    }
    EXPECT_REFUSED("from 0 to 10", subdivided_sphere(11));
}

// A hash of pictures that go through every SIMD kernel.
std::string fingerprint() {
    PixelCanvas canvas(shade_escape_times(mandelbrot({150, 101}), std::array{kWhite, Color{0, 0.4, 0.8, 0.5}}));
    Dice dice(1);
    for (int i = 0; i < 40; ++i) {
        const Color color = Color::from_rgb(dice.point<3>(0, 1), i % 2 == 0 ? 1 : 0.4);
        if (i == 25) canvas.clip(Path().circle({70, 50}, 45));
        canvas.fill(Path().polygon(dice.points<2>(5, -20, 170)), color, {FillRule(i / 2 % 2)});
        canvas.fill(Path().rectangle(glm::floor(dice.point<2>(0, 140)), {37, 9}), color);
        canvas.text("Same", dice.point<2>(-9, 140), Font::hershey(), color);
    }
    std::array<IfsMap, 3> spatial = gasket();
    spatial[1].linear[2].x = spatial[2].offset.z = 0.3;
    std::string bytes;
    const auto add = [&](const auto& grid) {
        bytes.append(reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes());
    };
    add(canvas.image());
    add(mandelbrot({99, 77, {-0.745, 0.11}, 0.01, 500}));
    for (const auto& maps : {gasket(), spatial}) add(ifs_density(maps, {50, 50, 500'001}));
    return std::to_string(std::hash<std::string>()(bytes));
}

// Settings are read once in a process, so each is tried in a new one.
TEST(Repeatability, BytesAreTheSameOnEveryInstructionSetAndThreadCount) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto report = [](const char* isa, const char* threads) {
        setenv("RASTRUM_ISA", isa, 1);
        setenv("RASTRUM_THREADS", threads, 1);
        std::fputs(fingerprint().c_str(), stderr);
        std::_Exit(0);
    };
    // The children run this test from its start, and must not draw before they have their settings.
    const std::string expected = GTEST_FLAG_GET(internal_run_death_test).empty() ? fingerprint() : "";
    for (const auto& setting : {std::pair{"portable", "1"}, {"avx2", "5"}})
        EXPECT_EXIT(report(setting.first, setting.second), ::testing::ExitedWithCode(0), expected);
}

TEST(Manual, EachPageShowsItsExampleAsItIsCompiled) {
    for (const std::string topic : {"curves", "geometry", "canvas", "text", "color", "images", "procedural"}) {
        const std::string example = text_of(RASTRUM_SOURCE_DIR "/examples/toolkit/" + topic + ".cpp");
        EXPECT_NE(text_of(RASTRUM_SOURCE_DIR "/docs/toolkit/" + topic + ".md").find("```cpp\n" + example + "```"),
                  std::string::npos)
            << topic;
    }
}

}  // namespace
}  // namespace rastrum::test
