#include "gl/context.h"
#include "gl/image/pixel/client_pixels.h"

namespace rastrum::gl {
namespace {

constexpr int kStippleSize = 32;

}  // namespace

std::optional<StipplePattern> unpack_stipple(Context& context, const void* pixels) {
    const ClientPixels source =
        pixels_to_unpack(context, {GL_COLOR_INDEX, GL_BITMAP, pixels}, {kStippleSize, kStippleSize});
    if (!check(context, source.check())) return std::nullopt;
    const ClientImage bits = source.for_reading();
    if (!bits) return std::nullopt;
    StipplePattern pattern{};
    for (int y = 0; y < kStippleSize; ++y)
        for (int x = 0; x < kStippleSize; ++x) pattern[y] |= uint32_t{bits.bit(x, y)} << x;
    return pattern;
}

void pack_stipple(Context& context, const StipplePattern& pattern, void* pixels) {
    const ClientPixels target =
        pixels_to_pack(context, {GL_COLOR_INDEX, GL_BITMAP, pixels}, {kStippleSize, kStippleSize});
    if (!check(context, target.check())) return;
    const ClientImage bits = target.for_writing(context);
    for (int y = 0; bits && y < kStippleSize; ++y)
        for (int x = 0; x < kStippleSize; ++x) bits.set_bit(x, y, (pattern[y] >> x & 1) != 0);
}

}  // namespace rastrum::gl
