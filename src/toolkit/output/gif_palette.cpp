#include "toolkit/output/gif_palette.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace rastrum::output {
namespace {

constexpr size_t kGifColors = 255;
constexpr int kSampleSide = 256;
// A colour with this share of the pixels is a flat area, where dithering would show as noise.
constexpr size_t kFlatAreaShare = 64;

Rgba8 opaque(Rgba8 pixel) { return {pixel.r, pixel.g, pixel.b, 255}; }
bool comes_before(Rgba8 a, Rgba8 b) { return std::bit_cast<uint32_t>(a) < std::bit_cast<uint32_t>(b); }

std::optional<Palette> own_colors(std::span<const GifFrame> frames) {
    Palette colors;
    Rgba8 last;
    for (const GifFrame& frame : frames) {
        for (const Rgba8 pixel : frame.image.values()) {
            if (pixel == std::exchange(last, pixel) || !is_solid(pixel)) continue;
            const auto place = std::lower_bound(colors.begin(), colors.end(), opaque(pixel), comes_before);
            if (place == colors.end() || *place != opaque(pixel)) colors.insert(place, opaque(pixel));
            if (colors.size() > kGifColors) return std::nullopt;
        }
    }
    if (colors.empty()) colors.push_back(opaque({}));
    return colors;
}

// The golden ratio's multiples spread over the frames and their pixels with no pattern that a picture could share.
Image sample_pixels(std::span<const GifFrame> frames) {
    constexpr uint32_t kGoldenStep = 0x9E3779B9;
    Image sample(kSampleSide, kSampleSide);
    for (size_t i = 0; i < sample.values().size(); ++i) {
        const std::span<const Rgba8> pixels = frames[i * frames.size() / sample.values().size()].image.values();
        const Rgba8 pixel = pixels[uint64_t{uint32_t(i) * kGoldenStep} * pixels.size() >> 32];
        if (is_solid(pixel)) sample.values()[i] = opaque(pixel);
    }
    return sample;
}

Palette take_flat_colors(std::span<Rgba8> sample) {
    std::sort(sample.begin(), sample.end(), comes_before);
    Palette flat;
    for (auto run = sample.begin(), end = run; run != sample.end(); run = end) {
        end = std::upper_bound(run, sample.end(), *run, comes_before);
        if (!is_solid(*run) || size_t(end - run) < sample.size() / kFlatAreaShare) continue;
        flat.push_back(*run);
        std::fill(run, end, Rgba8{});
    }
    return flat;
}

}  // namespace

Palette shared_palette(std::span<const GifFrame> frames) {
    if (std::optional<Palette> own = own_colors(frames)) return *std::move(own);
    Image sample = sample_pixels(frames);
    Palette palette = take_flat_colors(sample.values());
    for (const Rgba8 color : median_cut(sample, int(kGifColors - palette.size()))) palette.push_back(color);
    return palette;
}

}  // namespace rastrum::output
