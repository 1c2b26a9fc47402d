// The canvas, against areas, point tests, Cairo and librsvg.
#include <set>

#include "rastrum/bezier.h"
#include "rastrum/clipping.h"
#include "rastrum/svg_canvas.h"
#include "toolkit/cairo_peer.h"
#include "toolkit/support.h"

namespace rastrum::test {
namespace {

double ink_of(const PixelCanvas& canvas) {
    const Image image = canvas.image();
    double area = 0;
    for (const Rgba8 pixel : image.values()) area += pixel.a / 255.0;
    return area;
}

double stroked_area(const char* data, const StrokeStyle& style) {
    PixelCanvas canvas(100, 100);
    canvas.stroke(Path::from_svg(data), kBlack, style);
    return ink_of(canvas);
}

// On a mismatch, both pictures are left in the working folder.
void expect_alike(const Image& ours, const Image& theirs, double mean, int greatest) {
    const Difference gap = difference(ours, theirs);
    if (gap.mean <= mean && gap.greatest <= greatest) return;
    const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
    write_image(name + "-ours.png", ours);
    write_image(name + "-theirs.png", theirs);
    FAIL() << "mean difference " << gap.mean << ", greatest " << gap.greatest << "; see " << name << "-*.png";
}

TEST(Fill, EachPixelGetsTheAreaThatATriangleCoversOfIt) {
    Dice dice(1);
    for (int i = 0; i < 60; ++i) {
        const Polygon triangle = dice.points<2>(3, -10, 50);
        PixelCanvas canvas(41, 37);
        canvas.fill(Path().polygon(triangle), kBlack);
        for (int y = 0; y < 37; ++y)
            for (int x = 0; x < 41; ++x)
                ASSERT_NEAR(
                    canvas.pixel(x, y).a,
                    255 * std::abs(signed_area(clip_sutherland_hodgman(triangle, Box2{{x, y}, {x + 1, y + 1}}))), 0.55)
                    << i << " at " << x << ' ' << y;
    }
}

TEST(Fill, CoverageSumsToTheAreaAcrossBands) {
    Dice dice(2);
    Polygon star;
    for (int i = 0; i < 200; ++i)
        star.push_back(Vec2(750, 300) +
                       Vec2(2.5 * std::cos(i * kPi / 100), std::sin(i * kPi / 100)) * dice.between(50, 299));
    PixelCanvas canvas(1500, 600);
    canvas.fill(Path().polygon(star), kBlack);
    EXPECT_NEAR(ink_of(canvas), signed_area(star), 1);
}

// Half the polygons have their vertices on a coarse grid, so that edges coincide, touch and lie level.
TEST(Fill, CoverageIsExactWherePolygonsCrossThemselves) {
    Dice dice(3);
    for (int i = 0; i < 60; ++i) {
        Polygon polygon = dice.points<2>(14, -1, 7);
        if (i % 4 < 2)
            for (Vec2& point : polygon) point = glm::round(point / 1.5) * 1.5 + 0.25;
        const FillRule rule = i % 2 == 0 ? FillRule::nonzero : FillRule::even_odd;
        PixelCanvas canvas(6, 6);
        canvas.fill(Path().polygon(polygon), kBlack, {rule});
        for (int pixel = 0; pixel < 36; ++pixel) {
            const glm::ivec2 corner(pixel % 6, pixel / 6);
            int inside = 0;  // of points spread by the golden ratio
            for (int k = 0; k < 1500; ++k)
                inside += contains(polygon,
                                   Vec2(corner) + Vec2((k + 0.5) / 1500, glm::fract((k + 0.5) * 0.61803398875)), rule);
            ASSERT_NEAR(canvas.pixel(corner.x, corner.y).a, inside * 255 / 1500.0, 5) << i << " at " << pixel;
        }
    }
}

TEST(Fill, AliasedPixelsAreThoseWhoseCentresAreInside) {
    Dice dice(4);
    for (int i = 0; i < 20; ++i) {
        const Polygon polygon = dice.points<2>(9, -5, 35);
        const FillRule rule = i % 2 == 0 ? FillRule::nonzero : FillRule::even_odd;
        PixelCanvas canvas(30, 30);
        canvas.fill(Path().polygon(polygon), kBlack, {rule, false});
        for (int y = 0; y < 30; ++y)
            for (int x = 0; x < 30; ++x)
                ASSERT_EQ(canvas.pixel(x, y).a, 255 * contains(polygon, Vec2(x, y) + 0.5, rule)) << i;
    }
}

TEST(Fill, ARectangleIsTheSameByItsOwnPathAndTheGeneralOne) {
    Dice dice(8);
    for (int i = 0; i < 200; ++i) {
        const Vec2 corner = dice.point<2>(-9, 60), size = dice.point<2>(-1, 1) * (i % 2 == 0 ? 60.0 : 2.0);
        PixelCanvas direct(50, 50, kWhite), general(50, 50, kWhite);
        direct.fill(Path().rectangle(corner, size), {0, 0.5, 1, 0.9});
        general.fill(Path().rectangle(corner, size).line_to(corner), {0, 0.5, 1, 0.9});
        ASSERT_LE(difference(direct.image(), general.image()).greatest, 1) << i;
    }
}

// The first is sampled at once, and the second when the sweep gives up.
TEST(Fill, TanglesAreSampledAndStillMatchCairo) {
    for (const auto& [count, size] : {std::pair{40, 12}, {600, 250}}) {
        const Path tangle = Path().polygon(Dice(5).points<2>(count, -2, size + 2));
        PixelCanvas canvas(size, size, kWhite);
        CairoCanvas cairo(size, size, kWhite);
        canvas.fill(tangle, {1, 0, 0}, {FillRule::even_odd});
        cairo.fill(tangle, {1, 0, 0}, {FillRule::even_odd});
        canvas.stroke(tangle, {0, 0, 1}, {0.3, LineCap::butt, LineJoin::bevel});
        cairo.stroke(tangle, {0, 0, 1}, {0.3, LineCap::butt, LineJoin::bevel});
        expect_alike(canvas.image(), cairo.image(), 6, 48);
    }
}

TEST(Stroke, AreasMatchClosedForms) {
    EXPECT_NEAR(stroked_area("M20 20L50 60", {10}), 500, 0.1);
    EXPECT_NEAR(stroked_area("M20 20L50 60", {10, LineCap::square}), 600, 0.1);
    EXPECT_NEAR(stroked_area("M20 20L50 60", {10, LineCap::round}), 500 + 25 * kPi, 1.2);
    EXPECT_NEAR(stroked_area("M20.5 20.5h50v50h-50z", {10}), 2000, 400 * 0.5 / 255);  // each half pixel rounds up
    EXPECT_NEAR(stroked_area("M20 20h50v50h-50z", {.width = 10, .miter_limit = 1.4}), 1950, 0.5);
    EXPECT_NEAR(stroked_area("M20 50a30 30 0 0 0 60 0", {16}), 16 * 30 * kPi, 38 * kPi * 0.05);
    EXPECT_NEAR(stroked_area("M50 50z", {10, LineCap::square}), 100, 0.1);
    EXPECT_NEAR(stroked_area("M10 50h80", {.width = 2, .dashes = {6, 4}, .dash_offset = -2}), 96, 0.1);
    EXPECT_NEAR(stroked_area("M10 50h75", {.width = 2, .cap = LineCap::square, .dashes = {0, 10}}), 32, 0.1);
    // A pen wider than the curve leaves no hole, and a retraced line is no darker.
    EXPECT_NEAR(stroked_area("M48 50a2 2 0 0 0 4 0a2 2 0 0 0-4 0z", {40}), 22 * 22 * kPi, 8);
    EXPECT_NEAR(stroked_area("M20 20L50 60L20 20L50 60", {1}), 50, 0.1);
}

TEST(Cairo, FillsAndStrokesMatch) {
    for (int seed = 0; seed < 72; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Path path = Path().polyline(dice.points<2>(5, -10, 130));
        if (seed % 6 == 1) path.move_to({9, 99}).cubic_to({20, -60}, {99, 190}, dice.point<2>(90, 110));
        if (seed % 2 == 0) path.close();
        path.ellipse(dice.point<2>(30, 90), dice.point<2>(25, 50)).arc(dice.point<2>(30, 90), 40, 1, -4);
        StrokeStyle style{dice.between(0.5, 9), LineCap(seed % 3), LineJoin(seed / 3 % 3)};
        if (seed >= 36) style.dashes = {21, 11, 3};
        const auto draw = [&](auto& canvas) {
            if (seed % 5 == 0) canvas.clip(Path().circle({60, 60}, 55));
            if (seed % 4 == 0) canvas.set_transform({{1.1, 0.3}, {-0.2, 0.7}, {9, -4}});
            canvas.fill(path, {0.2, 0.5, 0.9, 0.7}, {FillRule(seed / 2 % 2)});
            canvas.stroke(path, {0.4, 0, 0, 0.8}, style);
        };
        PixelCanvas canvas(120, 120, kWhite);
        CairoCanvas cairo(120, 120, kWhite);
        cairo_set_tolerance(cairo.context(), 0.01);
        draw(canvas);
        draw(cairo);
        // Cairo intersects a shape with the clip, where the canvas multiplies their coverages: up to a quarter apart.
        expect_alike(canvas.image(), cairo.image(), 0.8, seed % 5 == 0 ? 64 : 32);
    }
}

TEST(Cairo, GlyphsMatch) {
    const Font font = Font::load(RASTRUM_TEST_FONT);
    for (const double size : {13.0, 60.0, 500.0}) {
        PixelCanvas canvas(200, 100, kWhite);
        CairoCanvas cairo(200, 100, kWhite);
        cairo.use_font(size);
        for (const auto& [letter, x] : {std::pair{"é", -3}, {"Ж", 60}, {"g", 180}}) {
            canvas.text(letter, {x, 90}, font, kBlack, {size});
            cairo.text(letter, {x, 90}, kBlack);
        }
        expect_alike(canvas.image(), cairo.image(), 0.3, 32);
    }
}

TEST(Canvas, CompositesOverAnyBackground) {
    const auto over = [](const Color& background, Blending blending) {
        PixelCanvas canvas(2, 1, background, blending);
        canvas.fill(Path().rectangle({0, 0}, {0.4, 1}), {1, 0, 0});
        return canvas.pixel(0, 0);
    };
    EXPECT_EQ(over(kTransparent, Blending::srgb), (Rgba8{255, 0, 0, 102}));
    EXPECT_EQ(over({0, 0, 1}, Blending::srgb), (Rgba8{102, 0, 153, 255}));
    EXPECT_EQ(over({0, 0, 1, 1.0 / 3}, Blending::srgb), (Rgba8{170, 0, 85, 153}));
    EXPECT_EQ(over({0, 0, 1}, Blending::linear_light), (Rgba8{170, 0, 203, 255}));
    EXPECT_EQ(over(kTransparent, Blending::linear_light), (Rgba8{255, 0, 0, 102}));
}

TEST(Canvas, ClipsNestAndAreRestored) {
    PixelCanvas canvas(60, 60);
    const Path all = Path().rectangle({-99, -99}, {300, 300});
    canvas.save();
    canvas.translate({30, 30});
    canvas.clip(Path().rectangle({-20.5, -20.5}, {41, 41}));
    canvas.clip(Path::from_svg("M0 0L99 99L99 -99z"));
    canvas.clip(Path().rectangle({-30, 0}, {60, 30}));
    canvas.fill(all, kBlack);
    EXPECT_NEAR(ink_of(canvas), 20.5 * 20.5 / 2, 0.5);
    canvas.clip(Path());
    canvas.text("x", {0, 0}, Font::hershey(), kBlack);
    canvas.fill(all, kBlack);
    EXPECT_NEAR(ink_of(canvas), 20.5 * 20.5 / 2, 0.5);
    canvas.restore();
    canvas.fill(all, kBlack);
    EXPECT_EQ(ink_of(canvas), 3600);
    EXPECT_REFUSED("no save", canvas.restore());
}

// If distance cost time, this would never end.
TEST(Canvas, FarCoordinatesDrawWhatShows) {
    EXPECT_NEAR(stroked_area("M-1e30 50H1e30", {2}), 200, 0.1);
    EXPECT_NEAR(stroked_area("M-1e12 50H1e12", {.width = 2, .dashes = {3, 2}}), 120, 0.5);
    EXPECT_NEAR(stroked_area("M0 50C1e15 50 1e15 1e15 1e15 1e15", {.width = 2, .dashes = {3, 2}}), 120, 0.5);
    EXPECT_NEAR(stroked_area("M50 50h1", {1e30, LineCap::round}), 10000, 0.1);
    PixelCanvas canvas(100, 100);
    canvas.fill(Path().circle({50 - 1e12, 0}, 1e12), kBlack);
    EXPECT_NEAR(ink_of(canvas), 5000, 5);
    for (const LineAlgorithm algorithm : {LineAlgorithm::dda, LineAlgorithm::bresenham, LineAlgorithm::wu}) {
        canvas.clear();
        canvas.line({-1e30, 7.5}, {1e30, 7.5}, kBlack, kBlack, algorithm);
        canvas.text("far", {1e30, -1e30}, Font::hershey(), kBlack);
        canvas.point({1e30, 0}, 5, kBlack);
        EXPECT_EQ(ink_of(canvas), 100);
    }
}

TEST(Canvas, WildNumbersAreDrawnOrRefused) {
    Dice dice(6);
    const auto wild = [&] {
        return std::array{0.0, 1.0, 16.0, 1e-300, 1e-9, 1e9, 1e49, 33.3}[dice.bits() % 8] *
               (dice.bits() % 4 == 0 ? -1 : 1);
    };
    PixelCanvas canvas(32, 32);
    int drawn = 0;
    for (int i = 0; i < 1500; ++i) {
        const auto point = [&] { return Vec2{wild(), wild()}; };
        try {
            canvas.set_transform(i % 3 == 0 ? Transform{point(), point(), point()} : Transform());
            const Path path = Path()
                                  .move_to(point())
                                  .line_to(point())
                                  .cubic_to(point(), point(), point())
                                  .arc_to({point(), wild(), true}, point());
            canvas.fill(path, kBlack, {FillRule::even_odd, i % 5 > 0});
            canvas.stroke(path, kWhite, {std::abs(wild()), LineCap(i % 3), LineJoin(i / 3 % 3)});
            canvas.line(point(), point(), kBlack, kWhite, LineAlgorithm(i % 3));
            canvas.text("a", point(), Font::hershey(), kBlack, {std::abs(wild())});
            ++drawn;
        } catch (const Error&) {
            continue;
        }
    }
    EXPECT_GT(drawn, 750);
    // Nothing may be left over in the rasterizer.
    canvas.set_transform({});
    canvas.clear();
    canvas.fill(Path::from_svg("M0 0L32 32H0z"), kBlack);
    EXPECT_NEAR(ink_of(canvas), 512, 0.1);
}

TEST(Canvas, BadInputIsNamed) {
    PixelCanvas canvas(10, 10);
    const Path line = Path::from_svg("M0 5H10");
    EXPECT_REFUSED("NaN", Path().move_to({kNan, 0}));
    EXPECT_REFUSED("width is 0", PixelCanvas(0, 1));
    EXPECT_REFUSED("the limit is", PixelCanvas(30000, 30000));
    EXPECT_REFUSED("width is -1", canvas.stroke(line, kBlack, {-1}));
    EXPECT_REFUSED("dashes would show", canvas.stroke(line, kBlack, {.dashes = {1e-9}}));
    EXPECT_REFUSED("UTF-8 at byte 4", canvas.text("caf\xE9", {0, 9}, Font::hershey(), kBlack));
    EXPECT_REFUSED("cannot read /nowhere.ttf", Font::load("/nowhere.ttf"));
    EXPECT_REFUSED("is not a font", Font::load(ScratchFile(".ttf", "words").name));
    EXPECT_EQ(ink_of(canvas), 0);
}

TEST(PathData, EveryCommandAndSpellingIsRead) {
    const auto read = [](std::string_view data) { return Path::from_svg(data).to_svg(6); };
    EXPECT_EQ(read("\xEF\xBB\xBF m1,2 3-4\r\nh.5.5V+1e1z l1 1"), "M1 2L4 -2L4.5 -2L5 -2L5 10ZM1 2L2 3");
    EXPECT_EQ(read("M0 0c1 1 2 1 3 0s2-1 3 0"), "M0 0C1 1 2 1 3 0C4 -1 5 -1 6 0");
    EXPECT_EQ(read("M0 0Q3 3 6 0t6 0"), "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0");
    EXPECT_EQ(read("M0 0a5 5 0 016 0"), read("M0 0 A 5,5 0 0,1 6,0"));
    const auto area = [](const char* data) { return signed_area(Path::from_svg(data).flatten(1e-5)[0]); };
    EXPECT_NEAR(area("M0 0A2 2 0 0 1 2 2"), kPi - 2, 1e-3);
    EXPECT_NEAR(area("M0 0A2 2 0 1 0 2 2"), -3 * kPi - 2, 1e-3);
    EXPECT_NEAR(area("M0 0A2 1 90 0 1 0 8"), 4 * kPi, 1e-3);
    EXPECT_REFUSED("M or m at character 1", Path::from_svg("L1 1"));
    EXPECT_REFUSED("a command at character 6", Path::from_svg("M1 1 x"));
    EXPECT_REFUSED("ends where it needs a number", Path::from_svg("M1 1 L2"));
    EXPECT_REFUSED("no larger", Path::from_svg("M1e999 0"));
}

TEST(Path, FlatteningStaysWithinTheTolerance) {
    Dice dice(9);
    for (int i = 0; i < 60; ++i) {
        const Polygon p = dice.points<2>(4, 0, i % 2 == 0 ? 100 : 2000);
        const Polygon line = Path().move_to(p[0]).cubic_to(p[1], p[2], p[3]).flatten(0.1)[0];
        const Bezier curve({Vec3(p[0], 0), Vec3(p[1], 0), Vec3(p[2], 0), Vec3(p[3], 0)});
        for (int k = 0; k <= 200; ++k) ASSERT_LE(distance_to<2>(line, Vec2(curve.point(k / 200.0))), 0.1) << i;
    }
}

using PixelSet = std::set<std::pair<int, int>>;

TEST(Scan, LinesStayNearAndAreTheSameInAnyWindow) {
    Dice dice(7);
    const Window wide{{-50, -50}, {50, 50}}, narrow{{-9, -3}, {12, 20}};
    for (int i = 0; i < 300; ++i) {
        const Vec2 from = glm::floor(dice.point<2>(-40, 40)) + 0.5, to = glm::floor(dice.point<2>(-40, 40)) + 0.5;
        const double steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
        for (const auto scan : {dda_line, bresenham_line}) {
            PixelSet expected, seen;
            int count = 0;
            scan(from, to, wide, [&](const LinePixel& p) {
                ++count;
                EXPECT_LE(glm::distance(Vec2(p.x, p.y) + 0.5, glm::mix(from, to, p.along)), 0.5 + 1e-9) << i;
                if (narrow.contains(p.x, p.y)) expected.emplace(p.x, p.y);
            });
            scan(to, from, narrow, [&](const LinePixel& p) { seen.emplace(p.x, p.y); });
            ASSERT_EQ(count, steps + 1) << i;
            ASSERT_EQ(seen, expected) << i;
        }
        double coverage = 0;
        wu_line(from, to, wide, [&](const LinePixel& p) { coverage += p.coverage; });
        ASSERT_NEAR(coverage, steps, 1e-9) << i;
    }
    PixelCanvas canvas(11, 1);
    canvas.line({0.5, 0.5}, {10.5, 0.5}, {1, 0, 0}, {0, 0, 1}, LineAlgorithm::bresenham);
    EXPECT_EQ(canvas.pixel(2, 0), (Rgba8{204, 0, 51, 255}));
}

TEST(Scan, ACircleHasTheNearestPixelsOnce) {
    for (int radius = 0; radius < 40; ++radius) {
        PixelSet expected, seen;
        for (int x = -20; x < 45; ++x)
            for (int y = 3; y < 45; ++y)
                if (const int a = std::abs(x), b = std::abs(y - 5), low = std::min(a, b);
                    low <= radius && std::max(a, b) == std::lround(std::sqrt(radius * radius - low * low)))
                    expected.emplace(x, y);
        midpoint_circle({0, 5}, radius, {{-20, 3}, {45, 45}},
                        [&](int x, int y) { EXPECT_TRUE(seen.emplace(x, y).second) << radius; });
        ASSERT_EQ(seen, expected) << radius;
    }
}

TEST(Flood, FollowsAMazeAndMindsConnectivity) {
    const auto winding_lane = [](int x, int y) { return y % 2 == 0 || x == (y % 4 == 1 ? 999 : 0); };
    EXPECT_EQ(flood({0, 0}, {{0, 0}, {1000, 1000}}, Connectivity::four, winding_lane).size(), 1000);
    for (const auto& [connectivity, expected] : {std::pair{Connectivity::four, 55}, {Connectivity::eight, 100}}) {
        PixelCanvas canvas(10, 10);
        canvas.line({0, 0}, {9, 9}, kBlack, kBlack, LineAlgorithm::bresenham);
        canvas.flood_fill({8, 1}, kWhite, {connectivity});
        EXPECT_EQ(ink_of(canvas), expected);
    }
    PixelCanvas canvas(10, 10);
    canvas.point({2, 2}, 2, {1, 0, 0}, PointShape::square);
    canvas.fill(Path().rectangle({5, 0}, {1, 10}), kBlack);
    canvas.flood_fill({0, 0}, kWhite, {.boundary = kBlack});
    EXPECT_EQ(canvas.pixel(2, 2), kWhite.to_rgba8());
    EXPECT_EQ(ink_of(canvas), 60);
}

TEST(Text, IsKernedAlignedAndTheSameAsItsPath) {
    const Font font = Font::load(RASTRUM_TEST_FONT);
    EXPECT_LT(font.width("AV"), font.width("A") + font.width("V") - 0.5);
    EXPECT_EQ(font.width("\xEF\xBB\xBFwide\r\ni"), font.width("wide"));
    const TextStyle style{24, TextAlign::center};
    PixelCanvas cached(160, 100, kWhite), direct(160, 100, kWhite);
    for (PixelCanvas* canvas : {&cached, &direct})
        canvas->set_transform(Transform::translation({80, 40}) * Transform::rotation(0.3));
    cached.text("Ærø naïve\nΩ≠π", {0, 0}, font, kBlack, style);
    direct.fill(font.path("Ærø naïve\nΩ≠π", style), kBlack);
    expect_alike(cached.image(), direct.image(), 0.8, 64);
}

TEST(Text, BitmapAndStrokeFonts) {
    const ScratchFile file(
        ".bdf",
        "STARTFONT 2.1\nFONT tiny\nSIZE 4 72 72\nFONTBOUNDINGBOX 3 3 0 0\nSTARTPROPERTIES 5\nPIXEL_SIZE 4\n"
        "FONT_ASCENT 3\nFONT_DESCENT 1\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\n"
        "STARTCHAR Gamma\nENCODING 915\nSWIDTH 1000 0\nDWIDTH 4 0\nBBX 3 3 0 "
        "0\nBITMAP\nE0\n80\n80\nENDCHAR\nENDFONT\n");
    PixelCanvas canvas(8, 3);
    canvas.text("ΓΓ", {0.2, 3.3}, Font::load(file.name), kBlack);
    std::string dots;
    for (int i = 0; i < 24; ++i) dots += ".?#"[(canvas.pixel(i % 8, i / 8).a + 253) / 254];
    EXPECT_EQ(dots, "###.###.#...#...#...#...");
    EXPECT_EQ(Font::hershey().path("Γ", {30}).to_svg(3), "M4 -21L4 0M4 -21L16 -21");
    EXPECT_EQ(Font::hershey().path("í", {30}).to_svg(3), "M4 -14L4 0M3 -17L7 -21");
}

Image render_with_librsvg(const SvgCanvas& canvas) {
    const ScratchFile svg(".svg"), png(".png");
    canvas.write(svg.name);
    EXPECT_EQ(std::system((RASTRUM_RSVG_CONVERT " -o '" + png.name + "' '" + svg.name + "'").c_str()), 0);
    return read_image(png.name);
}

TEST(Svg, LooksLikeThePixels) {
    const auto draw = [](Canvas& canvas) {
        const Path star = Path::from_svg("M50 5L76 86L7 36H93L24 86z");
        canvas.save();
        canvas.clip(Path().circle({50, 50}, 40));
        canvas.fill(star, {1, 0.5, 0, 0.6}, {FillRule::even_odd});
        canvas.restore();
        canvas.line({10, 95.5}, {190, 95.5}, {1, 0, 0}, {0, 0, 1, 0.2});
        canvas.point({105, 10}, 9, kBlack);
        canvas.text("Añθ", {110, 85}, Font::hershey(), kBlack, {20});
        canvas.text("Ag", {195, 85}, Font::load(RASTRUM_TEST_FONT), kBlack, {24, TextAlign::right});
        canvas.transform({{1, 0.1}, {0, 0.5}, {100, 10}});
        canvas.stroke(star, {0, 0.3, 0.6}, {.width = 5, .cap = LineCap::round, .dashes = {20, 9}});
        canvas.clip(star);
    };
    PixelCanvas pixels(200, 100, kWhite);
    draw(pixels);
    for (const SvgText text : {SvgText::shapes, SvgText::live}) {
        SvgCanvas svg(200, 100, kWhite, text);
        draw(svg);
        expect_alike(pixels.image(), render_with_librsvg(svg), 0.8, text == SvgText::live ? 160 : 64);
    }
}

TEST(Svg, TextStaysText) {
    for (const Font& font : {Font::hershey(), Font::load(RASTRUM_TEST_FONT)}) {
        SvgCanvas svg(100, 20);
        svg.text("</text><b a=\"1\">&amp;]]>\x01", {0, 15}, font, kBlack);
        EXPECT_NE(svg.document().find("&lt;/text&gt;&lt;b a=&quot;1&quot;&gt;&amp;amp;]]&gt;\xEF\xBF\xBD<"),
                  std::string::npos);
        EXPECT_EQ(render_with_librsvg(svg).width(), 100);
    }
}

}  // namespace
}  // namespace rastrum::test
