#include "gl/image/pixel/transfer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "engine/convert.h"
#include "gl/image/strips.h"
#include "gl/values.h"

namespace rastrum::gl {
namespace {

using engine::PixelRows;

// Indices are fixed-point numbers, so that shifting a float's left brings its fraction in.
constexpr int kIndexFractionBits = 16;

template <class Value, class Change>
void convert_through_floats(const PixelRows& source, const PixelRows& target, int width, int height, Change change) {
    for_each_strip(width, height, [&](int first_row, int rows) {
        const FloatPixels<Value> strip(width, rows);
        strip.load(source.from(0, first_row));
        change(strip.values());
        strip.store(target.from(0, first_row));
    });
}

void scale_and_bias(std::span<FloatColor> colors, const ScaleBias by) {
    for (FloatColor& color : colors)
        for (int c = 0; c < 4; ++c) color[c] = color[c] * by.scale[c] + by.bias[c];
}

void look_up_colors(std::span<FloatColor> colors, const PixelMaps& maps) {
    for (int c = 0; c < 4; ++c) {
        const std::vector<float>& table = maps[PixelMap(int(PixelMap::r_to_r) + c)];
        const auto last = float(table.size() - 1);
        for (FloatColor& color : colors) color[c] = table[std::lround(saturate(color[c]) * last)];
    }
}

void multiply_colors(std::span<FloatColor> colors, const Matrix m) {
    for (FloatColor& color : colors) {
        const FloatColor in = color;
        for (int c = 0; c < 4; ++c) color[c] = m[c] * in[0] + m[4 + c] * in[1] + m[8 + c] * in[2] + m[12 + c] * in[3];
    }
}

// The sizes of these tables are powers of two.
float look_up_index(const std::vector<float>& table, uint32_t index) { return table[index & (table.size() - 1)]; }

int64_t index_from_float(float value) {
    constexpr float kLimit = 0x1p40F;
    return int64_t(std::min(kLimit, std::max(-kLimit, value)) * (1 << kIndexFractionBits));
}

float read_half(const std::byte* pixel, const Format& format) {
    const FloatPixels<float> value(1, 1);
    value.load({const_cast<std::byte*>(pixel), 0, format});
    return value.values()[0];
}

int64_t read_index(const std::byte* pixel, const Format& format) {
    const Channel channel = format.channels[0];
    uint32_t bits = 0;
    std::memcpy(&bits, pixel + channel.offset / 8, channel.bits / 8);
    if (format.type == ChannelType::floating && channel.bits == 16) return index_from_float(read_half(pixel, format));
    if (format.type == ChannelType::floating) return index_from_float(std::bit_cast<float>(bits));
    const int unused = 32 - channel.bits;
    const int64_t value = format.type == ChannelType::sint ? int64_t{int32_t(bits << unused) >> unused} : int64_t{bits};
    return value << kIndexFractionBits;
}

// GL 2.1 table 4.6: an index keeps as many bits as its type has for positive numbers.
void write_index(std::byte* pixel, const Format& format, uint32_t index) {
    const Channel channel = format.channels[0];
    if (format.type == ChannelType::floating) index = engine::pack_texel(format, {float(int32_t(index))})[0];
    if (format.type == ChannelType::sint) index &= (1U << (channel.bits - 1)) - 1;
    std::memcpy(pixel + channel.offset / 8, &index, channel.bits / 8);
}

bool holds_stencil_bytes(const Format& format) {
    return format.type == ChannelType::uint && format.channels[0].bits == 8;
}

void put_in_low_bytes(const std::byte* __restrict indices, std::byte* __restrict words, size_t count) {
#pragma omp simd
    for (size_t x = 0; x < count; ++x) {
        using Word [[gnu::aligned(1), gnu::may_alias]] = uint32_t;
        Word& word = reinterpret_cast<Word*>(words)[x];
        word = (word & ~0xffU) | uint32_t(indices[x]);
    }
}

// Either side may have depth between its indices.
void copy_stencil_bytes(const PixelRows& source, const PixelRows& target, int width, int height) {
    if (source.format == formats::kStencil8 && target.format == formats::kStencil8)
        return engine::convert_pixels(source, target, width, height);
    for_each_strip(width, height, [&](int first_row, int rows) {
        const size_t from_step = source.format.bytes, to_step = target.format.bytes, count = width;
        for (int y = first_row; y < first_row + rows; ++y) {
            const std::byte* from = source.at(0, y) + source.format.channels[0].offset / 8;
            std::byte* to = target.at(0, y) + target.format.channels[0].offset / 8;
            if (from_step == 1 && to_step == sizeof(uint32_t) && to == target.at(0, y)) {
                put_in_low_bytes(from, to, count);
            } else {
                for (size_t x = 0; x < count; ++x) to[x * to_step] = from[x * from_step];
            }
        }
    });
}

}  // namespace

Transfer::Transfer(const PixelTransfer& state, const PixelMaps& maps, const Matrix& color_matrix)
    : state_(state), maps_(&maps) {
    if (color_matrix != kIdentity) matrix_ = color_matrix;
}

void Transfer::transform_colors(std::span<FloatColor> colors) const {
    if (state_.color != ScaleBias{}) scale_and_bias(colors, state_.color);
    if (state_.map_color) look_up_colors(colors, *maps_);
    finish_colors(colors);
}

void Transfer::finish_colors(std::span<FloatColor> colors) const {
    if (matrix_) multiply_colors(colors, *matrix_);
    if (has_matrix_stage()) scale_and_bias(colors, state_.after_color_matrix);
    if (!clamps_) return;
    for (FloatColor& color : colors)
        for (float& channel : color) channel = saturate(channel);
}

void Transfer::colors(const PixelRows& source, const PixelRows& target, int width, int height) const {
    const bool in_range =
        !clamps_ || source.format.type == ChannelType::unorm || target.format.type == ChannelType::unorm;
    if (source.format.is_integer() || (!changes_color() && in_range))
        return engine::convert_pixels(source, target, width, height);
    convert_through_floats<FloatColor>(source, target, width, height,
                                       [&](std::span<FloatColor> strip) { transform_colors(strip); });
}

void Transfer::luminances(const PixelRows& source, const PixelRows& target, int width, int height) const {
    convert_through_floats<FloatColor>(source, target, width, height, [&](std::span<FloatColor> strip) {
        transform_colors(strip);
        for (FloatColor& color : strip) {
            const float sum = color[0] + color[1] + color[2];
            color[0] = clamps_ ? saturate(sum) : sum;
        }
    });
}

uint32_t Transfer::shifted_index(const PixelRows& source, int x, int y) const {
    const int64_t index = read_index(source.at(x, y), source.format);
    const int shift = std::clamp(state_.index_shift, -63, 63);
    const uint64_t shifted = shift < 0 ? uint64_t(index >> -shift) : uint64_t(index) << shift;
    return uint32_t(shifted >> kIndexFractionBits) + uint32_t(state_.index_offset);
}

void Transfer::color_indices(const PixelRows& source, const PixelRows& target, int width, int height) const {
    for_each_strip(width, height, [&](int first_row, int rows) {
        const FloatPixels<FloatColor> strip(width, rows);
        FloatColor* color = strip.values().data();
        for (int y = first_row; y < first_row + rows; ++y) {
            for (int x = 0; x < width; ++x, ++color) {
                const uint32_t index = shifted_index(source, x, y);
                for (int c = 0; c < 4; ++c)
                    (*color)[c] = look_up_index((*maps_)[PixelMap(int(PixelMap::i_to_r) + c)], index);
            }
        }
        finish_colors(strip.values());
        strip.store(target.from(0, first_row));
    });
}

void Transfer::transform_depths(const PixelRows& source, const PixelRows& target, int width, int height) const {
    convert_through_floats<float>(source, target, width, height, [&](std::span<float> strip) {
        for (float& depth : strip) depth = saturate(depth * state_.depth_scale + state_.depth_bias);
    });
}

void Transfer::depths(const PixelRows& source, const PixelRows& target, int width, int height) const {
    if (state_.depth_scale == 1 && state_.depth_bias == 0) return engine::convert_pixels(source, target, width, height);
    transform_depths(source, target, width, height);
}

void Transfer::client_depths(const PixelRows& source, const PixelRows& target, int width, int height) const {
    const bool stays_in_range = source.format.type == ChannelType::unorm || target.format.type == ChannelType::unorm;
    if (stays_in_range) return depths(source, target, width, height);
    transform_depths(source, target, width, height);
}

void Transfer::stencils(const PixelRows& source, const PixelRows& target, int width, int height) const {
    const bool unchanged = state_.index_shift == 0 && state_.index_offset == 0 && !state_.map_stencil;
    if (unchanged && holds_stencil_bytes(source.format) && holds_stencil_bytes(target.format))
        return copy_stencil_bytes(source, target, width, height);
    for_each_strip(width, height, [&](int first_row, int rows) {
        for (int y = first_row; y < first_row + rows; ++y) {
            for (int x = 0; x < width; ++x) {
                uint32_t index = shifted_index(source, x, y);
                if (state_.map_stencil)
                    index = index_from_float(look_up_index((*maps_)[PixelMap::s_to_s], index)) >> kIndexFractionBits;
                write_index(target.at(x, y), target.format, index);
            }
        }
    });
}

}  // namespace rastrum::gl
