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
        if (key_.shape != TextureShape::volume) return filter_linear(level, origin(level));
        const LinearTaps z = linear_taps(level, 2);
        const Bundle near = filter_linear(level, origin(level).advanced(z.first(), level.layer_step));
        const Bundle far = filter_linear(level, origin(level).advanced(z.second(), level.layer_step));
        return blender_->blend_colors(near, far, z.weight());
    }

    Bundle filter_nearest(const Level& level) const {
        const auto tap = [&](int i) { return emit_nearest_tap(axis(level, i), coordinate(level, i)); };
        TexelAddress row = origin(level);
        if (dimensions(key_.shape) > 2) row = row.advanced(tap(2), level.layer_step);
        if (dimensions(key_.shape) > 1) row = row.advanced(tap(1), level.pitch);
        return blender_->to_color(fetcher_.fetch(row, tap(0)));
    }

    Bundle filter_linear(const Level& level, const TexelAddress& slice) const {
        const LinearTaps x = linear_taps(level, 0);
        if (dimensions(key_.shape) == 1) {
            const std::vector<Bundle> texels = fetcher_.fetch_pairs({&slice, 1}, x);
            return blender_->blend_texels(texels[0], texels[1], x.weight());
        }
        const LinearTaps y = linear_taps(level, 1);
        const std::vector<Bundle> texels =
            is_seamless()
                ? fetcher_.fetch_across_seams(level, face_, x, y)
                : fetcher_.fetch_pairs(
                      std::array{slice.advanced(y.first(), level.pitch), slice.advanced(y.second(), level.pitch)}, x);
        const Bundle low = blender_->blend_texels(texels[0], texels[1], x.weight());
        const Bundle high = blender_->blend_texels(texels[2], texels[3], x.weight());
        return blender_->blend_colors(low, high, y.weight());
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
        if (is_seamless()) return {Wrap::clamp, false, false, level.size[i]};
        return {key_.mode.wrap[i], key_.mode.has_border, key_.shape == TextureShape::rectangle, level.size[i]};
    }

    LinearTaps linear_taps(const Level& level, int i) const {
        return {axis(level, i), coordinate(level, i), i == 0 ? blender_->texel_weight_bits() : kFractionBits};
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
    const BundleVar mean(4);
    const ir::Var<F32> taken(0.0F);
    ir::loop([&](ir::Label done) {
        const F32 count = taken.get() + 1.0F;
        const F32 along = (count - 0.5F) / line.probes - 0.5F;
        ir::Vec3 point;
        for (int i = 0; i < 3; ++i)
            if (line.center[i].id != ir::ValueId::none) point[i] = ir::fma(line.major_axis[i], along, line.center[i]);
        const ir::Vec4 probe = PointSampler(key, arguments, point, request).sample(line);
        Bundle next = mean.get();
        for (int i = 0; i < 4; ++i) next[i] = ir::as<U32>(ir::lerp(ir::as<F32>(next[i]), probe[i], F32(1.0F) / count));
        mean.set(next);
        taken.set(count);
        ir::leave_if(count >= line.probes, done);
    });
    const Bundle result = mean.get();
    return {ir::as<F32>(result[0]), ir::as<F32>(result[1]), ir::as<F32>(result[2]), ir::as<F32>(result[3])};
}

ir::Vec4 sample_channels(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    if (request.lod_source == SampleRequest::Lod::fetch) return emit_texel(key, arguments, request);
    if (!needs_derivatives(key)) return PointSampler(key, arguments, request.coordinates, request).sample_base_level();
    const Footprint footprint = emit_footprint(key, arguments, request);
    if (footprint.is_line) return sample_along_line(key, arguments, request, footprint);
    return PointSampler(key, arguments, request.coordinates, request).sample(footprint);
}

}  // namespace

bool needs_derivatives(const SamplerKey& key) {
    return key.format.bytes > 0 && (key.mode.mip != MipFilter::none || key.mode.magnify != key.mode.minify);
}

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
