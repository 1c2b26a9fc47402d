// Minification and magnification: OpenGL 4.6 §8.14 and §8.15.
#include "stages/sampler.h"

#include "stages/format_codec.h"
#include "stages/sampler_arguments.h"
#include "stages/sampler_blend.h"
#include "stages/sampler_cube.h"
#include "stages/sampler_fetch.h"
#include "stages/sampler_lod.h"
#include "stages/sampler_texel.h"

namespace rastrum::stages {
namespace {

using ir::F32;
using ir::I32;
using ir::U32;

bool depends_on_lod(const SamplerMode& mode) { return mode.mip != MipFilter::none || mode.magnify != mode.minify; }

// Filters the texture around one point.
class PointSampler {
public:
    PointSampler(const SamplerKey& key, ir::Ptr arguments, const ir::Vec3& coordinates, const SampleRequest& request)
        : key_(key),
          request_(request),
          arguments_(arguments),
          fetcher_(key.format, arguments),
          blender_(make_texel_blender(key, request.reference)),
          coordinates_(coordinates) {
        if (key.shape != TextureShape::cube) return;
        const FacePoint point = emit_face_point(coordinates);
        face_ = point.face;
        coordinates_ = {point.s, point.t};
    }

    ir::Vec4 sample_base_level() const { return blender_->to_channels(magnified()); }

    ir::Vec4 sample(const Footprint& footprint) const {
        const BundleVar color(blender_->color_words());
        ir::if_then_else(
            is_minified(footprint.lod), [&] { color.set(minified(footprint)); }, [&] { color.set(magnified()); });
        return blender_->to_channels(color.get());
    }

private:
    // Along each axis that has anything to blend.
    using Taps = std::array<std::optional<LinearTaps>, 3>;

    I32 parameter(size_t field) const { return ir::load<I32>(arguments_ + field); }

    I32 within_levels(I32 lod) const {
        return ir::clamp(lod, parameter(offsetof(SamplerArguments, min_level)),
                         parameter(offsetof(SamplerArguments, max_level)));
    }

    ir::Bool is_minified(I32 lod) const {
        // With one filter the paths agree on the base level, but the magnified one need not wait to learn its layout.
        if (key_.mode.magnify == key_.mode.minify) return ir::any(within_levels(lod) > 0);
        // The switch comes later where the minified picture would otherwise look the sharper.
        const bool is_late = key_.mode.magnify == Filter::linear && key_.mode.mip != MipFilter::none;
        const I32 clamped = ir::clamp(lod, parameter(offsetof(SamplerArguments, min_lod)),
                                      parameter(offsetof(SamplerArguments, max_lod)));
        return clamped > (is_late ? int32_t(kFixedOne / 2) : 0);
    }

    Bundle magnified() const { return filter(emit_base_level(key_.shape, arguments_), key_.mode.magnify); }

    Bundle minified(const Footprint& footprint) const {
        if (key_.mode.mip == MipFilter::none) return filter(emit_base_level(key_.shape, arguments_), key_.mode.minify);
        const U32 lod = ir::as<U32>(within_levels(footprint.lod));
        const auto filter_level = [&](U32 fixed, int further) {
            const U32 index = fixed >> uint32_t{kFractionBits};
            return filter(emit_level(key_.shape, arguments_, footprint.sharing, index, further), key_.mode.minify);
        };
        if (key_.mode.mip == MipFilter::nearest) return filter_level(lod + (uint32_t(kFixedOne / 2) - 1), 0);
        return blender_->blend_lazily(
            filter_level(lod, 0), [&] { return filter_level(lod, 1); }, lod);
    }

    Bundle filter(const Level& level, Filter kind) const {
        if (kind == Filter::nearest) return filter_nearest(level);
        Taps taps;
        for (int i = 0; i < dimensions(key_.shape); ++i)
            if (!is_flat(i))
                taps[i].emplace(axis(level, i), coordinate(level, i),
                                i == 0 ? blender_->texel_weights() : blender_->color_weights());
        if (is_seamless()) return blend_rows(fetcher_.fetch_across_seams(level, face_, *taps[0], *taps[1]), taps);
        return may_copy(taps) ? copy_or_filter(level, taps) : filter_linear(level, taps);
    }

    Bundle filter_nearest(const Level& level) const {
        TexelAddress texel = origin(level);
        for (int i = dimensions(key_.shape); i-- > 0;)
            if (!is_flat(i))
                texel = texel.advanced(emit_nearest_tap(axis(level, i), coordinate(level, i)), stride(level, i));
        return blender_->to_color(fetcher_.fetch(texel));
    }

    bool may_copy(const Taps& taps) const {
        return taps[0] && taps[1] && !taps[2] && !depends_on_lod(key_.mode) &&
               blender_->texel_weights() == WeightForm::high_byte;
    }

    // Pictures are often drawn texel for pixel, and then one tap has all the weight.
    Bundle copy_or_filter(const Level& level, Taps taps) const {
        const ir::Bool is_centred = LinearTaps::snap_to_centres(*taps[0], *taps[1]);
        const std::vector<TexelAddress> rows = find_rows(level, taps);
        const BundleVar color(blender_->color_words());
        const auto copy = [&] {
            const TexelAddress texel{rows[0].offset, either_outside(rows[0].outside, taps[0]->first().outside)};
            color.set(blender_->to_color(fetcher_.fetch(texel)));
        };
        ir::if_then_else(
            ir::any(!is_centred), [&] { color.set(filter_slice(rows, taps)); }, copy);
        return color.get();
    }

    Bundle filter_linear(const Level& level, const Taps& taps) const {
        const std::vector<TexelAddress> rows = find_rows(level, taps);
        if (!taps[2]) return filter_slice(rows, taps);
        const Bundle near = filter_slice(std::span(rows).first(rows.size() / 2), taps);
        const Bundle far = filter_slice(std::span(rows).last(rows.size() / 2), taps);
        return blender_->blend_colors(near, far, taps[2]->weight());
    }

    // The first tap in each row that the filter reads, slice by slice.
    std::vector<TexelAddress> find_rows(const Level& level, const Taps& taps) const {
        std::vector<TexelAddress> rows{origin(level)};
        for (int i = 3; i-- > 0;)
            if (taps[i]) rows[0] = rows[0].advanced({taps[i]->first().index}, stride(level, i));
        for (int i = 1; i < 3; ++i) {
            for (size_t row = 0, count = rows.size(); taps[i] && row < count; ++row) {
                TexelAddress next = rows[row];
                if (level.is_base && taps[i]->stays_adjacent()) {
                    next.beside |= i;
                } else {
                    next.offset = next.offset + taps[i]->step(stride(level, i));
                }
                next.outside = either_outside(next.outside, taps[i]->second().outside);
                rows[row].outside = either_outside(rows[row].outside, taps[i]->first().outside);
                rows.push_back(next);
            }
        }
        return rows;
    }

    Bundle filter_slice(std::span<const TexelAddress> rows, const Taps& taps) const {
        if (taps[0]) return blend_rows(fetcher_.fetch_pairs(rows, *taps[0]), taps);
        Bundle low = blender_->to_color(fetcher_.fetch(rows[0]));
        return taps[1] ? blender_->blend_colors(low, blender_->to_color(fetcher_.fetch(rows[1])), taps[1]->weight())
                       : low;
    }

    Bundle blend_rows(const std::vector<Bundle>& texels, const Taps& taps) const {
        Bundle low = blender_->blend_texels(texels[0], texels[1], taps[0]->weight());
        if (!taps[1]) return low;
        const Bundle high = blender_->blend_texels(texels[2], texels[3], taps[0]->weight());
        return blender_->blend_colors(low, high, taps[1]->weight());
    }

    bool is_flat(int axis) const { return key_.flat_axes >> axis & 1; }

    U32 stride(const Level& level, int axis) const {
        return axis == 0 ? U32(key_.format.bytes) : axis == 1 ? level.pitch : level.layer_step;
    }

    bool is_seamless() const { return key_.shape == TextureShape::cube && key_.mode.seamless; }

    TexelAddress origin(const Level& level) const {
        if (key_.shape == TextureShape::cube) return {level.offset + face_ * level.layer_step};
        if (!is_array(key_.shape)) return {level.offset};
        const int axis = dimensions(key_.shape);
        const F32 layer = ir::clamp(ir::floor(request_.layer + 0.5F), 0.0F, ir::to_float(level.size[axis] - 1));
        return {level.offset + ir::as<U32>(ir::truncate_to_int(layer)) * (axis == 1 ? level.pitch : level.layer_step)};
    }

    F32 coordinate(const Level& level, int i) const {
        const auto offset = float(request_.offset[i]);
        if (offset == 0) return coordinates_[i];
        return coordinates_[i] +
               (key_.shape == TextureShape::rectangle ? F32(offset) : offset / ir::to_float(level.size[i]));
    }

    Axis axis(const Level& level, int i) const {
        if (is_seamless()) return {Wrap::clamp, false, level.is_base, false, level.size[i]};
        return {key_.mode.wrap[i], key_.mode.has_border, level.is_base, key_.shape == TextureShape::rectangle,
                level.size[i]};
    }

    SamplerKey key_;
    const SampleRequest& request_;
    ir::Ptr arguments_;
    TexelFetcher fetcher_;
    std::unique_ptr<TexelBlender> blender_;
    ir::Vec3 coordinates_;
    U32 face_;
};

// The mean of probes spread evenly along the footprint. A running mean keeps a constant texture exact.
ir::Vec4 sample_along_line(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request,
                           const Footprint& line) {
    const auto zero = [] { return ir::Var<F32>(0.0F); };
    const std::array mean{zero(), zero(), zero(), zero()};
    const ir::Var<F32> taken(0.0F);
    const F32 spacing = 1.0F / line.probes, middle = ir::fma(line.probes, 0.5F, 0.5F);
    ir::loop([&](ir::Label done) {
        const F32 count = taken.get() + 1.0F;
        taken.set(count);
        const F32 along = (count - middle) * spacing;
        ir::Vec3 point;
        for (int i = 0; i < 3; ++i)
            if (line.center[i].id != ir::ValueId::none) point[i] = ir::fma(line.major_axis[i], along, line.center[i]);
        const ir::Vec4 probe = PointSampler(key, arguments, point, request).sample(line);
        for (int i = 0; i < 4; ++i) mean[i].set(ir::lerp(mean[i].get(), probe[i], F32(1.0F) / count));
        ir::leave_if(count >= line.probes, done);
    });
    return {mean[0].get(), mean[1].get(), mean[2].get(), mean[3].get()};
}

ir::Vec4 sample_channels(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    if (request.lod_source == SampleRequest::Lod::fetch) return emit_texel(key, arguments, request);
    if (!depends_on_lod(key.mode))
        return PointSampler(key, arguments, request.coordinates, request).sample_base_level();
    const Footprint footprint = emit_footprint(key, arguments, request);
    if (footprint.is_line) return sample_along_line(key, arguments, request, footprint);
    return PointSampler(key, arguments, request.coordinates, request).sample(footprint);
}

}  // namespace

ir::Vec4 emit_sample(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    if (request.lod_source == SampleRequest::Lod::size) return emit_size(key, arguments, request);
    if (key.format.bytes == 0) return {0.0F, 0.0F, 0.0F, 1.0F};
    const auto [red, green, blue, alpha] = sample_channels(key, arguments, request);
    const std::array<F32, 6> choices{red, green, blue, alpha, 0.0F, emit_absent_channel(key.format, 3)};
    ir::Vec4 result;
    for (int i = 0; i < 4; ++i) result[i] = choices[size_t(key.mode.swizzle[i])];
    return result;
}

}  // namespace rastrum::stages
