#include "stages/fragment.h"

#include "stages/format_codec.h"
#include "stages/pixel_area.h"
#include "stages/sample_positions.h"
#include "stages/triangle.h"

namespace rastrum::stages {
namespace {

using namespace ir;

class QuadInvocation : public WithResources<FragmentInvocation> {
public:
    QuadInvocation(const FragmentUsage& usage, const FragmentKey& key)
        : WithResources(usage, key.samplers), layout_(usage.varyings) {
        const Vec2 centre{from_origin(x_, offsetof(Triangle, x0)), from_origin(y_, offsetof(Triangle, y0))};
        centre_ = weights_at(centre);
        centroid_ = key.centroid_samples > 1 ? weights_at(centroid(centre, key.centroid_samples)) : centre_;
    }

    // Differences from vertex 0 keep a constant exact. They are taken four components at once, before the broadcast.
    F32 varying(int slot, int component, Interpolation interpolation) override {
        const int index = layout_.index_of(slot, component), lane = index % 4;
        const F32 first = four_around(index, 0);
        F32 value = broadcast_in_quad(first, lane);
        if (interpolation == Interpolation::flat) return value;
        const Weights& weights = is_centroid(interpolation) ? centroid_ : centre_;
        for (int vertex = 1; vertex < 3; ++vertex) {
            // Multiplying by the vertex's own w undoes the division that perspective needs.
            const F32 weight = weights.over_w[vertex - 1] * (is_linear(interpolation) ? clip_w(vertex) : weights.w);
            value = fma(broadcast_in_quad(four_around(index, vertex) - first, lane), weight, value);
        }
        return value;
    }

    U32 primitive_id() override { return word<U32>(offsetof(Triangle, primitive_id)); }
    Vec4 window_position() override {
        return {to_float(x_) + 0.5F, to_float(y_) + 0.5F, window_depth(), centre_.inverse_w};
    }
    Bool front_facing() override { return !has_flag(triangle_flag::kBackFacing); }
    Bool is_point() override { return has_flag(triangle_flag::kPoint); }
    void discard_if(Bool condition) override { discarded_.set(discarded_.get() | condition); }

    Vec2 point_coordinates() override {
        const Vec2 centre = outline_corner(0);
        const F32 inverse_size = 0.5F / outline(2);
        return {fma(0.5F - centre[0], inverse_size, 0.5F), fma(0.5F - centre[1], inverse_size, 0.5F)};
    }

    Bool discarded() const { return discarded_.get(); }

    F32 covered_area() const {
        const Var<F32> area(1.0F);
        const auto disc = [&] {
            const Vec2 centre = outline_corner(0), offset{centre[0] - 0.5F, centre[1] - 0.5F};
            area.set(emit_disc_area(sqrt(dot(offset, offset)), outline(2)));
        };
        const auto polygon = [&] {
            area.set(emit_polygon_area({outline_corner(0), outline_corner(1), outline_corner(2), outline_corner(3)}));
        };
        if_then(has_flag(triangle_flag::kSmooth),
                [&] { if_then_else(has_flag(triangle_flag::kPoint), disc, polygon); });
        return area.get();
    }

private:
    struct Weights {
        Vec2 over_w;  // Of vertices 1 and 2.
        F32 inverse_w, w;
    };

    Weights weights_at(const Vec2& point) const {
        const auto plane = [&](size_t value, size_t gradient) {
            return fma(word<F32>(gradient), point[0],
                       fma(word<F32>(gradient + sizeof(float)), point[1], word<F32>(value)));
        };
        const F32 inverse_w = plane(offsetof(Triangle, inverse_w), offsetof(Triangle, inverse_w_dx));
        return {{plane(offsetof(Triangle, weight1), offsetof(Triangle, weight1_dx)),
                 plane(offsetof(Triangle, weight2), offsetof(Triangle, weight2_dx))},
                inverse_w,
                1.0F / inverse_w};
    }

    // The centre if the triangle holds every sample or none, and otherwise the first sample that it holds.
    Vec2 centroid(const Vec2& centre, int samples) const {
        const auto step = [&](size_t steps, int edge) { return to_float(word<I32>(steps + edge * sizeof(int32_t))); };
        const auto dx = [&](int edge) { return step(offsetof(Triangle, edge_dx), edge); };
        const auto dy = [&](int edge) { return step(offsetof(Triangle, edge_dy), edge); };
        Vec2 chosen = centre;
        Bool holds_all(true);
        for (int i = samples - 1; i >= 0; --i) {
            const SamplePosition sample = sample_position(samples, i);
            const F32 x = centre[0] + float(sample.x - kPixelCentre), y = centre[1] + float(sample.y - kPixelCentre);
            const F32 second = fma(dx(1), x - dy(0), dy(1) * (y + dx(0)));
            const Bool holds = min(min(fma(dx(0), x, dy(0) * y), fma(dx(2), x, dy(2) * y)), second) >= 0.0F;
            chosen = {select(holds, x, chosen[0]), select(holds, y, chosen[1])};
            holds_all = holds_all & holds;
        }
        return {select(holds_all, centre[0], chosen[0]), select(holds_all, centre[1], chosen[1])};
    }

    // The four words of a vertex that include word `index`, one to a lane of the quad.
    F32 four_around(int index, int vertex) const {
        return as<F32>(load_quads(scene_ + index / 4 * sizeof(Quad), triangle_, vertex));
    }

    F32 clip_w(int vertex) const {
        const int index = layout_.index_of(kPositionSlot, 3);
        return broadcast_in_quad(four_around(index, vertex), index % 4);
    }

    template <class T>
    T word(size_t offset) const {
        const U32 four = load_quads(scene_ + offset / sizeof(Quad) * sizeof(Quad), triangle_, 3);
        return broadcast_in_quad(as<T>(four), int(offset % sizeof(Quad) / sizeof(uint32_t)));
    }

    Bool has_flag(uint32_t flag) const { return has_any(word<U32>(offsetof(Triangle, flags)), flag); }
    F32 outline(int index) const { return word<F32>(sizeof(Triangle) + index * sizeof(float)); }

    // From this pixel's lower left corner.
    Vec2 outline_corner(int i) const { return {outline(2 * i) - to_float(x_), outline(2 * i + 1) - to_float(y_)}; }

    // The exact distance in subpixels from the triangle's origin to a pixel's centre.
    F32 from_origin(I32 pixel, size_t origin) const {
        return to_float((pixel << kSubpixelBits) + kPixelCentre - word<I32>(origin));
    }

    // Unfused and in the rasteriser's order, so that this is the very depth it tests.
    F32 window_depth() const {
        return saturate(word<F32>(offsetof(Triangle, z)) +
                        word<F32>(offsetof(Triangle, z_dy)) * from_origin(y_, offsetof(Triangle, y0)) +
                        word<F32>(offsetof(Triangle, z_dx)) * from_origin(x_, offsetof(Triangle, x0)));
    }

    const VaryingLayout& layout_;
    Ptr scene_ = argument(&FragmentArguments::scene);
    U32 triangle_ = load_item(argument(&FragmentArguments::quads) + offsetof(QuadList, triangles));
    I32 pixel_ = as<I32>(load_item(argument(&FragmentArguments::quads) + offsetof(QuadList, pixels)));
    I32 x_ = pixel_ & 0xffff, y_ = pixel_ >> 16;
    Weights centre_, centroid_;
    Var<Bool> discarded_{Bool(false)};
};

Bool passes_alpha_test(const FragmentKey& key, F32 alpha) {
    const auto stored = [&](F32 value) { return key.alpha_is_8_bits ? round_even(saturate(value) * 255.0F) : value; };
    return emit_compare(key.alpha_compare, stored(alpha), stored(argument(&FragmentArguments::alpha_reference)));
}

// Four bits for each sample that alpha covers. A shift by 32 takes two steps.
U32 samples_for_alpha(F32 alpha, int samples) {
    const U32 half = as<U32>(round_to_int(saturate(alpha) * float(samples))) << 1U;
    return (U32(1U) << half << half) - 1U;
}

U32 merge_across_quad(U32 samples) {
    const U32 own = samples & U32(0x11111111U) << (item_index() & 3U);
    const U32 pair = own | swizzle_quad(own, {1, 0, 3, 2});
    return pair | swizzle_quad(pair, {2, 3, 0, 1});
}

// GL 4.6 compatibility §17.1 to §17.3.4, in their order. Returns the samples that live.
U32 apply_alpha(QuadInvocation& fragment, const FragmentKey& key) {
    Bool lives = !fragment.discarded();
    if (key.smooths) {
        // Rounding leaves a trace of area in pixels that the outline only comes near.
        constexpr float kLeastArea = 1.0F / 4096;
        const F32 area = fragment.covered_area();
        for (Vec4& color : fragment.colors) color[3] = color[3] * area;
        lives = lives & (area > kLeastArea);
    }
    const int samples = key.alpha_to_coverage_samples;
    const U32 covered = samples != 0 ? samples_for_alpha(fragment.colors[0][3], samples) : U32(~0U);
    if (key.alpha_to_one)
        for (Vec4& color : fragment.colors) color[3] = 1.0F;
    return select(lives & passes_alpha_test(key, fragment.colors[0][3]), covered, U32(0U));
}

}  // namespace

void emit_fragment_kernel(const FragmentShader& shader, const FragmentUsage& usage, const FragmentKey& key) {
    QuadInvocation fragment(usage, key);
    shader(fragment);
    for (Vec4& color : fragment.colors) color = or_zero(fragment.broadcasts_color ? fragment.colors[0] : color);
    if (key.outputs_second_color) fragment.colors[1] = or_zero(fragment.second_color);
    const U32 samples = apply_alpha(fragment, key);

    const Ptr quads = argument(&FragmentArguments::quads);
    if (kills_samples(usage, key)) store_item(quads + offsetof(QuadList, samples), merge_across_quad(samples));
    if (fragment.depth) store_item(quads + offsetof(QuadList, depths), as<U32>(saturate(*fragment.depth)));
    for (int target = 0; target < kMaxColorTargets; ++target) {
        const Format& format = key.outputs[target];
        if (format.bytes == 0) continue;
        const Words words = emit_pack(format, fragment.colors[target]);
        for (int i = 0; i < format.words(); ++i)
            store_item(quads + offsetof(QuadList, colors) + (4 * target + i) * sizeof(QuadColumn), words[i]);
    }
}

}  // namespace rastrum::stages
