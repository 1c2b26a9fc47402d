// The chaos game: Barnsley, "Fractals Everywhere", 1988. A point that is moved by one randomly picked map after another
// is drawn onto the attractor, and then wanders all over it. Work is cut into jobs of a fixed size, each seeded by its
// number, and counts add up to the same in any order, so threads change nothing.
#include <algorithm>
#include <tuple>

#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/fractals.h"
#include "rastrum/transform.h"
#include "toolkit/procedural/kernels.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"
#include "toolkit/support/random.h"

namespace rastrum {
namespace {

constexpr size_t kSettlingSteps = 4096, kPilotPoints = 1 << 14, kSamplesPerJob = 1 << 17, kStepsPerBatch = 64;
constexpr size_t kTallyBytes = size_t{1} << 30;  // for the counts of all threads together

std::vector<double> running_weights(std::span<const IfsMap> maps) {
    detail::check_range(double(maps.size()), 1, kMaxIfsMaps, "the number of maps");
    std::vector<double> totals;
    for (const IfsMap& map : maps) {
        detail::check_all_finite(std::array{map.linear[0], map.linear[1], map.linear[2], map.offset},
                                 "a map's coefficient");
        detail::check_positive(map.weight, "a map's weight");
        totals.push_back(map.weight + (totals.empty() ? 0 : totals.back()));
    }
    return totals;
}

// A point of the attractor. Any start leads there only if the product of the maps shrinks every direction.
Vec3 settled_point(std::span<const IfsMap> maps, std::span<const double> totals, detail::Random& random) {
    Vec3 point(0);
    Mat3 product(1);
    for (size_t step = 0; step < kSettlingSteps; ++step) {
        const IfsMap& map = maps[random.choose(totals)];
        point = map.linear * point + map.offset;
        product = map.linear * product;
        if (glm::length(product[0]) + glm::length(product[1]) + glm::length(product[2]) < 1e-17) return point;
    }
    detail::fail({"the maps do not contract, or too slowly, so there is no attractor to draw"});
}

Transform pixels_from_plane(const IfsView& view, std::span<const Vec3> pilot) {
    const Vec2 size(view.width, view.height);
    const Transform flip{{1, 0}, {0, -1}, {0, size.y}};
    if (!view.window) {
        Box2 box;
        for (const Vec3& point : pilot) box.add(Vec2(point));
        return flip * Transform::fitting(box, {size * 0.04, size * 0.96});
    }
    for (int axis = 0; axis < 2; ++axis) detail::check_positive(view.window->size()[axis], "the window's size");
    return flip * Transform::scaling(size / view.window->size()) * Transform::translation(-view.window->min);
}

// The game, moved into pixel coordinates, where single precision is enough wherever the attractor is.
class PixelGame {
public:
    PixelGame(std::span<const IfsMap> maps, const IfsView& view)
        : seed_(view.seed), game_{{}, true, view.width, view.height} {
        starts_ = ifs_points(maps, kPilotPoints, view.seed);
        const Transform placing = pixels_from_plane(view, starts_);
        const Mat3 scale(Vec3(placing.x_axis, 0), Vec3(placing.y_axis, 0), Vec3(0, 0, 1));
        const Vec3 shift(placing.origin, 0);
        for (Vec3& start : starts_) start = scale * start + shift;
        const std::vector<double> totals = running_weights(maps);
        for (size_t i = 0; i < maps.size(); ++i) {
            const Mat3 linear = scale * maps[i].linear * glm::inverse(scale);
            const Vec3 offset = scale * maps[i].offset + shift - linear * shift;
            detail::ChaosMap& map = maps_.emplace_back();
            for (int entry = 0; entry < 12; ++entry)
                map.rows[entry] = float(entry % 4 == 3 ? offset[entry / 4] : linear[entry % 4][entry / 4]);
            map.threshold = int32_t((i == 0 ? 0 : totals[i - 1] / totals.back()) * (0x1p32 - 1) - 0x1p31);
            game_.planar &= Vec2(linear[2]) == Vec2(0);
        }
        game_.maps = maps_;
    }

    // `tally` has a place for each pixel, and one more for misses.
    void play(size_t job, size_t samples, std::vector<uint32_t>& tally) const {
        detail::Random random(detail::Random(seed_).bits() + job);
        detail::ChaosOrbits orbits;
        for (int i = 0; i < detail::kOrbits; ++i) {
            const glm::vec3 start(starts_[random.bits() % starts_.size()]);
            std::tie(orbits.x[i], orbits.y[i], orbits.z[i]) = std::tuple(start.x, start.y, start.z);
            orbits.random[i] = uint32_t(random.bits());
            orbits.stream[i] = uint32_t(random.bits());
        }
        std::array<detail::PerOrbit<int32_t>, kStepsPerBatch> pixels{};
        while (samples > 0) {
            detail::play_chaos_game(game_, orbits, pixels);
            for (const detail::PerOrbit<int32_t>& step : pixels) {
                const size_t count = std::min(samples, step.size());
                for (const int32_t pixel : std::span(step).first(count)) ++tally[pixel];
                samples -= count;
            }
        }
    }

private:
    uint64_t seed_;
    std::vector<Vec3> starts_;
    std::vector<detail::ChaosMap> maps_;
    detail::ChaosGame game_;
};

}  // namespace

std::vector<Vec3> ifs_points(std::span<const IfsMap> maps, size_t count, uint64_t seed) {
    detail::check_range(double(count), 0, kMaxIfsPoints, "the number of points");
    const std::vector<double> totals = running_weights(maps);
    detail::Random random(seed);
    Vec3 point = settled_point(maps, totals, random);
    std::vector<Vec3> points(count);
    for (Vec3& next : points) {
        const IfsMap& map = maps[random.choose(totals)];
        next = point = map.linear * point + map.offset;
    }
    return points;
}

Grid<uint32_t> ifs_density(std::span<const IfsMap> maps, const IfsView& view) {
    detail::check_range(double(view.samples), 0, kMaxIfsSamples, "the number of samples");
    Grid<uint32_t> counts(view.width, view.height);
    const PixelGame game(maps, view);
    const size_t pixels = counts.values().size(), jobs = (view.samples + kSamplesPerJob - 1) / kSamplesPerJob;
    // Each thread counts alone. One more is worth having only if it has more samples to count than pixels to merge.
    const size_t affordable = std::min<size_t>(kTallyBytes / sizeof(uint32_t), view.samples) / pixels;
    std::vector<std::vector<uint32_t>> tallies(std::clamp<size_t>(affordable, 1, thread_count()));
    parallel_for(jobs, int(tallies.size()), [&](size_t job, int thread) {
        tallies[thread].resize(pixels + 1);
        game.play(job, std::min(kSamplesPerJob, view.samples - job * kSamplesPerJob), tallies[thread]);
    });
    for (const std::vector<uint32_t>& tally : tallies)
        for (size_t i = 0; i + 1 < tally.size(); ++i) counts.values()[i] += tally[i];
    return counts;
}

Image shade_density(const Grid<uint32_t>& counts, const Color& ink) {
    const double full = portable::log(1.0 + *std::max_element(counts.values().begin(), counts.values().end()));
    Image image(counts.width(), counts.height());
    std::transform(counts.values().begin(), counts.values().end(), image.values().begin(), [&](uint32_t count) {
        return count == 0 ? Rgba8() : ink.with_alpha(ink.a * portable::log(1.0 + count) / full).to_rgba8();
    });
    return image;
}

}  // namespace rastrum
