// A closed mesh covers each sample once from the front and once from the back, or not at all: no holes, no overlaps.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <random>

#include "engine/samples.h"
#include "engine/stage.h"

namespace rastrum::engine {
namespace {

using Point = std::array<double, 3>;

constexpr int kMeshWidth = 150, kMeshHeight = 100;
constexpr double kNear = 0.5, kFar = 1000;

// A turned and stretched box, its faces cut into uneven triangles that share their corners. The eye is at the origin.
struct Box {
    Point centre, half_size;
    std::array<Point, 3> axes;
    double zoom;

    Float4 to_clip(const Point& local) const {
        Point eye = centre;
        for (int i = 0; i < 3; ++i)
            for (int c = 0; c < 3; ++c) eye[c] += axes[i][c] * half_size[i] * local[i];
        const double z = (-eye[2] * (kFar + kNear) - 2 * kFar * kNear) / (kFar - kNear);
        return {float(eye[0] * zoom), float(eye[1] * zoom), float(z), float(-eye[2])};
    }

    // How often the ray through a window position meets the box beyond the near plane, going in and going out.
    std::array<int, 2> crossings(double x, double y) const {
        const Point ray{(2 * x / kMeshWidth - 1) / zoom, (2 * y / kMeshHeight - 1) / zoom, -1};
        double in = -1e30, out = 1e30;
        for (int i = 0; i < 3; ++i) {
            double speed = 0, middle = 0;
            for (int c = 0; c < 3; ++c) speed += ray[c] * axes[i][c], middle += centre[c] * axes[i][c];
            const double a = (middle - half_size[i]) / speed, b = (middle + half_size[i]) / speed;
            in = std::max(in, std::min(a, b));
            out = std::min(out, std::max(a, b));
        }
        return {in < out && in > kNear, in < out && out > kNear};
    }

    // Nothing, where snapping may put the sample on either side of the outline.
    std::optional<std::array<int, 2>> sure_crossings(double x, double y) const {
        constexpr double kDoubt = 0.02;
        for (const double dx : {-kDoubt, kDoubt})
            for (const double dy : {-kDoubt, kDoubt})
                if (crossings(x + dx, y + dy) != crossings(x, y)) return std::nullopt;
        return crossings(x, y);
    }
};

Box random_box(std::mt19937& random, double distance, double zoom) {
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    Box box{{between(-0.3, 0.3), between(-0.3, 0.3), -distance},
            {between(0.5, 2), between(0.5, 2), between(0.5, 2)},
            {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
            zoom};
    for (int about = 0; about < 3; ++about) {
        const double angle = between(0, 7), c = std::cos(angle), s = std::sin(angle);
        for (Point& axis : box.axes) {
            double &u = axis[(about + 1) % 3], &v = axis[(about + 2) % 3];
            std::tie(u, v) = std::pair(c * u - s * v, s * u + c * v);
        }
    }
    return box;
}

std::vector<TestVertex> random_mesh(std::mt19937& random, const Box& box, int cuts) {
    std::map<std::array<int, 3>, Float4> corners;
    const auto corner = [&](const std::array<int, 3>& cell) {
        Point local;
        for (int i = 0; i < 3; ++i) {
            const bool on_face = cell[i] == 0 || cell[i] == cuts;
            local[i] = (cell[i] + (on_face ? 0 : std::uniform_real_distribution(-0.2, 0.2)(random))) * 2 / cuts - 1;
        }
        return TestVertex{corners.try_emplace(cell, box.to_clip(local)).first->second};
    };
    std::vector<TestVertex> triangles;
    for (int face = 0; face < 6; ++face) {
        for (int cell = 0; cell < cuts * cuts; ++cell) {
            std::array<TestVertex, 4> quad;
            for (int i = 0; i < 4; ++i) {
                std::array<int, 3> place;
                place[face / 2] = face % 2 * cuts;
                place[(face / 2 + 1) % 3] = cell % cuts + (i == 1 || i == 2);
                place[(face / 2 + 2) % 3] = cell / cuts + (i >= 2);
                quad[face % 2 ? i : 3 - i] = corner(place);
            }
            const size_t first = random() % 4;
            for (const size_t i : {0, 1, 2, 0, 2, 3}) triangles.push_back(quad[(first + i) % 4]);
        }
    }
    return triangles;
}

// Red counts front faces and green back faces.
void count_faces(stages::FragmentInvocation& fragment) {
    const ir::F32 front = select(fragment.front_facing(), ir::F32(1.0F), ir::F32(0.0F));
    fragment.colors[0] = {front, 1.0F - front, 0.0F, 0.0F};
}

struct MeshCase {
    const char* name;
    double distance, zoom;
    bool crosses_near_plane, crosses_guard_band;
};

class Watertight : public testing::TestWithParam<std::tuple<MeshCase, int>> {};

TEST_P(Watertight, ClosedMeshHasNoHoleAndNoOverlap) {
    const auto [kind, samples] = GetParam();
    TestStage stage(kMeshWidth, kMeshHeight, samples);
    stage.shade_with(count_faces);
    stage.renderer.set_blend(adding());
    int covered = 0, behind_near_plane = 0, past_guard_band = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        const Box box = random_box(random, kind.distance, kind.zoom);
        const std::vector<TestVertex> mesh = random_mesh(random, box, 1 + int(seed % 12));
        for (const auto& [p, color] : mesh) {
            behind_near_plane += p[3] < kNear;
            past_guard_band += p[3] > kNear && std::abs(p[0] / p[3]) * kMeshWidth / 2 > stages::kGuardBandHigh;
        }
        const int sample = int(seed) % samples;
        stage.renderer.set_raster({.sample_mask = 1U << sample});
        stage.clear();
        stage.draw(Topology::triangles, mesh);

        const std::vector<Float4> counts = stage.colors();
        const SamplePosition offset = sample_position(samples, sample);
        for (int i = 0; i < kMeshWidth * kMeshHeight; ++i) {
            const int x = i % kMeshWidth, y = i / kMeshWidth;
            const auto expected = box.sure_crossings(x + offset.x / 256.0, y + offset.y / 256.0);
            if (!expected) continue;
            const std::array<int, 2> found{int(counts[i][0] * float(samples)), int(counts[i][1] * float(samples))};
            ASSERT_EQ(found, *expected) << "seed " << seed << " at " << x << ", " << y;
            covered += found[1];
        }
    }
    EXPECT_GT(covered, kMeshWidth * kMeshHeight);
    EXPECT_EQ(behind_near_plane > 0, kind.crosses_near_plane);
    EXPECT_EQ(past_guard_band > 0, kind.crosses_guard_band);
}

INSTANTIATE_TEST_SUITE_P(Meshes, Watertight,
                         testing::Combine(testing::Values(MeshCase{"InView", 6, 2, false, false},
                                                          MeshCase{"AcrossNearPlane", 1.5, 0.4, true, false},
                                                          MeshCase{"AcrossGuardBand", 5, 2000, false, true},
                                                          MeshCase{"AcrossBoth", 0.8, 150, true, true}),
                                          testing::Values(1, 2, 4, 8)),
                         [](const auto& test) {
                             return std::get<0>(test.param).name + std::to_string(std::get<1>(test.param));
                         });

// Of a stage that the quads cover, how many samples are covered exactly once.
uint64_t count_covered_once(TestStage& stage, const std::vector<TestVertex>& quads) {
    stage.clear();
    const StencilFace count{.on_pass = StencilOp::increment};
    stage.renderer.set_tests({.front = count, .back = count});
    stage.draw(Topology::quads, quads);
    const auto counter = std::make_shared<SampleCounter>();
    stage.renderer.set_sample_counter(counter);
    stage.renderer.set_tests({.front = {Compare::equal, 1}});
    stage.fill(stage.bounds(), {});
    stage.renderer.flush();
    return *counter;
}

// From before 0 to past `side`. Neighbours share the corners that `place` gives.
template <class Place>
std::vector<TestVertex> grid_of_quads(int side, int cell, Place place) {
    std::map<std::pair<int, int>, TestVertex> corners;
    const auto corner = [&](int x, int y) { return corners.try_emplace({x, y}, place(x, y)).first->second; };
    std::vector<TestVertex> quads;
    for (int y = -cell; y < side; y += cell)
        for (int x = -cell; x < side; x += cell)
            quads.insert(quads.end(),
                         {corner(x, y), corner(x + cell, y), corner(x + cell, y + cell), corner(x, y + cell)});
    return quads;
}

// Corners exactly on samples put many samples exactly on edges, where only the fill rule decides.
TEST(FillRule, GridOnSamplePositionsCoversEachSampleOnce) {
    constexpr int kSide = 128, kCell = 8;
    for (const int samples : {1, 2, 4, 8}) {
        std::mt19937 random(samples);
        TestStage stage(kSide, kSide, samples);
        const SamplePosition offset = sample_position(samples, 0);
        const std::vector<TestVertex> quads = grid_of_quads(kSide, kCell, [&](int x, int y) {
            return stage.at(x + int(random() % 3) + offset.x / 256.0, y + int(random() % 3) + offset.y / 256.0);
        });
        EXPECT_EQ(count_covered_once(stage, quads), uint64_t(kSide * kSide * samples));
    }
}

// Most of these are dropped before set-up. Corners and samples both lie on sixteenths of a pixel.
TEST(FillRule, TrianglesAroundTheSizeOfAPixelCoverEachSampleOnce) {
    constexpr int kSide = 32, kSteps = 16;
    for (const int samples : {1, 2, 4, 8}) {
        for (const int cell : {5, 9, 15, 16, 23, 31}) {
            std::mt19937 random(cell);
            TestStage stage(kSide, kSide, samples);
            const auto moved = [&](int step) { return double(step + int(random() % (cell / 4 + 1))) / kSteps; };
            const std::vector<TestVertex> quads = grid_of_quads(kSide * kSteps, cell, [&](int x, int y) {
                const double across = moved(x);
                return stage.at(across, moved(y));
            });
            EXPECT_EQ(count_covered_once(stage, quads), uint64_t(kSide * kSide * samples))
                << samples << " samples, cells of " << cell;
        }
    }
}

}  // namespace
}  // namespace rastrum::engine
