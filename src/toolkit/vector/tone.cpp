#include "toolkit/vector/tone.h"

#include <algorithm>

#include "toolkit/support/portable_math.h"

namespace rastrum::drawing {
namespace {

double least_of(Vec3 c) { return std::min({c.r, c.g, c.b}); }
double peak_of(Vec3 c) { return std::max({c.r, c.g, c.b}); }

// This and the next make Khronos PBR Neutral.
Vec3 without_sheen(Vec3 light) {
    const double least = std::min(least_of(light), 0.08);
    return light - (least - 6.25 * least * least);
}

Vec3 soft_curve(Vec3 light) {
    constexpr double kKnee = 0.76, kRoom = 1 - kKnee;
    const double peak = peak_of(light);
    if (peak <= kKnee) return light;
    const double new_peak = 1 - kRoom * kRoom / (peak + kRoom - kKnee);
    return new_peak * glm::mix(Vec3(1), light / peak, 1 / (0.15 * (peak - new_peak) + 1));
}

Vec3 tone_mapped(ToneMap map, Vec3 light) {
    if (map == ToneMap::neutral) return soft_curve(without_sheen(light));
    if (map == ToneMap::soft) return soft_curve(light);
    if (map == ToneMap::reinhard) return light / (light + 1.0);
    if (map == ToneMap::none) return light;
    const Vec3 x = 0.6 * light;  // Narkowicz, "ACES filmic tone mapping curve", 2016
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

}  // namespace

Tone::Tone(const OutputSettings& settings)
    : gain_(portable::pow(2, settings.exposure)),
      map_(settings.tone_map),
      transfer_(settings.gamma ? Transfer::gamma(*settings.gamma) : Transfer::srgb()) {}

Vec3 Tone::stored(Vec3 light) const { return 255.0 * transfer_.encode(light); }

Vec4 Tone::operator()(Float4 light) const {
    Vec3 exposed(0);
    for (int i = 0; i < 3; ++i)
        if (light[i] > 0) exposed[i] = gain_ * std::min(light[i], 65504.0F);
    // A highlight on glass has more light than alpha, and hides what is behind it.
    const double alpha = std::min(1.0, std::max(peak_of(exposed), double(light.a)));
    if (alpha < 1e-6) return Vec4(0);
    const Vec3 own = alpha * glm::clamp(tone_mapped(map_, exposed / alpha), 0.0, 1.0);
    if (alpha > 1 - 1e-6) return {stored(own), 255};

    // Viewers blend stored values, not light. This gives what light would over white, and close to it over black.
    const Vec3 over_white = stored(own + (1 - alpha)), passed = over_white - stored(own);
    const double clear = std::min({(passed.r + passed.g + passed.b) / 3, least_of(over_white), 254.9});
    return {(over_white - clear) * 255.0 / (255 - clear), 255 - clear};
}

}  // namespace rastrum::drawing
