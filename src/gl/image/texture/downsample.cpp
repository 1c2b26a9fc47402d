#include "gl/image/texture/downsample.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "engine/convert.h"
#include "gl/image/pixel/float_pixels.h"
#include "gl/image/strips.h"

namespace rastrum::gl {
namespace {

using engine::PixelRows;

// The source texels along one axis that a target texel covers.
struct BoxTaps {
    int first = 0, count = 1;
    std::array<float, 3> weights{1, 0, 0};
};

BoxTaps box_taps(int index, int source_size, int target_size, int border) {
    if (source_size == target_size || index < border) return {index};
    if (index >= target_size - border) return {source_size - 1};
    const int i = index - border, wide = source_size - 2 * border, narrow = target_size - 2 * border;
    if (wide % 2 == 0) return {2 * i + border, 2, {0.5F, 0.5F, 0}};
    return {2 * i + border, 3, {float(narrow - i) / wide, float(narrow) / wide, float(i + 1) / wide}};
}

bool holds_four_bytes(const Format& format) {
    return format.bytes == 4 && format.type == ChannelType::unorm &&
           std::all_of(format.channels.begin(), format.channels.end(), [](Channel channel) {
               return channel.bits == 0 || (channel.bits == 8 && channel.offset % 8 == 0);
           });
}

// Sums the even and the odd bytes of four texels in 16-bit fields.
void halve_byte_rows(const std::byte* __restrict lower, const std::byte* __restrict upper, std::byte* __restrict target,
                     int width) {
    constexpr uint32_t kFields = 0x00ff00ff, kHalf = 0x00020002;
    const auto word = [](const std::byte* row, size_t x) {
        uint32_t value;
        std::memcpy(&value, row + x * sizeof value, sizeof value);
        return value;
    };
    for (size_t x = 0; x < size_t(width); ++x) {
        const uint32_t a = word(lower, 2 * x), b = word(lower, 2 * x + 1);
        const uint32_t c = word(upper, 2 * x), d = word(upper, 2 * x + 1);
        const uint32_t even = (a & kFields) + (b & kFields) + (c & kFields) + (d & kFields) + kHalf;
        const uint32_t odd = (a >> 8 & kFields) + (b >> 8 & kFields) + (c >> 8 & kFields) + (d >> 8 & kFields) + kHalf;
        const uint32_t mean = (even >> 2 & kFields) | (odd << 6 & ~kFields);
        std::memcpy(target + x * sizeof mean, &mean, sizeof mean);
    }
}

void halve_bytes(const PixelRows& source, const PixelRows& target, int width, int height) {
    for_each_strip(width, height, [&](int first_row, int rows) {
        for (int y = first_row; y < first_row + rows; ++y)
            halve_byte_rows(source.at(0, 2 * y), source.at(0, 2 * y + 1), target.at(0, y), width);
    });
}

void add_weighted(FloatColor& sum, const FloatColor& color, float weight) {
    for (int c = 0; c < 4; ++c) sum[c] += color[c] * weight;
}

// Makes target rows one at a time: first across layers and rows, then along the row.
class RowFilter {
public:
    RowFilter(const LevelRows& source, int target_width, int border)
        : source_(source), loaded_(source.size.width, 1), sums_(source.size.width), result_(target_width, 1) {
        for (int x = 0; x < target_width; ++x) taps_.push_back(box_taps(x, source.size.width, target_width, border));
    }

    void filter(const BoxTaps& layers, const BoxTaps& rows, const PixelRows& target) {
        std::fill(sums_.begin(), sums_.end(), FloatColor{});
        for (int z = 0; z < layers.count; ++z)
            for (int y = 0; y < rows.count; ++y)
                add_row(source_.layers[layers.first + z].from(0, rows.first + y), layers.weights[z] * rows.weights[y]);
        for (size_t x = 0; x < taps_.size(); ++x) {
            FloatColor sum{};
            for (int i = 0; i < taps_[x].count; ++i) add_weighted(sum, sums_[taps_[x].first + i], taps_[x].weights[i]);
            result_.values()[x] = sum;
        }
        result_.store(target);
    }

private:
    void add_row(const PixelRows& row, float weight) {
        loaded_.load(row);
        for (size_t x = 0; x < sums_.size(); ++x) add_weighted(sums_[x], loaded_.values()[x], weight);
    }

    const LevelRows& source_;
    std::vector<BoxTaps> taps_;
    FloatPixels<FloatColor> loaded_;
    std::vector<FloatColor> sums_;
    FloatPixels<FloatColor> result_;
};

}  // namespace

void downsample(const LevelRows& source, const LevelRows& target, const Extent& border) {
    const Extent from = source.size, to = target.size;
    if (border.width == 0 && from == Extent{2 * to.width, 2 * to.height, to.depth} &&
        holds_four_bytes(source.layers[0].format)) {
        for (int z = 0; z < to.depth; ++z) halve_bytes(source.layers[z], target.layers[z], to.width, to.height);
        return;
    }

    for_each_strip(to.width, to.height * to.depth, [&](int first_row, int rows) {
        RowFilter filter(source, to.width, border.width);
        for (int row = first_row; row < first_row + rows; ++row) {
            const int y = row % to.height, z = row / to.height;
            filter.filter(box_taps(z, from.depth, to.depth, border.depth),
                          box_taps(y, from.height, to.height, border.height), target.layers[z].from(0, y));
        }
    });
}

}  // namespace rastrum::gl
