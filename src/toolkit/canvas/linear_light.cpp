// Porter and Duff's "over" on light. Pixels stay in sRGB, which spends its 8 bits where the eye can tell.
#include "toolkit/canvas/compositor.h"
#include "toolkit/canvas/pixel.h"
#include "toolkit/color/srgb_table.h"

namespace rastrum::detail {

uint32_t blend_linear_light(uint32_t pixel, uint32_t opaque, uint32_t alpha) {
    if (alpha == 0) return pixel;
    if (alpha == 255) return opaque;
    const SrgbTable& table = SrgbTable::get();
    const Rgba8 below = straight(pixel), above = straight(opaque);
    const uint32_t total = alpha * 255 + below.a * (255 - alpha);
    const float share = float(alpha * 255) / float(total);
    const auto mixed = [&](uint8_t under, uint8_t over) {
        return table.encode(table.decode(under) + (table.decode(over) - table.decode(under)) * share);
    };
    return premultiplied(
        {mixed(below.r, above.r), mixed(below.g, above.g), mixed(below.b, above.b), uint8_t((total + 127) / 255)});
}

}  // namespace rastrum::detail
