#include "stages/blend.h"

#include <algorithm>

#include "stages/blend_equation.h"
#include "stages/format_codec.h"
#include "stages/fragment.h"
#include "stages/quad_transfer.h"
#include "stages/tile_order.h"

namespace rastrum::stages {
namespace {

using namespace ir;

constexpr uint8_t kAllChannels = 0xf;

// The channels that have bits of their own.
uint8_t stored_channels(const Format& format) {
    uint8_t mask = 0;
    for (int i = 0; i < 4; ++i)
        if (is_stored(format, i)) mask |= 1 << i;
    return mask;
}

bool is_coarse(const Channel& channel) { return channel.bits != 0 && channel.bits < 8; }

Format with_alpha_byte(Format format) {
    format.channels[3] = {24, 8};
    return format;
}

bool blends_packed(const Format& format) {
    const bool alpha_fits = format.channels[3].bits == 0 || format == with_alpha_byte(format);
    return alpha_fits && (with_alpha_byte(format) == formats::kRgba8 || with_alpha_byte(format) == formats::kBgra8);
}

bool has_equations(const BlendMode& mode) { return mode.color != BlendEquation{} || mode.alpha != BlendEquation{}; }

Vec4 clamp_to_range(const Format& format, Vec4 color) {
    if (format.type == ChannelType::floating) return color;
    for (F32& channel : color) channel = clamp(channel, format.type == ChannelType::snorm ? -1.0F : 0.0F, 1.0F);
    return color;
}

// Bayer's 4 x 4 matrix, from a pixel's place in its block, whose bits are x, y, x, y.
Vec4 dither(const Format& format, Vec4 color, U32 pixel) {
    const U32 crossed = pixel ^ pixel >> 1U;
    const U32 rank = (crossed & 1U) << 3U | (pixel & 2U) << 1U | (crossed & 4U) >> 1U | (pixel & 8U) >> 3U;
    const F32 shift = (to_float(as<I32>(rank)) - 7.5F) * (1.0F / 16);
    for (int i = 0; i < 4; ++i)
        if (is_coarse(format.channels[i]))
            color[i] = fma(shift, 1.0F / float((1 << format.channels[i].bits) - 1), color[i]);
    return color;
}

U32 apply_logic(LogicOp op, U32 source, U32 target) {
    const Words terms{source & target, source & ~target, ~source & target, ~(source | target)};
    U32 result = 0U;
    for (int i = 0; i < 4; ++i)
        if (int(op) >> i & 1) result = result | terms[i];
    return result;
}

Words blend_words(const BlendKey& key, const MergeOperands& in) {
    const Words &source = in.source, &second = in.second, &target = in.target;
    const Format& format = key.format;
    if (!has_equations(key.mode) && !key.mode.dither) return source;
    const Vec4 constant = clamp_to_range(format, in.constant);
    if (blends_packed(format)) {
        const U32 opaque = format.channels[3].bits == 0 ? 0xff000000U : 0U;
        const U32 packed_constant = emit_pack(with_alpha_byte(format), constant)[0];
        return {emit_blend(key.mode, BlendOperands<U32>{source[0], second[0], target[0] | opaque, packed_constant}) &
                ~opaque};
    }
    const auto shaded = [&](const Words& words) {
        return clamp_to_range(format, emit_unpack(formats::kRgba32f, words));
    };
    const Vec4 stored = emit_unpack(format, {target.data(), size_t(format.words())});
    const Vec4 color = emit_blend(key.mode, BlendOperands<Vec4>{shaded(source), shaded(second), stored, constant});
    return emit_pack(format, key.mode.dither ? dither(format, color, in.pixel_in_block) : color);
}

}  // namespace

BlendKey make_blend_key(const Format& format, BlendMode mode) {
    const uint8_t stored = stored_channels(format);
    mode.write_mask = (mode.write_mask & stored) == stored ? kAllChannels : mode.write_mask & stored;
    if (format.type == ChannelType::floating) mode.logic_op = LogicOp::copy;
    if (mode.logic_op != LogicOp::copy || format.is_integer()) mode.color = mode.alpha = {};
    if (format.channels[3].bits == 0) mode.alpha = mode.color;
    mode.dither = mode.dither && format.type == ChannelType::unorm &&
                  std::any_of(format.channels.begin(), format.channels.end(), is_coarse);
    return {format, mode};
}

bool replaces_when_opaque(const BlendKey& key) {
    const auto takes_source = [](const BlendEquation& equation) {
        return equation.op == BlendOp::add &&
               (equation.source == BlendFactor::one || equation.source == BlendFactor::source_alpha) &&
               (equation.target == BlendFactor::zero || equation.target == BlendFactor::one_minus_source_alpha);
    };
    // In a floating-point target, an infinity times zero would show through.
    return key.format.type != ChannelType::floating && takes_source(key.mode.color) && takes_source(key.mode.alpha) &&
           key.mode == BlendMode{key.mode.color, key.mode.alpha};
}

bool reads_second_color(const BlendMode& mode) {
    return std::max({mode.color.source, mode.color.target, mode.alpha.source, mode.alpha.target}) >=
           BlendFactor::second_color;
}

Format blend_source_format(const BlendKey& key) {
    if (!has_equations(key.mode) && !key.mode.dither) return key.format;
    return blends_packed(key.format) ? with_alpha_byte(key.format) : formats::kRgba32f;
}

std::array<uint32_t, 4> written_bits(const Format& format, uint8_t write_mask) {
    const uint8_t stored = stored_channels(format);
    if ((write_mask & stored) == stored) return {~0U, ~0U, ~0U, ~0U};
    std::array<uint32_t, 4> bits{};
    for (int i = 0; i < 4; ++i) {
        const auto [offset, size] = format.channels[i];
        if ((write_mask & stored) >> i & 1) bits[offset / 32] |= uint32_t((uint64_t{1} << size) - 1) << offset % 32;
    }
    return bits;
}

Words emit_merge(const BlendKey& key, const MergeOperands& in) {
    Words result = blend_words(key, in);
    const std::array<uint32_t, 4> written = written_bits(key.format, key.mode.write_mask);
    for (int i = 0; i < key.format.words(); ++i) {
        if (key.mode.logic_op != LogicOp::copy) result[i] = apply_logic(key.mode.logic_op, result[i], in.target[i]);
        if (written[i] != ~0U) result[i] = (result[i] & written[i]) | (in.target[i] & ~written[i]);
    }
    return result;
}

void emit_blend_kernel(const BlendKey& key) {
    const TransferLanes quad;
    const Words source = quad.load_source(0, sizeof(QuadColumn), blend_source_format(key));
    const Words second = reads_second_color(key.mode)
                             ? quad.load_source(4 * sizeof(QuadColumn), sizeof(QuadColumn), blend_source_format(key))
                             : source;
    const MergeOperands operands{source, second, quad.load_target(kPlaneBytes, key.format),
                                 argument(&TransferArguments::blend_constant), quad.pixel_in_block()};
    quad.store_target(kPlaneBytes, key.format, emit_merge(key, operands));
}

}  // namespace rastrum::stages
