// The closed forms for discs, cylinders, cones and tori, against the search that serves any patch.
#include "toolkit/ray/lathe.h"

#include <gtest/gtest.h>

#include "toolkit/ray/patch.h"
#include "toolkit/ray/sampling.h"
#include "toolkit/support/random.h"

namespace rastrum::ray {
namespace {

SurfaceShape turned_line(Vec2 from, Vec2 to) {
    return lathe_shape(Nurbs(Knots::clamped(1, 2), {Vec3(from, 0), Vec3(to, 0)}));
}

std::vector<Patch> patches_of(const SurfaceShape& shape) {
    std::vector<Patch> patches;
    for (const Surface& surface : shape.surfaces)
        patches.insert(patches.end(), surface.patches().begin(), surface.patches().end());
    return patches;
}

double searched_distance(std::span<const Piece> pieces, Ray ray) {
    for (const Piece& piece : pieces)
        if (const std::optional<PatchHit> hit = intersect(piece, ray)) ray.far = hit->distance;
    return ray.far;
}

// From inside or outside, along an axis or not, and close by the shape or anywhere.
Ray random_ray(std::span<const Patch> patches, detail::Random& random) {
    const auto anywhere = [&] { return Vec3{random.uniform(), random.uniform(), random.uniform()} * 4.0 - 2.0; };
    const Patch& patch = patches[random.bits() % patches.size()];
    const Vec3 near = patch.jet({random.uniform(), random.uniform()}).point + anywhere() * 1e-3;
    const Vec3 target = random.bits() % 2 ? anywhere() : near;
    Vec3 direction = anywhere();
    for (uint64_t zeros = random.bits() % 3; zeros > 0; --zeros) direction[int(random.bits() % 3)] = 0;
    return {target - direction * random.uniform(), direction, 0, kInfinity};
}

TEST(Lathe, CrossingsAreThoseOfItsPatches) {
    const std::vector<SurfaceShape> shapes{disc_shape(1.5),
                                           cylinder_shape(1, 1, 2),
                                           cylinder_shape(1, 0, 2),
                                           cylinder_shape(0.3, 1.2, 0.5, false),
                                           cylinder_shape(0.002, 0.002, 3),
                                           turned_line({1, 0.5}, {0.2, 0.5 + 1e-9}),
                                           turned_line({0.5, 1}, {1, -0.3}),
                                           torus_shape(1, 0.4),
                                           torus_shape(1, 0.99),
                                           torus_shape(1.5, 0.002)};
    for (size_t index = 0; index < shapes.size(); ++index) {
        const std::optional<Lathe> lathe = Lathe::of(shapes[index]);
        ASSERT_TRUE(lathe) << index;
        const std::vector<Patch> patches = patches_of(shapes[index]);
        std::vector<Piece> pieces;
        for (const Patch& patch : patches) split_until_flat(patch, pieces);
        detail::Random random(index);
        for (int round = 0; round < 2000; ++round) {
            const Ray ray = random_ray(patches, random);
            const std::optional<Lathe::Crossing> found = lathe->intersect(ray);
            const double expected = searched_distance(pieces, ray);
            ASSERT_EQ(bool(found), expected < kInfinity) << "shape " << index << ", ray " << round;
            if (!found) continue;
            ASSERT_NEAR(found->distance, expected, 1e-7) << "shape " << index << ", ray " << round;
            const Lathe::Place place = lathe->locate(found->band, found->point);
            const Vec3 point = ray.origin + found->distance * ray.direction;
            ASSERT_LT(glm::distance(patches[place.patch].jet(place.local).point, point), 1e-11) << index;
        }
    }
}

TEST(Lathe, NoRayGetsThroughAnApexOrARim) {
    const std::optional<Lathe> cone = Lathe::of(cylinder_shape(1, 0, 2));
    detail::Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const Vec2 rim = portable::direction(2 * kPi * random.uniform());
        const Vec3 inside(0.2 * random.uniform(), -random.uniform(), 0);
        for (const Vec3& target : {Vec3(0, 1, 0), Vec3(rim.x, -1, rim.y)}) {
            const auto found = cone->intersect({4.0 * target - 3.0 * inside, inside - target, 0, kInfinity});
            ASSERT_TRUE(found) << round;
            ASSERT_NEAR(found->distance, 3, 1e-9) << round;
        }
    }
}

TEST(Lathe, OtherShapesAreLeftToTheSearch) {
    EXPECT_FALSE(Lathe::of({}));
    EXPECT_FALSE(Lathe::of(torus_shape(1, 1.5)));
    EXPECT_FALSE(Lathe::of(turned_line({-1, 0}, {1, 1})));
    EXPECT_FALSE(Lathe::of(lathe_shape(Nurbs::ellipse({1, 0, 0}, {-0.3, 0, 0}, {0, -0.4, 0}))));
    EXPECT_FALSE(Lathe::of({{Surface::revolve(Nurbs(Knots::clamped(1, 2), {{1, 0, 0}, {1, 0, 1}}))}}));
}

TEST(Lathe, OnlyWhatFacesOutwardsIsConvex) {
    for (const SurfaceShape& shape : {disc_shape(1), cylinder_shape(1, 0.5, 2), cylinder_shape(1, 1, 2, false)})
        EXPECT_TRUE(Lathe::of(shape)->is_convex());
    SurfaceShape waisted = turned_line({2, 0}, {1, 1});
    waisted.surfaces.push_back(turned_line({1, 1}, {2, 2}).surfaces[0]);
    for (const SurfaceShape& shape : {torus_shape(1, 0.4), turned_line({1, 1}, {1, 0}), waisted})
        EXPECT_FALSE(Lathe::of(shape)->is_convex());
}

}  // namespace
}  // namespace rastrum::ray
