#include "toolkit/vector/tone.h"

#include <algorithm>

#include "toolkit/color/output_settings.h"
#include "toolkit/color/tone_kernel.h"

namespace rastrum::drawing {
namespace {

double least_of(Vec3 c) { return std::min({c.r, c.g, c.b}); }
double peak_of(Vec3 c) { return std::max({c.r, c.g, c.b}); }

}  // namespace

Tone::Tone(const OutputSettings& settings)
    : gain_(detail::gain_of(settings)), map_(settings.tone_map), transfer_(detail::transfer_of(settings)) {}

Vec3 Tone::stored(Vec3 light) const { return 255.0 * transfer_.encode(light); }

Vec4 Tone::operator()(Float4 light) const {
    Vec3 exposed(0);
    for (int i = 0; i < 3; ++i)
        if (light[i] > 0) exposed[i] = gain_ * std::min(light[i], detail::kMostLight);
    // A highlight on glass has more light than alpha, and hides what is behind it.
    const double alpha = std::min(1.0, std::max(peak_of(exposed), double(light.a)));
    if (alpha < detail::kLeastAlpha) return Vec4(0);
    const Vec3 own = alpha * glm::clamp(Vec3(detail::tone_mapped(map_, exposed / alpha)), 0.0, 1.0);
    if (alpha > 1 - detail::kLeastAlpha) return {stored(own), 255};

    // Viewers blend stored values, not light. This gives what light would over white, and close to it over black.
    const Vec3 over_white = stored(own + (1 - alpha)), passed = over_white - stored(own);
    const double clear = std::min({(passed.r + passed.g + passed.b) / 3, least_of(over_white), 254.9});
    return {(over_white - clear) * 255.0 / (255 - clear), 255 - clear};
}

}  // namespace rastrum::drawing
