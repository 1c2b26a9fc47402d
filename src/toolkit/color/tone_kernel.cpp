// The neutral curve is the Khronos PBR Neutral Tone Mapper's. The filmic one is Narkowicz's fit, "ACES filmic tone
// mapping curve", 2016. The third is from Reinhard and others, "Photographic tone reproduction", 2002.
#include "toolkit/color/tone_kernel.h"

#include <algorithm>

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "toolkit/color/tone_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;

struct Rgb {
    Floats r, g, b;
};

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats peak(const Rgb& c) { return hn::Max(c.r, hn::Max(c.g, c.b)); }
HWY_INLINE Rgb scaled(const Rgb& c, Floats factor) { return {c.r * factor, c.g * factor, c.b * factor}; }

// NaN becomes 0.
HWY_INLINE Floats limited(Floats value, float most) {
    return hn::IfThenElseZero(value > all(0), hn::Min(value, all(most)));
}

HWY_INLINE Rgb without_sheen(const Rgb& c) {
    const Floats least = hn::Min(c.r, hn::Min(c.g, c.b));
    const Floats toe = hn::IfThenElse(least < all(0.08F), least - all(6.25F) * least * least, all(0.04F));
    return {c.r - toe, c.g - toe, c.b - toe};
}

HWY_INLINE Rgb soft(const Rgb& c) {
    constexpr float kKnee = 0.76F, kRoom = 1 - kKnee;
    const auto bright = peak(c) > all(kKnee);
    if (hn::AllFalse(kFloats, bright)) return c;
    const Floats old_peak = hn::Max(peak(c), all(kKnee));
    const Floats new_peak = all(1) - all(kRoom * kRoom) / (old_peak + all(kRoom - kKnee));
    const Floats saturation = all(1) / (all(0.15F) * (old_peak - new_peak) + all(1));
    const Floats factor = hn::IfThenElse(bright, saturation * new_peak / old_peak, all(1));
    const Floats white = hn::IfThenElseZero(bright, new_peak * (all(1) - saturation));
    return {c.r * factor + white, c.g * factor + white, c.b * factor + white};
}

HWY_INLINE Floats filmic(Floats light) {
    const Floats x = hn::Min(light * all(0.6F), all(kMostLight));  // long since white, and its square is finite
    return x * (all(2.51F) * x + all(0.03F)) / (x * (all(2.43F) * x + all(0.59F)) + all(0.14F));
}

HWY_INLINE Floats reinhard(Floats light) { return light / (light + all(1)); }

HWY_INLINE Rgb tone_mapped(ToneMap map, const Rgb& c) {
    switch (map) {
        case ToneMap::neutral: return soft(without_sheen(c));
        case ToneMap::soft: return soft(c);
        case ToneMap::aces: return {filmic(c.r), filmic(c.g), filmic(c.b)};
        case ToneMap::reinhard: return {reinhard(c.r), reinhard(c.g), reinhard(c.b)};
        case ToneMap::none: break;
    }
    return c;
}

HWY_INLINE Floats stored_value(const ToneCurve& curve, Floats light) {
    const Floats place = hn::Sqrt(limited(light, 1)) * all(ToneCurve::kSteps) + all(0.5F);
    return hn::GatherIndex(kFloats, curve.stored.data(), hn::ConvertTo(kInts, place));
}

HWY_INLINE Ints packed(const Rgb& stored, Floats alpha, Floats threshold) {
    return hn::ConvertTo(kInts, stored.r + threshold) | hn::ShiftLeft<8>(hn::ConvertTo(kInts, stored.g + threshold)) |
           hn::ShiftLeft<16>(hn::ConvertTo(kInts, stored.b + threshold)) |
           hn::ShiftLeft<24>(hn::ConvertTo(kInts, alpha * all(255) + all(0.5F)));
}

// The curves are for a surface's own colour, so coverage is divided out first. Otherwise edges would get a halo.
HWY_INLINE Ints develop_lanes(const ToneCurve& curve, const RowBackdrop& backdrop, const Float4* light,
                              Floats threshold) {
    Rgb c;
    Floats alpha;
    hn::LoadInterleaved4(kFloats, &light->x, c.r, c.g, c.b, alpha);
    c = scaled({limited(c.r, kMostLight), limited(c.g, kMostLight), limited(c.b, kMostLight)}, all(curve.gain));
    alpha = hn::Min(hn::Max(limited(alpha, 1), peak(c) * all(1 / curve.brightest_surface)), all(1));

    const auto empty = alpha < all(kLeastAlpha);
    const Ints bare = packed({all(backdrop.stored.r), all(backdrop.stored.g), all(backdrop.stored.b)},
                             all(backdrop.light.a), threshold);
    if (hn::AllTrue(kFloats, empty)) return bare;

    alpha = hn::Max(alpha, all(kLeastAlpha));
    c = tone_mapped(curve.tone_map, scaled(c, all(1) / alpha));
    const Floats rest = all(1) - alpha, total = alpha + rest * all(backdrop.light.a), straight = all(1) / total;
    const auto over = [&](Floats surface, float under) HWY_ATTR {
        return stored_value(curve, (hn::Min(surface, all(1)) * alpha + rest * all(under)) * straight);
    };
    const Rgb stored{over(c.r, backdrop.light.r), over(c.g, backdrop.light.g), over(c.b, backdrop.light.b)};
    return hn::IfThenElse(hn::RebindMask(kInts, empty), bare, packed(stored, total, threshold));
}

void develop_row_kernel(const ToneCurve& curve, const RowBackdrop& row_backdrop, std::span<const Float4> light,
                        const float* thresholds, Rgba8* pixels) {
    const RowBackdrop backdrop = row_backdrop;  // a copy, which stores to the pixels cannot be thought to change
    const auto develop = [&](const Float4* from, const float* at, Rgba8* to) HWY_ATTR {
        hn::StoreU(develop_lanes(curve, backdrop, from, hn::LoadU(kFloats, at)), kInts, reinterpret_cast<int32_t*>(to));
    };
    size_t x = 0;
    for (; x + kLanes <= light.size(); x += kLanes) develop(&light[x], thresholds + x, pixels + x);

    const size_t left = light.size() - x;
    std::array<Float4, kLanes> last_light{};
    std::array<float, kLanes> last_thresholds{};
    std::array<Rgba8, kLanes> last_pixels;
    std::copy_n(light.data() + x, left, last_light.begin());
    std::copy_n(thresholds + x, left, last_thresholds.begin());
    develop(last_light.data(), last_thresholds.data(), last_pixels.data());
    std::copy_n(last_pixels.begin(), left, pixels + x);
}

Float3 tone_map_kernel(ToneMap map, Float3 light) {
    const Rgb c = tone_mapped(map, {all(light.r), all(light.g), all(light.b)});
    return {hn::GetLane(c.r), hn::GetLane(c.g), hn::GetLane(c.b)};
}

}  // namespace
}  // namespace rastrum::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::detail {

Float3 tone_mapped(ToneMap map, Float3 light) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), tone_map_kernel);
    return kernel(map, light);
}

void develop_row(const ToneCurve& curve, const RowBackdrop& backdrop, std::span<const Float4> light,
                 const float* thresholds, Rgba8* pixels) {
    RASTRUM_FOR_ISA(active_isa(), develop_row_kernel)(curve, backdrop, light, thresholds, pixels);
}

}  // namespace rastrum::detail
#endif
