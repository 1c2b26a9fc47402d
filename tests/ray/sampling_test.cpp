#include "toolkit/ray/sampling.h"

#include <gtest/gtest.h>

#include <set>

#include "rastrum/image.h"
#include "toolkit/ray/microfacet.h"
#include "toolkit/ray/sequence.h"

namespace rastrum::ray {
namespace {

template <class Integrand>
double integral(Integrand integrand) {
    constexpr int kCount = 1 << 14;
    double sum = 0;
    for (int index = 0; index < kCount; ++index) sum += integrand(Sequence(1, 2, index).square());
    return sum / kCount;
}

TEST(Sequence, EachDrawOfAStreamFillsEveryGridOfItsSize) {
    for (int draw = 0; draw < 6; ++draw) {
        for (int columns = 1; columns <= 64; columns *= 2) {
            std::set<std::pair<int, int>> cells;
            for (int index = 0; index < 64; ++index) {
                Sequence numbers(5, 77, index);
                for (int skipped = 0; skipped < draw; ++skipped) numbers.square();
                const Vec2 point = numbers.square();
                cells.emplace(point.x * columns, point.y * 64 / columns);
            }
            EXPECT_EQ(cells.size(), 64u) << "draw " << draw << ", " << columns << " columns";
        }
    }
}

TEST(Sequence, DrawsAndStreamsAreIndependent) {
    constexpr int kStreams = 4096, kSamples = 4;
    Grid<int> counts(8, 8);
    for (int sample = 0; sample < kStreams * kSamples; ++sample) {
        Sequence numbers(0, sample / kSamples, sample % kSamples);
        const double first = numbers.uniform();
        ++counts(int(first * 8), int(numbers.square().y * 8));
    }
    double chi_squared = 0;
    for (const int count : counts.values()) chi_squared += squared(count - 256) / 256;
    EXPECT_LT(chi_squared, 103) << "one run in a thousand is above this, with 63 degrees of freedom";
}

TEST(Sampling, ShapesHaveTheirMoments) {
    EXPECT_NEAR(integral([](Vec2 u) { return squared(sample_disc(u).x); }), 0.25, 1e-4);
    EXPECT_NEAR(integral([](Vec2 u) { return sample_cosine(u).z; }), 2 / 3.0, 1e-4);
    EXPECT_NEAR(integral([](Vec2 u) { return squared(sample_cap(u, 2).y); }), 1 / 3.0, 1e-4);
    EXPECT_NEAR(integral([](Vec2 u) { return sample_triangle(u).x * sample_triangle(u).y; }), 1 / 12.0, 1e-4);
}

TEST(Sampling, ADistributionNeverChoosesWhatWeighsNothing) {
    Distribution weights;
    for (const double weight : {0, 1, 0, 3, 0}) weights.add(weight);
    EXPECT_NEAR(integral([&](Vec2 u) { return double(weights.choose(u.x)); }), 2.5, 1e-4);
    for (double u : {0.0, 0.25, 1.0}) EXPECT_GT(weights.chance(weights.choose(u)), 0);
}

TEST(Facets, ReflectionsFollowTheirDensity) {
    const auto probe = [](Vec3 to) { return squared(1 + to.x) * (2 + to.y) * std::max(to.z, 0.0); };
    for (const double roughness : {0.4, 0.7, 1.0}) {
        for (const double cosine : {0.2, 0.6, 1.0}) {
            const Vec3 from(std::sqrt(1 - cosine * cosine), 0, cosine);
            const Facets facets(roughness, from);
            const double sampled = integral([&](Vec2 u) { return probe(reflected(from, facets.sample(u))); });
            const double weighed =
                integral([&](Vec2 u) { return 2 * kPi * probe(sample_cap(u, 1)) * facets.density(sample_cap(u, 1)); });
            EXPECT_NEAR(sampled / weighed, 1, 0.01) << roughness << ", " << cosine;
        }
    }
}

TEST(Facets, TheRoughestSeenHeadOnReflectsOneLessLnTwoAtOneBounce) {
    EXPECT_NEAR(Facets(1, {0, 0, 1}).albedo(), 1 - std::log(2.0), 2e-3);
}

}  // namespace
}  // namespace rastrum::ray
