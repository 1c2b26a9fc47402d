#include "stages/sampler_blend.h"

#include <algorithm>

#include "stages/format_codec.h"
#include "stages/sampler_arguments.h"

namespace rastrum::stages {
namespace {

using ir::as;
using ir::F32;
using ir::I32;
using ir::U32;

U32 fraction_of(U32 weight) { return weight & ((1U << kFractionBits) - 1); }

// Exact at both ends, and where they are equal.
F32 blend_exactly(F32 from, F32 to, F32 t) { return ir::fma(t, to, ir::fma(-t, from, from)); }

// Any format, with a float for each channel that it has.
class FloatBlender final : public TexelBlender {
public:
    FloatBlender(const SamplerKey& key, F32 reference) : key_(key) {
        if (key.mode.compares)
            reference_ = key.format.type == ChannelType::floating ? reference : ir::saturate(reference);
        for (int i = 0; i < (key.mode.compares ? 1 : 4); ++i)
            if (key.format.channels[i].bits > 0) channels_.push_back(i);
    }

    size_t color_words() const override { return channels_.size(); }
    WeightForm texel_weights() const override { return WeightForm::below_one; }
    WeightForm color_weights() const override { return WeightForm::up_to_one; }

    Bundle to_color(const Bundle& texel) const override {
        ir::Vec4 values = emit_unpack(key_.format, texel);
        if (key_.mode.compares)
            values[0] = ir::select(emit_compare(key_.mode.compare, reference_, values[0]), F32(1.0F), F32(0.0F));
        Bundle color;
        for (const int channel : channels_) color.push_back(as<U32>(values[channel]));
        return color;
    }

    Bundle blend_texels(const Bundle& a, const Bundle& b, U32 weight) const override {
        return blend_colors(to_color(a), to_color(b), weight);
    }

    Bundle blend_colors(const Bundle& a, const Bundle& b, U32 weight) const override {
        const F32 t = ir::to_float(as<I32>(weight)) * (1 / kFixedOne);
        Bundle color;
        for (size_t i = 0; i < a.size(); ++i) color.push_back(as<U32>(blend_exactly(as<F32>(a[i]), as<F32>(b[i]), t)));
        return color;
    }

    // Lane by lane, because an infinite colour shows even with no weight.
    Bundle blend_lazily(const Bundle& a, FunctionRef<Bundle()> b, U32 weight) const override {
        const BundleVar color(a);
        ir::if_then(fraction_of(weight) != 0U, [&] { color.set(blend_colors(a, b(), fraction_of(weight))); });
        return color.get();
    }

    ir::Vec4 to_channels(const Bundle& color) const override {
        ir::Vec4 values;
        for (int i = 0; i < 4; ++i) values[i] = emit_absent_channel(key_.format, i);
        for (size_t i = 0; i < color.size(); ++i) values[channels_[i]] = as<F32>(color[i]);
        return values;
    }

private:
    SamplerKey key_;
    F32 reference_;
    std::vector<int> channels_;
};

// Up to four bytes of 8-bit unorm, filtered two to a word as 8.8 fixed point: bytes 0 and 2 in the first word of a
// colour, 1 and 3 in the second. Blending equal values is exact, and so is a weight of zero.
class PackedBlender final : public TexelBlender {
public:
    static bool suits(const SamplerKey& key) {
        const auto is_byte = [](Channel channel) {
            return channel.bits == 0 || (channel.bits == 8 && channel.offset % 8 == 0);
        };
        const bool blends = key.mode.magnify == Filter::linear || key.mode.minify == Filter::linear ||
                            key.mode.mip == MipFilter::linear;
        return blends && !key.mode.compares && key.format.type == ChannelType::unorm && key.format.bytes <= 4 &&
               std::all_of(key.format.channels.begin(), key.format.channels.end(), is_byte);
    }

    explicit PackedBlender(const Format& format) : format_(format) {}

    size_t color_words() const override { return 2; }
    WeightForm texel_weights() const override { return WeightForm::high_byte; }
    WeightForm color_weights() const override { return WeightForm::low_half; }

    Bundle to_color(const Bundle& texel) const override {
        return {ir::shuffle_bytes(texel[0], {-1, 0, -1, 2}), texel[0] & 0xff00ff00U};
    }

    Bundle blend_texels(const Bundle& a, const Bundle& b, U32 weight) const override {
        const U32 of_b = ir::shuffle_bytes(weight, {1, -1, 1, -1}), of_a = U32(0x01000100U) - of_b;
        const auto blend = [&](U32 x, U32 y) {
            return ir::multiply_low_16x2(x, of_a) + ir::multiply_low_16x2(y, of_b);
        };
        return {blend(a[0] & 0x00ff00ffU, b[0] & 0x00ff00ffU),
                blend(ir::shift_right_16x2(a[0], 8), ir::shift_right_16x2(b[0], 8))};
    }

    // No half borrows or carries: each ends between the two that it blends.
    Bundle blend_colors(const Bundle& a, const Bundle& b, U32 weight) const override {
        const U32 of_b = ir::shuffle_bytes(weight, {0, 1, 0, 1});
        const auto blend = [&](U32 x, U32 y) {
            return x - ir::multiply_high_16x2(x, of_b) + ir::multiply_high_16x2(y, of_b);
        };
        return {blend(a[0], b[0]), blend(a[1], b[1])};
    }

    Bundle blend_lazily(const Bundle& a, FunctionRef<Bundle()> b, U32 weight) const override {
        const BundleVar color(a);
        ir::if_then(ir::any(fraction_of(weight) != 0U), [&] { color.set(blend_colors(a, b(), weight)); });
        return color.get();
    }

    // A whole number gives the same bits as emit_unpack does, since the scales differ by a power of two.
    ir::Vec4 to_channels(const Bundle& color) const override {
        ir::Vec4 values;
        for (int i = 0; i < 4; ++i) {
            const int byte = format_.channels[i].offset / 8;
            const U32 half = byte < 2 ? color[byte % 2] & 0xffffU : color[byte % 2] >> 16U;
            values[i] = format_.channels[i].bits == 0 ? emit_absent_channel(format_, i)
                                                      : ir::to_float(as<I32>(half)) * (1 / 255.0F / 256);
        }
        return values;
    }

private:
    Format format_;
};

}  // namespace

std::unique_ptr<TexelBlender> make_texel_blender(const SamplerKey& key, F32 reference) {
    if (PackedBlender::suits(key)) return std::make_unique<PackedBlender>(key.format);
    return std::make_unique<FloatBlender>(key, reference);
}

}  // namespace rastrum::stages
