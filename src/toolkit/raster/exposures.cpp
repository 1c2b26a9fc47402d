#include "toolkit/raster/exposures.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "toolkit/support/portable_math.h"

namespace rastrum::raster {
namespace {

constexpr int kDefaultSamples = 4, kDefaultBlurredSamples = 32;

// Halton's sequence, which starts at 0.
double radical_inverse(int index, int base) {
    double value = 0;
    for (double digit = 1.0 / base; index > 0; index /= base, digit /= base) value += index % base * digit;
    return value;
}

// From an even spread over 0 to 1, to offsets that are as dense as the filter is high. A tent stands for the curves.
double filter_offset(PixelFilter filter, double share) {
    if (filter == PixelFilter::box) return share - 0.5;
    return share < 0.5 ? std::sqrt(2 * share) - 1 : 1 - std::sqrt(2 - 2 * share);
}

bool has_lines(const RenderSettings& settings, const Frame& frame) {
    return settings.style != DrawStyle::shaded || std::ranges::any_of(frame.instances, [](const Instance& instance) {
               return instance.mesh && instance.mesh->topology == Topology::lines;
           });
}

}  // namespace

ExposurePlan plan_exposures(const RenderSettings& settings, const Frame& frame, int most_samples) {
    const Camera& camera = frame.camera;
    constexpr double kGoldenAngle = 2.399963229728653;
    const bool has_lens = camera.aperture > 0 && camera.projection == Projection::perspective;
    const bool is_blurred = has_lens || camera.shutter > 0;
    const int usual = is_blurred ? kDefaultBlurredSamples : std::min(kDefaultSamples, most_samples);
    const int count = settings.samples > 0 ? settings.samples : usual;
    if (count == 1 || (!is_blurred && count <= std::min(most_samples, 8)))
        return {int(std::bit_floor(unsigned(count))), {Exposure{}}};

    // Without multisampling a line's width is measured along an axis, which makes diagonal ones thin.
    ExposurePlan plan{.samples = has_lines(settings, frame) ? std::min(2, most_samples) : 1, .is_blurred = is_blurred};
    for (int index = 0; index < count; ++index) {
        // Time takes the even steps if it needs them, and the lens otherwise.
        const double even = (index + 0.5) / count, area = camera.shutter > 0 ? radical_inverse(index + 1, 5) : even;
        const Vec2 share(radical_inverse(index, 2) + 0.5 / std::bit_ceil(unsigned(count)),
                         radical_inverse(index + 1, 3));
        plan.exposures.push_back({{filter_offset(settings.filter, share.x), filter_offset(settings.filter, share.y)},
                                  has_lens ? std::sqrt(area) * portable::direction(index * kGoldenAngle) : Vec2(0),
                                  even * camera.shutter});
    }
    return plan;
}

}  // namespace rastrum::raster
