// Curves, surfaces, clipping, bounds and polygons, against closed forms and each other.
#include "rastrum/clipping.h"
#include "rastrum/polygon.h"
#include "rastrum/surface.h"
#include "toolkit/support.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::test {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
    Dice dice(1);
    for (int i = 0; i < 2000; ++i) {
        const double x = dice.between(-20, 20), y = dice.between(-20, 20);
        ASSERT_LT(glm::distance(portable::direction(x), Vec2(std::cos(x), std::sin(x))), 1e-14) << x;
        ASSERT_NEAR(portable::angle_of({x, y}), std::atan2(y, x), 1e-14) << x << ' ' << y;
        ASSERT_NEAR(portable::pow(std::abs(x), y / 5) / std::pow(std::abs(x), y / 5), 1, 1e-13) << x << ' ' << y;
    }
}

TEST(Bezier, IsTheBernsteinSumAndSurvivesSplittingAndElevation) {
    const std::vector<Vec3> points = Dice(2).points<3>(10, -1, 1);
    const Bezier bezier(points);
    Vec3 sum(0);
    double binomial = 1;
    for (int i = 0; i <= 9; binomial = binomial * (9 - i) / (i + 1), ++i)
        sum += points[i] * (binomial * std::pow(0.3, i) * std::pow(0.7, 9 - i));
    for (const Vec3 point : {bezier.point(0.3), bezier.split(0.6).first.point(0.5),
                             bezier.split(0.125).second.point(0.2), bezier.elevated().point(0.3)})
        EXPECT_LT(glm::distance(point, sum), 1e-13);
}

TEST(Nurbs, ACircleHasItsRadiusCurvatureAndLength) {
    const Nurbs circle = Nurbs::circle({1, 2, 3}, 5);
    for (int i = 0; i <= 100; ++i) {
        ASSERT_NEAR(glm::distance(circle.point(i / 100.0), Vec3(1, 2, 3)), 5, 1e-13) << i;
        ASSERT_NEAR(circle.curvature(i / 100.0), 0.2, 1e-13) << i;
    }
    EXPECT_NEAR(circle.length(), 10 * kPi, 1e-9);
    EXPECT_LT(
        glm::distance(circle.point(circle.parameter_at_length(5)), Vec3(1 + 5 * std::cos(1), 2 + 5 * std::sin(1), 3)),
        1e-9);
    EXPECT_EQ(continuity(circle.piece(0), circle.piece(1)), (Continuity{1, 2}));
}

TEST(Nurbs, ConicsAreExact) {
    const Nurbs parabola = Nurbs::conic({0, 0, 0}, {0.5, 0, 0}, {1, 1, 0}, 1);
    EXPECT_NEAR(parabola.length(), std::sqrt(5) / 2 + std::asinh(2) / 4, 1e-10);
    const double c = std::cosh(1), s = std::sinh(1);
    const Vec3 p = Nurbs::conic({c, -s, 0}, {1 / c, 0, 0}, {c, s, 0}, c).point(0.37);
    EXPECT_NEAR(p.x * p.x - p.y * p.y, 1, 1e-13);
    EXPECT_NEAR(Nurbs::ellipse(Vec3(0), {3, 0, 0}, {0, 2, 0}, 0, 2).curvature(0), 3.0 / 4, 1e-13);
}

double cox_de_boor(const std::vector<double>& knots, int i, int degree, double t) {
    if (degree == 0) return knots[i] <= t && t < knots[i + 1] ? 1 : 0;
    const auto ramp = [&](int j) {
        return knots[j + degree] > knots[j] ? (t - knots[j]) / (knots[j + degree] - knots[j]) : 0;
    };
    return ramp(i) * cox_de_boor(knots, i, degree - 1, t) +
           (1 - ramp(i + 1)) * cox_de_boor(knots, i + 1, degree - 1, t);
}

TEST(Nurbs, MatchesTheBasisFunctionsAndItsOwnDifferences) {
    const std::vector<double> knots{0, 0.5, 1, 1, 2, 2, 3.5, 4, 4, 6, 7}, weights{1, 2, 0.5, 3, 1, 1, 2};
    const std::vector<Vec3> points = Dice(3).points<3>(7, -1, 1);
    const Nurbs curve(Knots(3, knots), points, weights), finer = curve.with_knot(2.7).with_knot(2);
    for (const double t : {1.01, 1.7, 2.2, 3.0, 3.9}) {
        Vec4 sum(0);
        for (int i = 0; i < 7; ++i) sum += Vec4(points[i], 1) * (weights[i] * cox_de_boor(knots, i, 3, t));
        EXPECT_LT(glm::distance(curve.point(t), Vec3(sum) / sum.w), 1e-13) << t;
        EXPECT_LT(glm::distance(finer.point(t), curve.point(t)), 1e-13) << t;
        const Jet before = curve.jet(t - 1e-6), after = curve.jet(t + 1e-6);
        EXPECT_LT(glm::distance(curve.jet(t).first, (after.point - before.point) / 2e-6), 1e-6) << t;
        EXPECT_LT(glm::distance(curve.jet(t).second, (after.first - before.first) / 2e-6), 1e-6) << t;
    }
    EXPECT_EQ(continuity(curve.piece(0), curve.piece(1)), (Continuity{1, 1}));
    EXPECT_EQ(continuity(curve.piece(1), curve.piece(2)), (Continuity{2, 2}));
    const Nurbs loop = Nurbs::closed(3, points);
    EXPECT_EQ(continuity(loop, loop), (Continuity{2, 2}));
}

TEST(NaturalSpline, InterpolatesSmoothlyWithStraightEnds) {
    const std::vector<Vec3> points = Dice(4).points<3>(5, -1, 1);
    const std::vector<double> times{0, 1, 1.5, 4, 5};
    const Curve spline = natural_spline(points, times);
    for (size_t i = 0; i < 5; ++i) EXPECT_LT(glm::distance(spline.point(times[i]), points[i]), 1e-14);
    for (size_t i = 0; i < 3; ++i) EXPECT_EQ(continuity(spline.piece(i), spline.piece(i + 1)), (Continuity{2, 2}));
    EXPECT_LT(glm::length(spline.jet(0).second) + glm::length(spline.jet(5).second), 1e-12);
}

TEST(Continuity, TellsGapsCornersAndChangesOfSpeed) {
    const Bezier line({{0, 0, 0}, {1, 0, 0}});
    EXPECT_EQ(continuity(line, Bezier({{2, 0, 0}, {3, 0, 0}})), (Continuity{-1, -1}));
    EXPECT_EQ(continuity(line, Bezier({{1, 0, 0}, {1, 1, 0}})), (Continuity{0, 0}));
    EXPECT_EQ(continuity(line, Bezier({{1, 0, 0}, {3, 0, 0}, {3, 1, 0}})), (Continuity{0, 1}));
    EXPECT_EQ(continuity(line, Bezier({{1, 0, 0}, {4, 0, 0}})), (Continuity{0, 2}));
}

TEST(Curve, FlatteningStaysWithinTheTolerance) {
    const Nurbs curve(Knots::clamped(4, 9), Dice(5).points<3>(9, -1, 1), {1, 9, 1, 0.1, 1, 4, 1, 1, 1});
    const std::vector<Vec3> line = curve.flatten(0.002);
    EXPECT_LT(line.size(), 200);
    for (int i = 0; i <= 1000; ++i) ASSERT_LE(distance_to<3>(line, curve.point(i / 1000.0)), 0.002) << i;
}

TEST(Curve, BadInputIsNamed) {
    const std::vector<Vec3> four = Dice(6).points<3>(4, 0, 1);
    EXPECT_REFUSED("out of order: knot 4", Knots(2, {0, 0, 0, 2, 1, 3, 3}));
    EXPECT_REFUSED("repeated", Knots(1, {0, 0, 1, 1, 2, 2}));
    EXPECT_REFUSED("need 7 knots", Nurbs(Knots::clamped(2, 5), four));
    EXPECT_REFUSED("weight is 0", Bezier(four, {1, 0, 1, 1}));
    EXPECT_REFUSED("NaN", natural_spline({{0, 0, 0}, {kNan, 0, 0}}));
    EXPECT_REFUSED("at least", Nurbs::circle(Vec3(0), 1).flatten(1e-30));
    EXPECT_REFUSED("degree", Surface::bezier(-3, 1, four));
}

TEST(Surface, ASphereIsExactAndItsMeshIsClosedAndNear) {
    const Surface sphere = Surface::revolve(Nurbs::ellipse(Vec3(0), {2, 0, 0}, {0, 0, 2}, -kPi / 2, kPi));
    EXPECT_NEAR(sphere.curvature(0.3, 0.6).gaussian, 0.25, 1e-12);
    EXPECT_NEAR(sphere.curvature(0.3, 0.6).mean, -0.5, 1e-12);
    const Mesh mesh = tessellate(sphere, 0.01);
    EXPECT_TRUE(is_watertight(mesh));
    EXPECT_NEAR(volume_of(mesh), 32 * kPi / 3, 16 * kPi * 0.01);
    for (size_t i = 0; i < mesh.positions.size(); ++i)
        ASSERT_LT(glm::distance(mesh.normals[i], mesh.positions[i] / 2.0), 1e-5) << i;
    for (const auto& [a, b, c] : mesh.triangles)
        ASSERT_GT(glm::length(mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3, 1.99);
    EXPECT_REFUSED("triangles; the limit", tessellate(sphere, 1e-9));
}

TEST(Surface, PatchesOfUnlikeCurvatureMeetWithoutCracks) {
    // A cushion of two patches with one rim: a nearly flat one, and a bulging one with u and v exchanged.
    std::vector<Vec3> flat = Dice(7).points<3>(16, 0, 0.2), bulging(16);
    for (int i = 0; i < 16; ++i) bulging[i % 4 * 4 + i / 4] = flat[i] += Vec3(glm::ivec3(i % 4, i / 4, 0));
    for (const int inner : {5, 6, 9, 10}) bulging[inner].z -= 9;
    const std::array cushion{Surface::bezier(3, 3, flat), Surface::bezier(3, 3, bulging)};
    const Mesh mesh = tessellate(cushion, 0.02);
    EXPECT_TRUE(is_watertight(mesh));
    const Mesh alone = tessellate(cushion[1], 0.02);
    for (const auto& [a, b, c] : alone.triangles) {
        const Vec2 uv = (alone.uvs[a] + alone.uvs[c]) / 2.0;
        ASSERT_LT(glm::distance(cushion[1].point(uv.x, uv.y), (alone.positions[a] + alone.positions[c]) / 2.0), 0.02);
    }
}

template <int N>
void compare_line_clippers() {
    Dice dice(N);
    const Box<N> box{Vec<N>(-1), Vec<N>(2)};
    int kept = 0;
    for (int i = 0; i < 20000; ++i) {
        Segment<N> segment{dice.point<N>(-4, 4), dice.point<N>(-4, 4)};
        if (i % 4 == 0) segment.to.x = segment.from.x = std::round(segment.from.x);
        const auto first = clip_cohen_sutherland(segment, box), second = clip_liang_barsky(segment, box);
        ASSERT_EQ(first.has_value(), second.has_value()) << i;
        ASSERT_TRUE(first || !box.contains((segment.from + segment.to) / 2.0)) << i;
        if (!first || !second) continue;
        ++kept;
        ASSERT_LT(glm::distance(first->from, second->from) + glm::distance(first->to, second->to), 1e-10) << i;
        ASSERT_TRUE(box.contains(first->from) && box.contains(first->to)) << i;
    }
    EXPECT_GT(kept, 3000);
}

TEST(Clipping, TheTwoLineClippersAgree) {
    compare_line_clippers<2>();
    compare_line_clippers<3>();
    EXPECT_REFUSED("NaN", clip_liang_barsky<2>({{kNan, 0}, {1, 1}}, {}));
}

TEST(Clipping, PolygonsKeepTheirWindingNumbersInsideTheWindow) {
    Dice dice(8);
    const Polygon window{{0, -2}, {-2, 0}, {0, 2}, {2, 0}};
    const Box2 box{{-1, -1}, {2, 1}};
    for (int i = 0; i < 2000; ++i) {
        const Polygon polygon = dice.points<2>(7, -3, 3);
        const Vec2 point = dice.point<2>(-3, 3);
        const int winding = winding_number(polygon, point);
        ASSERT_EQ(winding_number(clip_sutherland_hodgman(polygon, box), point), box.contains(point) ? winding : 0) << i;
        ASSERT_EQ(winding_number(clip_sutherland_hodgman(polygon, window), point),
                  contains(window, point, FillRule::nonzero) ? winding : 0)
            << i;
    }
    const std::vector<Vec3> slice{{9, -9, 0}, {0, 9, -9}, {-9, 0, 9}};
    EXPECT_EQ(clip_sutherland_hodgman(slice, Box3{Vec3(-1), Vec3(1)}).size(), 6);
    for (const Vec3 corner : clip_sutherland_hodgman(slice, Frustum(Mat4(1))))
        EXPECT_NEAR(glm::length(corner), std::sqrt(2), 1e-12);
    EXPECT_REFUSED("not a convex", clip_sutherland_hodgman(window, Polygon{{0, 0}, {4, 0}, {1, 1}, {0, 4}}));
}

TEST(Bounds, FrustumAndOverlapTests) {
    // A quarter-turn field of view along -z, from 1 to 3.
    const Frustum frustum(Mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0));
    EXPECT_EQ(frustum.classify(Sphere{{0, 0, -2}, 0.9}), Containment::inside);
    EXPECT_EQ(frustum.classify(Sphere{{3, 0, -2}, 0.71}), Containment::partial);
    EXPECT_EQ(frustum.classify(Sphere{{3, 0, -2}, 0.70}), Containment::outside);
    EXPECT_EQ(frustum.classify(Box3{{-1, -1, -2}, {1, 1, -1.1}}), Containment::inside);
    EXPECT_EQ(frustum.classify(Box3{{-1, -1, -5}, {1, 1, -3.1}}), Containment::outside);
    EXPECT_TRUE((Circle{{4, 5}, 5}.overlaps(Box2{{0, 0}, {1, 1}})));
    EXPECT_FALSE((Circle{{4, 5}, 4.9}.overlaps(Box2{{0, 0}, {1, 1}})));
    EXPECT_FALSE((Sphere{{0, 0, 0}, 1}.overlaps(Sphere{{2, 2, 1}, 1.9})));
    EXPECT_EQ(transformed({{0, 0, 0}, {1, 2, 3}}, Mat4(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1)).min,
              Vec3(3, 0, 0));
}

TEST(Bounds, TheSmallestBallIsFound) {
    std::vector<Vec3> points = Dice(9).points<3>(3000, -1, 1);
    for (int corner = 0; corner < 8; ++corner)
        points.push_back(Vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0);
    EXPECT_NEAR(Sphere::around(points).radius, std::sqrt(3), 1e-9);
    EXPECT_NEAR(Circle::around(Polygon{{0, 0}, {2, 0}, {1, 0}, {1, 2}}).radius, 1.25, 1e-12);
}

TEST(Polygon, TheRulesDifferInAStarsMiddle) {
    const Polygon star{{0, 10}, {6, -8}, {-9.5, 3}, {9.5, 3}, {-6, -8}};
    EXPECT_EQ(winding_number(star, {0, 0}), -2);
    EXPECT_TRUE(contains(star, {0, 0}, FillRule::nonzero));
    EXPECT_FALSE(contains(star, {0, 0}, FillRule::even_odd));
    EXPECT_FALSE(is_convex(star));
}

void expect_tiling(const std::vector<Polygon>& contours, Dice& dice) {
    Polygon all;
    for (const Polygon& contour : contours) all.insert(all.end(), contour.begin(), contour.end());
    std::vector<Polygon> tiles;
    for (const auto& [a, b, c] : triangulate(contours))
        ASSERT_GT(signed_area(tiles.emplace_back(Polygon{all[a], all[b], all[c]})), 0);
    for (const Vec2 point : dice.points<2>(200, -6, 6)) {
        int covering = 0;
        for (const Polygon& tile : tiles) covering += winding_number(tile, point);
        ASSERT_EQ(covering, int(contains(contours, point, FillRule::even_odd)));
    }
}

TEST(Triangulation, TilesSpikyOutlinesWithHolesAndIslands) {
    for (int seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Polygon> rings(3);
        for (int ring = 0; ring < 3; ++ring)
            for (int i = 0; i < 24; ++i)
                rings[ring].push_back(portable::direction(i * kPi / 12) * (2 * ring + dice.between(0.5, 2)));
        expect_tiling(rings, dice);
    }
}

TEST(Triangulation, TilesShapesThatTouchAndShareEdges) {
    for (int seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Polygon> contours{{{-4, -4}, {4, -4}, {4, 4}, {4, 4}, {-4, 4}}};
        for (int cell = 0; cell < 64; ++cell) {
            const Vec2 p(glm::ivec2(cell % 8 - 4, cell / 8 - 4));
            if (dice.uniform() < 0.3)
                contours.push_back({p, p + Vec2(1, 0), p + Vec2(1, 1), p + Vec2(0, 1)});
            else if (dice.uniform() < 0.3)
                contours.push_back({p, p + Vec2(0.5, 1), p + Vec2(1, 0.5)});
        }
        expect_tiling(contours, dice);
    }
    EXPECT_REFUSED("crosses", triangulate(std::vector<Polygon>{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}));
}

}  // namespace
}  // namespace rastrum::test
