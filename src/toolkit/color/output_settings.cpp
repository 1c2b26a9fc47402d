#include "toolkit/color/output_settings.h"

#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::detail {

double gain_of(const OutputSettings& settings) {
    check_range(settings.exposure, -kMaxExposure, kMaxExposure, "the exposure");
    return portable::pow(2, settings.exposure);
}

Transfer transfer_of(const OutputSettings& settings) {
    return settings.gamma ? Transfer::gamma(*settings.gamma) : Transfer::srgb();
}

bool reduces_colors(const OutputSettings& settings) {
    return !settings.palette.empty() || settings.colors != 0 || settings.levels != 0;
}

Image with_few_colors(const Image& image, const OutputSettings& settings) {
    const DitherStyle style = settings.dither.value_or(DitherStyle{});
    if (settings.palette.empty() && settings.colors == 0) return dither_to_levels(image, settings.levels, style);
    const Palette palette = settings.palette.empty() ? median_cut(image, settings.colors) : settings.palette;
    Image result = apply_palette(dither_to_palette(image, palette, style), palette);
    for (size_t i = 0; i < image.values().size(); ++i) result.values()[i].a = image.values()[i].a;
    return result;
}

}  // namespace rastrum::detail
