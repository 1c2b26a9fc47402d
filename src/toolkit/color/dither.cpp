// Error diffusion: Floyd and Steinberg, "An adaptive algorithm for spatial greyscale", 1976, with the kernels of
// Jarvis, Judice and Ninke, 1976, and Stucki, 1981. Rows go left and right by turns, which breaks up the worms that one
// direction leaves. The other methods choose between two colours by a screen's threshold.
#include "rastrum/dither.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "toolkit/color/screen.h"
#include "toolkit/color/srgb_table.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// A colour in the space whose mean is to be kept.
using Tone = glm::vec3;

const Tone kLuminance(0.2126F, 0.7152F, 0.0722F);

Tone tone_of(Rgba8 pixel, const DitherStyle& style) {
    if (!style.linear_light) return Tone(pixel.r, pixel.g, pixel.b) / 255.0F;
    const detail::SrgbTable& table = detail::SrgbTable::get();
    return {table.decode(pixel.r), table.decode(pixel.g), table.decode(pixel.b)};
}

// The two kinds of output below offer the same three things. `reachable` is the nearest tone that the colours can mix
// to, or error would pile up without end. `choose` picks a colour by a threshold, and `nearest` with none.
class Levels {
public:
    using Choice = std::pair<Rgba8, Tone>;

    Levels(int count, const DitherStyle& style) {
        detail::check_range(count, 2, 256, "the number of levels");
        for (int i = 0; i < count; ++i) {
            bytes_.push_back(uint8_t((i * 510 / (count - 1) + 1) / 2));
            tones_.push_back(tone_of({bytes_.back()}, style).r);
        }
    }

    static Tone reachable(Tone tone) { return tone; }
    Choice nearest(Tone tone) const { return choose(tone, 0.5); }

    Choice choose(Tone tone, float threshold) const {
        std::array<size_t, 3> level{};
        for (int c = 0; c < 3; ++c) {
            const size_t above = std::upper_bound(tones_.begin() + 1, tones_.end() - 1, tone[c]) - tones_.begin();
            level[c] =
                tone[c] - tones_[above - 1] > threshold * (tones_[above] - tones_[above - 1]) ? above : above - 1;
        }
        return {{bytes_[level[0]], bytes_[level[1]], bytes_[level[2]]},
                {tones_[level[0]], tones_[level[1]], tones_[level[2]]}};
    }

private:
    std::vector<uint8_t> bytes_;
    std::vector<float> tones_;
};

class Swatches {
public:
    using Choice = std::pair<uint8_t, Tone>;

    Swatches(const Palette& palette, const DitherStyle& style) {
        detail::check_range(double(palette.size()), 1, 256, "the number of colours in the palette");
        for (const Rgba8 color : palette) {
            tones_.push_back(tone_of(color, style));
            grey_ &= color.r == color.g && color.g == color.b;
            low_ = glm::min(low_, tones_.back());
            high_ = glm::max(high_, tones_.back());
        }
    }

    Tone reachable(Tone tone) const { return glm::clamp(grey_ ? Tone(glm::dot(tone, kLuminance)) : tone, low_, high_); }

    Choice nearest(Tone tone) const {
        const size_t best = least([&](Tone each) { return distance_squared(each, tone); });
        return {uint8_t(best), tones_[best]};
    }

    Choice choose(Tone tone, float threshold) const {
        const Mix& mix = remembered_mix(tone);
        const uint8_t index = mix.share > (mix.second_is_lighter ? threshold : 1 - threshold) ? mix.second : mix.first;
        return {index, tones_[index]};
    }

private:
    static constexpr int kMixBits = 15;

    struct Mix {
        Tone tone{-1};
        float share = 0;  // of the second
        uint8_t first = 0, second = 0;
        bool second_is_lighter = false;
    };

    static float distance_squared(Tone a, Tone b) { return glm::dot((a - b) * (a - b), kLuminance); }

    // The nearest colour is mixed with whichever other comes closest to the tone; of equals, with the least noise.
    Mix best_mix(Tone tone) const {
        const Choice first = nearest(tone);
        const auto share_of = [&](Tone other) {
            const float apart = distance_squared(other, first.second);
            const float along = glm::dot((tone - first.second) * (other - first.second), kLuminance);
            return apart > 0 ? std::clamp(along / apart, 0.0F, 1.0F) : 0;
        };
        // Among many colours there is a near one to mix with, and a few dots of a far one would be specks.
        const float noise_cost = tones_.size() > 64 ? 0.05F : 1e-3F;
        const size_t second = least([&](Tone other) {
            const float share = share_of(other), noise = share * (1 - share) * distance_squared(other, first.second);
            return distance_squared(glm::mix(first.second, other, share), tone) + noise_cost * noise;
        });
        return {tone, share_of(tones_[second]), first.first, uint8_t(second),
                glm::dot(tones_[second] - first.second, kLuminance) > 0};
    }

    // A mix takes two searches of the palette, and a picture has far fewer colours than pixels.
    const Mix& remembered_mix(Tone tone) const {
        uint32_t hash = 0;
        for (int c = 0; c < 3; ++c) hash = (std::rotl(hash, 13) ^ std::bit_cast<uint32_t>(tone[c])) * 0x9E3779B9;
        if (mixes_.empty()) mixes_.resize(1 << kMixBits);
        Mix& mix = mixes_[hash >> (32 - kMixBits)];
        if (mix.tone != tone) mix = best_mix(tone);
        return mix;
    }

    template <class Cost>
    size_t least(Cost cost) const {
        std::pair<float, size_t> best{cost(tones_[0]), 0};
        for (size_t i = 1; i < tones_.size(); ++i)
            if (const float each = cost(tones_[i]); each < best.first) best = {each, i};
        return best.second;
    }

    std::vector<Tone> tones_;
    Tone low_{1}, high_{0};
    bool grey_ = true;
    mutable std::vector<Mix> mixes_;
};

// A neighbour's share of a pixel's error.
struct Tap {
    int ahead = 0, below = 0;
    float share = 0;
};

std::vector<Tap> taps_of(DitherMethod method) {
    // Three rows of five, with the pixel in the middle of the first.
    using Weights = std::array<int, 15>;
    constexpr Weights kFloydSteinberg{0, 0, 0, 7, 0, 0, 3, 5, 1, 0},
        kJarvis{0, 0, 0, 7, 5, 3, 5, 7, 5, 3, 1, 3, 5, 3, 1}, kStucki{0, 0, 0, 8, 4, 2, 4, 8, 4, 2, 1, 2, 4, 2, 1};
    const Weights& weights = method == DitherMethod::jarvis   ? kJarvis
                             : method == DitherMethod::stucki ? kStucki
                                                              : kFloydSteinberg;
    const int total = std::accumulate(weights.begin(), weights.end(), 0);
    std::vector<Tap> taps;
    for (int i = 0; i < 15; ++i)
        if (weights[i] > 0) taps.push_back({i % 5 - 2, i / 5, float(weights[i]) / float(total)});
    return taps;
}

template <class Colors, class Value>
void diffuse_errors(const Image& image, const Colors& colors, const DitherStyle& style, Grid<Value>& result) {
    const std::vector<Tap> taps = taps_of(style.method);
    std::array<std::vector<Tone>, 3> errors;  // this row's and the next two, with two spare at each end
    errors.fill(std::vector<Tone>(image.width() + 4, Tone(0)));
    for (int y = 0; y < image.height(); ++y) {
        const int step = y % 2 == 0 ? 1 : -1;
        for (int x = step > 0 ? 0 : image.width() - 1; x >= 0 && x < image.width(); x += step) {
            // The clamp bounds the error of a hue that the palette lacks, which would smear into what comes after.
            const Tone wanted =
                colors.reachable(tone_of(image(x, y), style)) + glm::clamp(errors[0][x + 2], -1.0F, 1.0F);
            const auto [value, tone] = colors.nearest(wanted);
            result(x, y) = value;
            if (image(x, y).a == 0) continue;
            for (const Tap& tap : taps) errors[tap.below][x + 2 + tap.ahead * step] += (wanted - tone) * tap.share;
        }
        std::rotate(errors.begin(), errors.begin() + 1, errors.end());
        std::fill(errors[2].begin(), errors[2].end(), Tone(0));
    }
}

template <class Colors>
auto dither(const Image& image, const Colors& colors, const DitherStyle& style) {
    Grid<typename Colors::Choice::first_type> result(image.width(), image.height());
    if (style.method >= DitherMethod::floyd_steinberg) {
        diffuse_errors(image, colors, style, result);
        return result;
    }
    const detail::Screen screen(style);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Tone tone = colors.reachable(tone_of(image(x, y), style));
            result(x, y) = (style.method == DitherMethod::none ? colors.nearest(tone)
                                                               : colors.choose(tone, screen.threshold(x, y)))
                               .first;
        }
    }
    return result;
}

}  // namespace

Image dither_to_levels(const Image& image, int levels, const DitherStyle& style) {
    Image result = dither(image, Levels(levels, style), style);
    for (size_t i = 0; i < image.values().size(); ++i) result.values()[i].a = image.values()[i].a;
    return result;
}

Grid<uint8_t> dither_to_palette(const Image& image, const Palette& palette, const DitherStyle& style) {
    return dither(image, Swatches(palette, style), style);
}

Image apply_palette(const Grid<uint8_t>& indices, const Palette& palette) {
    Image image(indices.width(), indices.height());
    std::transform(indices.values().begin(), indices.values().end(), image.values().begin(), [&](uint8_t index) {
        if (index >= palette.size())
            detail::fail({"index ", index, " is beyond a palette of ", palette.size(), " colours"});
        return palette[index];
    });
    return image;
}

}  // namespace rastrum
