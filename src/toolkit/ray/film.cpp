// Each pixel takes a few jittered samples, and doubles them until its error is too small to see (after Mitchell,
// "Generating antialiased images at low sampling densities", 1987). A tile takes the first samples of the pixels around
// it again, so it waits for no other, and tiles are added up in a fixed order.
#include "toolkit/ray/film.h"

#include <mutex>

#include "base/settings.h"
#include "base/workers.h"
#include "toolkit/ray/pixel_filter.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// Where pixels start with one sample, tiles are quick and the pixels around them are a large part of the work.
constexpr int kTileSide = 32, kQuickTileSide = 64;
// With fewer samples than this, a pixel's own agreement says too little.
constexpr int kTrustedSamples = 4;

using detail::Lanes;

struct Moments {
    Lanes sum{}, squares{};
    int count = 0;

    void add(Lanes value) { *this += {value, value * value, 1}; }
    void operator+=(const Moments& other) {
        sum += other.sum;
        squares += other.squares;
        count += other.count;
    }

    // The greatest variance of any channel, in stored values: about the root of the light, or its logarithm past white.
    float visible_variance(float exposure) const {
        const float share = 1 / float(count);
        const Lanes average = sum * share, variance = squares * share - average * average;
        const Lanes level = average * exposure + 0.01f;
        const Lanes seen = variance * (0.25f * exposure * exposure) / (level > 1 ? level * level : level);
        return std::max({seen[0], seen[1], seen[2], variance[3]});
    }
};

struct Exposure {
    const RenderSettings& settings;
    SampleBudget budget;
    SampleTracer trace;
    FilterTable filter;
    float gain;
    int tile_side;
};

// The weighted sums that the samples of one tile add to its pixels and those within the filter's reach.
class Tile {
public:
    Tile(const Exposure& exposure, glm::ivec2 corner)
        : exposure_(&exposure),
          corner_(corner),
          size_(glm::min(glm::ivec2(exposure.settings.width, exposure.settings.height) - corner, exposure.tile_side)),
          sums_(size_.x + 2 * exposure.filter.reach(), size_.y + 2 * exposure.filter.reach()) {}

    [[gnu::flatten]] void expose() {
        const SampleBudget& budget = exposure_->budget;
        const int rim = budget.least < budget.most;
        Grid<Moments> firsts(size_.x + 2, size_.y + 2);
        std::vector<Sample> kept;
        kept.reserve(size_t(size_.x) * size_.y * budget.least * rim);
        for (int y = -rim; y < size_.y + rim; ++y)
            for (int x = -rim; x < size_.x + rim; ++x) firsts(x + 1, y + 1) = take_first({x, y}, rim ? &kept : nullptr);
        for (int pixel = 0; pixel < size_.x * size_.y * rim; ++pixel)
            refine({pixel % size_.x, pixel / size_.x}, firsts,
                   std::span(kept).subspan(size_t(pixel) * budget.least, budget.least));
    }

    void add_to(FloatImage& colors, Grid<float>& weights) const {
        const glm::ivec2 origin = corner_ - exposure_->filter.reach();
        for (int y = std::max(origin.y, 0); y < std::min(origin.y + sums_.height(), colors.height()); ++y) {
            for (int x = std::max(origin.x, 0); x < std::min(origin.x + sums_.width(), colors.width()); ++x) {
                colors(x, y) += detail::from_lanes(sums_(x - origin.x, y - origin.y).color);
                weights(x, y) += sums_(x - origin.x, y - origin.y).weight;
            }
        }
    }

private:
    struct Sample {
        Float2 jitter;
        Lanes color;
    };
    struct Sum {
        Lanes color{};
        float weight = 0;
    };

    Sample take(glm::ivec2 local, uint32_t index) const {
        const glm::ivec2 pixel = corner_ + local;
        Sequence numbers(exposure_->settings.seed, uint64_t(pixel.y) << 16 | pixel.x, index);
        const Vec2 jitter = exposure_->budget.most == 1 ? Vec2(0.5) : numbers.square();
        return {jitter, exposure_->trace(Vec2(pixel) + jitter, index, numbers)};
    }

    // The tile's own samples go to `kept` or, if no more will follow, straight to the sums. A pixel around the
    // tile takes a quarter as many, which stand for the rest.
    Moments take_first(glm::ivec2 local, std::vector<Sample>* kept) {
        const glm::ivec2 pixel = corner_ + local;
        Moments moments;
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= exposure_->settings.width || pixel.y >= exposure_->settings.height)
            return moments;
        const bool is_own = local.x >= 0 && local.y >= 0 && local.x < size_.x && local.y < size_.y;
        const int least = exposure_->budget.least, count = is_own ? least : (least + 3) / 4;
        for (int index = 0; index < count; ++index) {
            const Sample sample = take(local, index);
            moments.add(sample.color);
            if (!kept) spread(local, sample, least);
            if (kept && is_own) kept->push_back(sample);
        }
        const float repeats = float(least) / float(count);
        return {moments.sum * repeats, moments.squares * repeats, least};
    }

    void refine(glm::ivec2 local, const Grid<Moments>& firsts, std::span<const Sample> first_samples) {
        Moments own = firsts(local.x + 1, local.y + 1), around;
        for (int near = 0; near < 9; ++near) around += firsts(local.x + near % 3, local.y + near / 3);
        const float nearby = around.visible_variance(exposure_->gain);
        thread_local std::vector<Sample> more;
        more.clear();
        while (needs_more(own, nearby))
            for (const int count = std::min(2 * own.count, exposure_->budget.most); own.count < count;)
                own.add(more.emplace_back(take(local, own.count)).color);
        for (const Sample& sample : first_samples) spread(local, sample, own.count);
        for (const Sample& sample : more) spread(local, sample, own.count);
    }

    // The neighbourhood keeps a say, so that a pixel whose first samples happen to agree does not stop.
    bool needs_more(const Moments& own, float nearby) const {
        if (own.count >= exposure_->budget.most) return false;
        const auto count = float(own.count);
        const float worth = exposure_->budget.is_stratified ? count * std::sqrt(count) : count;
        const float variance =
            own.count < kTrustedSamples ? nearby : own.visible_variance(exposure_->gain) + nearby / (2 * worth);
        return variance > worth * squared(exposure_->settings.adaptive_threshold);
    }

    // Each pixel's samples weigh the same in all, however many it took.
    void spread(glm::ivec2 local, const Sample& sample, int count) {
        const FilterTable::Weights &across = exposure_->filter.at(sample.jitter.x),
                                   &down = exposure_->filter.at(sample.jitter.y);
        const int taps = 2 * exposure_->filter.reach() + 1;
        const float share = 1 / float(count);
        for (int y = 0; y < taps; ++y) {
            Sum* row = &sums_(local.x, local.y + y);
            for (int x = 0; x < taps; ++x) {
                const float weight = share * down[y] * across[x];
                row[x].color += sample.color * weight;
                row[x].weight += weight;
            }
        }
    }

    const Exposure* exposure_;
    glm::ivec2 corner_, size_;
    Grid<Sum> sums_;
};

// Adds finished tiles to the picture in the order of their numbers, whichever thread finishes which.
class Darkroom {
public:
    Darkroom(const RenderSettings& settings, size_t tiles, const Progress& progress)
        : colors_(settings.width, settings.height, Float4(0)),
          weights_(settings.width, settings.height),
          waiting_(tiles),
          progress_(progress) {}

    void deliver(size_t number, Tile tile) {
        const std::lock_guard lock(mutex_);
        waiting_[number] = std::make_unique<Tile>(std::move(tile));
        for (; next_ < waiting_.size() && waiting_[next_]; ++next_)
            std::exchange(waiting_[next_], nullptr)->add_to(colors_, weights_);
        if (progress_) progress_(double(++delivered_) / double(waiting_.size()));
    }

    // A filter's negative lobes may overshoot what light and alpha can be.
    FloatImage develop() {
        for (size_t pixel = 0; pixel < colors_.values().size(); ++pixel) {
            Float4& color = colors_.values()[pixel];
            color = glm::max(color / std::max(weights_.values()[pixel], 1e-6f), 0.0f);
            color.a = std::min(color.a, 1.0f);
        }
        return std::move(colors_);
    }

private:
    FloatImage colors_;
    Grid<float> weights_;
    std::vector<std::unique_ptr<Tile>> waiting_;
    size_t next_ = 0, delivered_ = 0;
    const Progress& progress_;
    std::mutex mutex_;
};

}  // namespace

FloatImage expose_film(const RenderSettings& settings, const SampleBudget& budget, SampleTracer trace,
                       const Progress& progress) {
    const int side = budget.least == 1 && budget.most > 1 ? kQuickTileSide : kTileSide;
    const Exposure exposure{settings,
                            budget,
                            trace,
                            FilterTable(budget.most == 1 ? PixelFilter::box : settings.filter),
                            float(portable::pow(2, settings.output.exposure)),
                            side};
    const int columns = (settings.width + side - 1) / side, rows = (settings.height + side - 1) / side;
    Darkroom darkroom(settings, size_t(columns) * rows, progress);
    parallel_for(size_t(columns) * rows, thread_count(), [&](size_t number, int) {
        Tile tile(exposure, glm::ivec2(number % columns, number / columns) * side);
        tile.expose();
        darkroom.deliver(number, std::move(tile));
    });
    return darkroom.develop();
}

}  // namespace rastrum::ray
