#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/fixed_kernels.h"
#include "engine/fragment_kernels.h"
#include "engine/opacity_check.h"
#include "engine/record/stages.h"

namespace rastrum::engine {
namespace {

RangeTest range_test(Compare compare) {
    constexpr uint32_t kFar = 1U << 30, kSignBit = 1U << 31;
    const bool less = int(compare) & 1, equal = int(compare) & 2, greater = int(compare) & 4;
    // The differences that pass are `count` numbers in a row. For "not equal" they wrap around from 1 to -1.
    const uint32_t first = compare == Compare::not_equal ? 1 : less ? -kFar : equal ? 0 : 1;
    const uint32_t count = compare == Compare::not_equal ? ~0U : less * kFar + equal + greater * kFar;
    return {int32_t(kSignBit - first), int32_t(kSignBit + count)};
}

float unit_clamp(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

uint8_t unorm_bits_of(const Format& format) {
    return format.type == ChannelType::floating ? 0 : format.channels[0].bits;
}
float depth_scale_of(const Format& format) { return float((1 << unorm_bits_of(format)) - 1); }

bool changes_stencil(const StencilFace& face) {
    return face.write_mask != 0 && (face.on_fail != StencilOp::keep || face.on_depth_fail != StencilOp::keep ||
                                    face.on_pass != StencilOp::keep);
}

DepthStencilTest make_test(const Framebuffer& framebuffer, const TestState& state, const RasterTraits& raster) {
    DepthStencilTest test{.least_depth = raster.least_depth, .most_depth = raster.most_depth};
    if (framebuffer.depth) {
        test.writes_depth = state.depth_write;
        test.uses_depth = state.depth_write || state.depth_compare != Compare::always;
        test.depth = range_test(state.depth_compare);
        test.direction = (int(state.depth_compare) & 1) - (int(state.depth_compare) >> 2 & 1);
        test.depth_scale = depth_scale_of(framebuffer.depth.image->format());
    }
    if (framebuffer.stencil) {
        test.writes_stencil = changes_stencil(state.front) || changes_stencil(state.back);
        test.uses_stencil =
            test.writes_stencil || state.front.compare != Compare::always || state.back.compare != Compare::always;
        test.stencil = {{{range_test(state.front.compare), state.front}, {range_test(state.back.compare), state.back}}};
    }
    return test;
}

// The part of a late test that can be made early: it writes nothing, and rejects only what would fail and leave no
// trace. Writes move depth only in the direction that makes an ordered comparison harder to pass.
DepthStencilTest cautious_part(DepthStencilTest test, Compare compare, bool shader_writes_depth) {
    if (test.writes_stencil) return {};
    const bool may_get_easier = test.writes_depth && (compare == Compare::not_equal || compare == Compare::always);
    test.uses_depth = test.uses_depth && !shader_writes_depth && !may_get_easier;
    test.writes_depth = false;
    if (!test.uses_depth) test.direction = 0;
    return test;
}

void choose_color_writes(const PixelInputs& inputs, PixelStage& stage, stages::FragmentKey& key) {
    for (int i = 0; i < kMaxColorTargets; ++i) {
        const Surface& surface = inputs.framebuffer.colors[i];
        if (!surface) continue;
        const stages::BlendKey blend =
            make_blend_key(as_written(surface.format(), inputs.blend.converts_srgb), inputs.blend.targets[i]);
        // The second colour takes the columns of target 1.
        if (key.outputs_second_color || (i > 0 && reads_second_color(blend.mode))) return;
        if (blend.mode.write_mask == 0) continue;
        stage.colors[i].enabled = true;
        key.targets[i] = blend;
        key.outputs_second_color = reads_second_color(blend.mode);
    }
}

void choose_merging(const PixelInputs& inputs, PixelStage& stage, stages::FragmentKey& key) {
    const DepthStencilTest& late = stage.late_test;
    key.merges = inputs.raster.samples == 1 && !(stage.tests_late && (late.writes_stencil || stage.counter));
    if (key.merges) {
        if (stage.tests_late) {
            const Format& depth = inputs.framebuffer.depth.image->format();
            key.late_depth = {inputs.tests.depth_compare, late.writes_depth, unorm_bits_of(depth)};
        }
        const bool replaces = std::all_of(key.targets.begin(), key.targets.end(), stages::replaces_target);
        stage.merging = replaces && !stage.tests_late ? Merging::replaces : Merging::blends;
        return;
    }
    for (int i = 0; i < kMaxColorTargets; ++i) {
        stages::BlendKey& target = key.targets[i];
        if (replaces_target(target)) continue;
        stage.colors[i].blend = &blend_kernel(target);
        target = {blend_source_format(target), {}};
    }
    if (key.outputs_second_color) key.targets[1] = key.targets[0];
    for (int i = 0; i < kMaxColorTargets; ++i) stage.colors[i].listed_words = uint8_t(key.targets[i].format.words());
}

void choose_alpha_steps(const PixelInputs& inputs, stages::FragmentKey& key) {
    const RasterTraits& raster = inputs.raster;
    const Surface& first = inputs.framebuffer.colors[0];
    if (first && first.image->format().is_integer()) return;
    key.smooths = raster.smooths;
    if (raster.positions > 1) {
        key.alpha_to_coverage_samples = raster.alpha_to_coverage ? raster.positions : 0;
        key.alpha_to_one = raster.alpha_to_one;
    }
    key.alpha_compare = inputs.tests.alpha_compare;
    if (first && key.alpha_compare != Compare::always)
        key.alpha_is_8_bits =
            first.image->format().type != ChannelType::floating && first.image->format().channels[0].bits <= 8;
}

void choose_setup(const PixelInputs& inputs, PixelStage& stage) {
    stages::SetupKey key;
    key.samples = uint8_t(inputs.raster.positions);
    key.interpolates = stage.shade != nullptr;
    key.has_outline = stage.shade && (inputs.raster.smooths || inputs.program.usage().point_coordinates);
    key.offsets_depth = inputs.raster.offsets_depth;
    if (const Surface& depth = inputs.framebuffer.depth; depth && key.offsets_depth)
        key.depth_bits = unorm_bits_of(depth.image->format());
    stage.setup = &setup_kernel(key);
    stage.triangle_stride = stages::triangle_stride(key.interpolates, key.has_outline);
}

// `key` has the targets and the steps on alpha.
void finish_stage(const PixelInputs& inputs, bool kills, stages::FragmentKey key, PixelStage& stage, Arena& arena) {
    const stages::FragmentUsage& usage = inputs.program.usage();
    const DepthStencilTest test = make_test(inputs.framebuffer, inputs.tests, inputs.raster);
    stage.kill_positions = kills ? std::max<int>(key.alpha_to_coverage_samples, 1) : 0;
    stage.tests_late = (usage.writes_depth && test.uses_depth) ||
                       (kills && (test.writes_depth || test.writes_stencil || inputs.counter));
    stage.early_test = stage.tests_late ? cautious_part(test, inputs.tests.depth_compare, usage.writes_depth) : test;
    stage.late_test = test;

    bool writes_color = false;
    stage.hides = !kills && !stage.tests_late;
    for (int i = 0; i < kMaxColorTargets; ++i) {
        writes_color = writes_color || stage.colors[i].enabled;
        if (inputs.framebuffer.colors[i]) stage.hides &= stage.colors[i].enabled && replaces_target(key.targets[i]);
    }
    choose_merging(inputs, stage, key);
    if (writes_color || stage.tests_late) stage.shade = arena.make<FragmentKernels>(inputs.program, key);
}

// Many programs leave blending on, or a discard in their shader, for surfaces that are wholly opaque.
void add_opaque_variant(const PixelInputs& inputs, PixelStage& opaque, stages::FragmentKey& key, PixelStage& stage,
                        Arena& arena) {
    if (stage.hides || !stage.shade || stage.shader_writes_depth || key.smooths || key.alpha_to_coverage_samples != 0 ||
        key.outputs_second_color)
        return;
    stages::OpacityKey wanted{key.samplers, key.alpha_compare, key.alpha_is_8_bits, key.alpha_to_one};
    for (int i = 0; i < kMaxColorTargets; ++i) {
        if (replaces_target(key.targets[i])) continue;
        if (!replaces_when_opaque(key.targets[i])) return;
        key.targets[i].mode = {};
        wanted.blended_targets |= 1 << i;
    }
    key.alpha_compare = Compare::always;
    finish_stage(inputs, false, key, opaque, arena);
    opaque.setup = stage.setup;
    opaque.triangle_stride = stage.triangle_stride;
    stage.opaque = arena.copy(opaque);
    stage.opacity_check = arena.make<OpacityCheck>(inputs.program, wanted);
}

}  // namespace

RasterTraits traits_of(const RasterStage& raster) {
    const RasterState& state = raster.state;
    RasterTraits traits{raster.samples,          raster.positions,   raster.smooths,
                        state.alpha_to_coverage, state.alpha_to_one, state.offset_enabled != std::array<bool, 3>{}};
    const stages::ViewArguments& view = raster.view;
    if (view.clipping_outcodes & stages::outcode::kNear) return traits;
    const float near = unit_clamp(view.offset[2] + view.near_z_per_w * view.scale[2]);
    const float far = unit_clamp(view.offset[2] + view.scale[2]);
    traits.least_depth = std::min(near, far);
    traits.most_depth = std::max(near, far);
    return traits;
}

PixelStage make_pixel_stage(const PixelInputs& inputs, Arena& arena) {
    const stages::FragmentUsage& usage = inputs.program.usage();
    PixelStage common;
    stages::FragmentKey key{{}, inputs.samplers};
    choose_color_writes(inputs, common, key);
    choose_alpha_steps(inputs, key);
    if (usage.centroids) key.centroid_samples = uint8_t(inputs.raster.positions);
    common.shader_writes_depth = usage.writes_depth;
    common.counter = inputs.counter;
    common.alpha_reference = inputs.tests.alpha_reference;
    common.blend_constant = inputs.blend.constant;

    PixelStage stage = common;
    finish_stage(inputs, kills_samples(usage, key), key, stage, arena);
    choose_setup(inputs, stage);
    add_opaque_variant(inputs, common, key, stage, arena);
    return stage;
}

uint32_t stored_depth_bits(const Format& format, float depth) {
    depth = unit_clamp(depth);
    const float scale = depth_scale_of(format);
    return scale == 0 ? std::bit_cast<uint32_t>(depth) : uint32_t(std::lrint(depth * scale));
}

}  // namespace rastrum::engine
