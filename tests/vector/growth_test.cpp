// Work is counted, never timed.
#include "toolkit/support.h"
#include "toolkit/vector/bsp.h"
#include "toolkit/vector/depth_sort.h"
#include "toolkit/vector/intersections.h"
#include "toolkit/vector/line_visibility.h"

namespace rastrum::drawing {
namespace {

void add_test_face(Faces& faces, Vec3 a, Vec3 b, Vec3 c, bool opaque = true) {
    const Vec3 middle(500, 500, 2000);
    faces.add_places({{}, faces.size(), 0, opaque}, std::array{a + middle, b + middle, c + middle});
}

template <class Surface>
void add_sheet(Faces& faces, int columns, int rows, bool opaque, Surface surface) {
    const auto at = [&](int i, int j) { return surface(double(i) / columns, double(j) / rows); };
    for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i) {
            add_test_face(faces, at(i, j), at(i + 1, j), at(i + 1, j + 1), opaque);
            add_test_face(faces, at(i, j), at(i + 1, j + 1), at(i, j + 1), opaque);
        }
    }
}

Vec3 tilted(Vec3 p) {
    return {0.8 * p.x + 0.36 * p.y - 0.48 * p.z, 0.8 * p.y + 0.6 * p.z, 0.6 * p.x - 0.48 * p.y + 0.64 * p.z};
}
Vec2 around(double turns) { return {std::cos(2 * kPi * turns), std::sin(2 * kPi * turns)}; }

void add_ball(Faces& faces, int size, Vec3 center, bool opaque = true) {
    add_sheet(faces, 2 * size, size, opaque, [&](double u, double v) {
        return center + 300.0 * tilted(Vec3(around(u) * around(v / 2).y, around(v / 2).x));
    });
}

// Each of these has a number of faces that grows as the square of the size.
Faces ball(int size) {
    Faces faces;
    add_ball(faces, size, Vec3(0));
    return faces;
}

Faces crossing_glass_balls(int size) {
    Faces faces;
    add_ball(faces, size / 2, {-90, 10, 30}, false);
    add_ball(faces, size / 2, {100, 0, 0}, false);
    return faces;
}

Faces ball_through_floor(int size) {
    Faces faces = ball(size);
    add_sheet(faces, 1, 1, true, [](double u, double v) { return Vec3(900 * u - 450, 900 * v - 450, 200 * v); });
    return faces;
}

Faces cone_of_slivers(int size) {
    Faces faces;
    add_sheet(faces, 4 * size * size, 1, true,
              [](double u, double v) { return tilted(Vec3(400 * v * around(u), -50 * v)); });
    return faces;
}

Faces wall_behind_tiles(int size) {
    Faces faces;
    add_sheet(faces, 1, 1, true, [](double u, double v) { return Vec3(500 * u - 250, 500 * v - 250, -600); });
    add_sheet(faces, size, size, true,
              [](double u, double v) { return tilted(Vec3(1400 * u - 700, 1400 * v - 700, 0)); });
    return faces;
}

uint64_t steps_to_sort(const Faces& faces) {
    Work work(faces.size(), 1);
    EXPECT_LT(sort_by_depth(faces, work).faces.size(), 3 * faces.size());
    return work.spent();
}

uint64_t steps_to_draw_edges(const Faces& faces) {
    Work work(faces.size(), 1);
    const FaceIndex index(faces, work);
    intersection_lines(index);
    LineVisibility visibility(index, {});
    for (uint32_t i = 0; i < faces.size(); ++i) {
        const auto place = [&](int corner) {
            return Vec3(faces.corners(i)[corner], faces[i].nearness(faces.corners(i)[corner]));
        };
        visibility.parts({place(0), place(1)});
    }
    return work.spent();
}

// Nine times the faces: a quadratic method would take 81 times the work.
TEST(Growth, WorkIsNearLinear) {
    int number = 0;
    for (const auto make : {ball, crossing_glass_balls, ball_through_floor, cone_of_slivers, wall_behind_tiles}) {
        const Faces small = make(16), large = make(48);
        EXPECT_LT(steps_to_sort(large), 18 * steps_to_sort(small)) << number;
        EXPECT_LT(steps_to_draw_edges(large), 18 * steps_to_draw_edges(small)) << number;
        ++number;
    }
}

TEST(Growth, TheTreeOfAConvexSurfaceIsBalanced) {
    const auto steps = [](int size) {
        Work work(0, 1);
        Faces sorted;
        sort_by_bsp(ball(size), sorted, work);
        return work.spent();
    };
    EXPECT_LT(steps(48), 18 * steps(16));
}

TEST(Growth, ALongChainOfOverlapsNeedsNoDeepStack) {
    constexpr uint32_t kShingles = 100000;
    Faces faces;
    for (uint32_t i = 0; i < kShingles; ++i) {
        const Vec3 corner(i * 0.01, 0, i * 0.01);
        add_test_face(faces, corner, corner + Vec3(0.015, 0, 0), corner + Vec3(0, 0.015, 0));
    }
    Work work(kShingles, 2);
    const Coats coats = sort_by_depth(faces, work);
    ASSERT_EQ(coats.faces.size(), kShingles);
    EXPECT_EQ(coats.coat_of_face.front(), kShingles - 1);
}

TEST(Growth, ThreadsChangeNothing) {
    const Faces faces = crossing_glass_balls(32);
    Work alone(faces.size(), 1), shared(faces.size(), 4);
    EXPECT_EQ(sort_by_depth(faces, alone).coat_of_face, sort_by_depth(faces, shared).coat_of_face);
    EXPECT_EQ(alone.spent(), shared.spent());
}

TEST(Growth, ASpentAllowanceIsARefusal) {
    Work work(0, 1);
    work.spend((uint64_t{1} << 28) - 1000);
    EXPECT_REFUSED("overlap or cross", sort_by_depth(ball(16), work));
}

}  // namespace
}  // namespace rastrum::drawing
