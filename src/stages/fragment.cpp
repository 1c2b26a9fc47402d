#include "stages/fragment.h"

#include "stages/format_codec.h"
#include "stages/quad_invocation.h"
#include "stages/tile_order.h"

namespace rastrum::stages {
namespace {

using namespace ir;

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

struct Survivors {
    Bool pixel;
    U32 samples;
};

// GL 4.6 compatibility §17.1 to §17.3.4, in their order.
Survivors apply_alpha(QuadInvocation& fragment, const FragmentKey& key) {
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
    return {lives & emit_alpha_test(key.alpha_compare, key.alpha_is_8_bits, fragment.colors[0][3]), covered};
}

void list_results(const QuadInvocation& fragment, const FragmentKey& key) {
    const Ptr quads = argument(&FragmentArguments::quads);
    if (fragment.depth) store_item(quads + offsetof(QuadList, depths), as<U32>(saturate(*fragment.depth)));
    for (int target = 0; target < kMaxColorTargets; ++target) {
        const Format& format = key.targets[target].format;
        if (format.bytes == 0) continue;
        const Words words = emit_pack(format, fragment.colors[target]);
        for (int i = 0; i < format.words(); ++i)
            store_item(quads + offsetof(QuadList, colors) + (4 * target + i) * sizeof(QuadColumn), words[i]);
    }
}

U32 places_in_tile() { return load_item(argument(&FragmentArguments::quads) + offsetof(QuadList, places)); }

void write_to_tile(const FragmentKey& key, Ptr plane, U32 old, U32 value, Bool lives) {
    if (key.list == ListKind::many_triangles) return store_quads(plane, places_in_tile(), 0, value, lives);
    // One triangle never has a quad twice, so its quads can be written whole.
    store_quads(plane, places_in_tile(), 0, select(lives, value, old), Bool(true));
}

// It stores the same bits as the rasteriser's test does. Returns the pixels that pass.
Bool test_depth_late(QuadInvocation& fragment, const FragmentKey& key, Bool lives) {
    const auto [compare, writes, bits] = key.late_depth;
    if (compare == Compare::always && !writes) return lives;
    const Vec2 range = argument(&FragmentArguments::depth_range);
    const F32 depth = fragment.depth ? saturate(*fragment.depth) : fragment.window_position()[2];
    I32 incoming = clamp(as<I32>(depth), as<I32>(range[0]), as<I32>(range[1]));
    if (bits != 0) incoming = round_to_int(as<F32>(incoming) * float((1 << bits) - 1));
    const Ptr plane = argument(&FragmentArguments::depths);
    const U32 stored = load_quads(plane, places_in_tile(), 0);
    lives = lives & emit_compare(compare, incoming, as<I32>(stored));
    if (writes) write_to_tile(key, plane, stored, as<U32>(incoming), lives);
    return lives;
}

void merge_into_tile(const QuadInvocation& fragment, const FragmentKey& key, int target, Bool lives) {
    const BlendKey& blend = key.targets[target];
    const Ptr tile = argument(&FragmentArguments::targets)[target];
    const U32 places = places_in_tile();
    MergeOperands in{emit_pack(blend_source_format(blend), fragment.colors[target]),
                     emit_pack(blend_source_format(blend), fragment.colors[1]),
                     {},
                     argument(&FragmentArguments::blend_constant),
                     places >> 2U & uint32_t{kBlockPixels - 1}};
    for (int i = 0; i < blend.format.words(); ++i) in.target[i] = load_quads(tile + i * kPlaneBytes, places, 0);
    const Words merged = emit_merge(blend, in);
    for (int i = 0; i < blend.format.words(); ++i)
        write_to_tile(key, tile + i * kPlaneBytes, in.target[i], merged[i], lives);
}

}  // namespace

Bool emit_alpha_test(Compare compare, bool is_8_bits, F32 alpha) {
    const auto stored = [&](F32 value) { return is_8_bits ? round_even(saturate(value) * 255.0F) : value; };
    return emit_compare(compare, stored(alpha), stored(argument(&FragmentArguments::alpha_reference)));
}

void emit_fragment_kernel(const FragmentShader& shader, const FragmentUsage& usage, const FragmentKey& key) {
    QuadInvocation fragment(usage, key);
    shader(fragment);
    for (Vec4& color : fragment.colors) color = or_zero(fragment.broadcasts_color ? fragment.colors[0] : color);
    if (key.outputs_second_color) fragment.colors[1] = or_zero(fragment.second_color);
    const Survivors survivors = apply_alpha(fragment, key);

    if (key.merges) {
        const Bool lives = test_depth_late(fragment, key, survivors.pixel & fragment.is_covered());
        for (int target = 0; target < kMaxColorTargets; ++target)
            if (key.targets[target].format.bytes != 0) merge_into_tile(fragment, key, target, lives);
        return;
    }
    if (kills_samples(usage, key) && key.list != ListKind::single_pixels)
        store_item(argument(&FragmentArguments::quads) + offsetof(QuadList, samples),
                   merge_across_quad(select(survivors.pixel, survivors.samples, U32(0U))));
    list_results(fragment, key);
}

}  // namespace rastrum::stages
