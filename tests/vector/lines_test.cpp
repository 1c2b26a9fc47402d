#include "toolkit/vector/pen_order.h"
#include "vector/support.h"

namespace rastrum::test {
namespace {

// Lengths are a unit to 50 pixels, and along the axes, sqrt(2 / 3) of that.
Scene isometric_scene(DrawStyle style = DrawStyle::hidden_line) {
    Scene scene = empty_scene(Projection::orthographic, style);
    scene.nodes[0].placement.translation = Vec3(5);
    scene.nodes[0].placement.target = Vec3(0);
    return scene;
}

double isometric_length(double units) { return units * 50 * std::sqrt(2.0 / 3); }

TEST(HiddenLine, ACubeShowsNineEdgesInTwoStrokes) {
    Scene scene = isometric_scene();
    add_shape(scene, box_shape(Vec3(2)));
    const std::string svg = svg_of(scene);
    EXPECT_NEAR(total_length(subpaths(svg)), isometric_length(18), 0.1);
    EXPECT_EQ(subpaths(svg).size(), 2u);
    EXPECT_EQ(occurrences(svg, "<path"), occurrences(svg, "fill=\"none\""));
}

TEST(HiddenLine, HiddenEdgesAreHalfInked) {
    Scene scene = isometric_scene();
    add_shape(scene, box_shape(Vec3(2)));
    scene.settings.dash_hidden = true;
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), isometric_length(18 + 6.0 / 2), 0.5);
}

TEST(HiddenLine, ACubeSeenSquarelyIsOneSquare) {
    Scene scene = empty_scene(Projection::orthographic, DrawStyle::hidden_line);
    add_shape(scene, box_shape(Vec3(2)));
    scene.settings.dash_hidden = true;
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), 400, 0.05);
}

TEST(HiddenLine, ASphereIsItsCircleOfTangency) {
    Scene scene = empty_scene(Projection::perspective, DrawStyle::hidden_line);
    add_shape(scene, SphereShape{1.5}).placement.rotation = from_euler_angles({0.4, 0.3, 0.2});
    const double radius = 100 / std::tan(radians(20)) * std::tan(std::asin(1.5 / 6));
    const std::vector<Polygon> strokes = subpaths(svg_of(scene));
    EXPECT_NEAR(total_length(strokes), 2 * kPi * radius, 0.01 * 2 * kPi * radius);
    EXPECT_LE(strokes.size(), 2u);
    for (const Polygon& stroke : strokes)
        for (const Vec2 point : stroke) EXPECT_NEAR(glm::distance(point, Vec2(100)), radius, 0.25);
}

// A bar, 1 thick, stands out of two sides of a cube and covers none of its nine edges.
TEST(HiddenLine, CrossingBoxesShowWhereTheyMeet) {
    Scene scene = isometric_scene();
    add_shape(scene, box_shape(Vec3(2)));
    add_shape(scene, box_shape({2.8, 1, 1}));
    // The near stub, 0.4 long, has its end's 4 edges, 3 along its length and 2 at its root. The far one is hidden.
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), isometric_length(18 + 4 + 3 * 0.4 + 2), 0.3);
}

TEST(HiddenLine, ALineIsCutExactlyAtAnOccluder) {
    Scene scene = empty_scene(Projection::perspective, DrawStyle::hidden_line);
    add_shape(scene, square(0.5, 2));
    add_shape(scene, loose(Topology::lines, {{-1.5, 0, 0}, {1.5, 0, 0}}));
    const double focal = 100 / std::tan(radians(20)), side = focal / 4;
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), 4 * side + focal * 3 / 6 - side, 0.06);
}

TEST(HiddenLine, WindingAndRepeatedTrianglesAddNoLines) {
    Scene scene = empty_scene(Projection::orthographic, DrawStyle::hidden_line);
    PackedMesh mesh = square(1, 0);
    mesh.indices = {0, 1, 2, 5, 4, 3, 2, 1, 0};
    add_shape(scene, mesh);
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), 400, 0.01);
}

TEST(Wireframe, ShowsHiddenEdgesToo) {
    Scene scene = isometric_scene(DrawStyle::wireframe);
    add_shape(scene, box_shape(Vec3(2)));
    scene.settings.edge_angle = 1;
    EXPECT_NEAR(total_length(subpaths(svg_of(scene))), isometric_length(24), 0.1);
}

TEST(Edges, LieOverTheFacesAtFullWidth) {
    Scene scene = isometric_scene(DrawStyle::edges);
    add_shape(scene, box_shape(Vec3(2)), unlit({255, 0, 0, 255}));
    scene.settings.line_color = kBlack;
    scene.settings.line_width = 4;
    const Image picture = viewed(svg_of(scene));
    for (int x = 97; x < 103; ++x) EXPECT_EQ(picture(x, 140).r, x == 97 || x == 102 ? 255 : 0) << x;
    EXPECT_EQ(picture(100, 60).r, 255);
}

TEST(PenOrder, TravelIsNearTheShortestTour) {
    Dice dice(2);
    std::vector<Polygon> strokes(10000);
    for (Polygon& stroke : strokes) {
        const Vec2 start = dice.point<2>(0, 1000);
        stroke = {start, start + dice.point<2>(-1, 1)};
    }
    const std::vector<Polygon> ordered = drawing::in_pen_order(strokes);
    EXPECT_NEAR(total_length(ordered), total_length(strokes), 1e-6);
    double travel = 0;
    for (size_t i = 1; i < ordered.size(); ++i) travel += glm::distance(ordered[i - 1].back(), ordered[i].front());
    // Beardwood, Halton and Hammersley: the shortest tour of n random points in an area A is about 0.71 sqrt(n A).
    EXPECT_LT(travel, 1.3 * 0.71 * std::sqrt(1e4 * 1e6));
}

}  // namespace
}  // namespace rastrum::test
