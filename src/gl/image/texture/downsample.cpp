#include "gl/image/texture/downsample.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/convert.h"
#include "gl/image/format/internal_format.h"
#include "gl/image/pixel/float_pixels.h"
#include "gl/image/strips.h"
#include "gl/image/texture/halving_kernel.h"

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

// Of a whole layer or row, which all have the same number.
int tap_count(int source_size, int target_size) { return box_taps(0, source_size, target_size, 0).count; }

void halve_narrow_bytes(const PixelRows& source, const PixelRows& target, int width, int height) {
    const int step = source.format.bytes;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const std::byte *lower = source.at(2 * x, 2 * y), *upper = source.at(2 * x, 2 * y + 1);
            std::byte* mean = target.at(x, y);
            for (int i = 0; i < step; ++i)
                mean[i] =
                    std::byte((int(lower[i]) + int(lower[step + i]) + int(upper[i]) + int(upper[step + i]) + 2) / 4);
        }
    }
}

void halve_wide_rows(const LevelRows& source, const LevelRows& target, bool sums_bytes) {
    const Extent from = source.size, to = target.size;
    const HalvingKernel kernel({source.layers[0].format, uint8_t(tap_count(from.width, to.width)),
                                uint8_t(tap_count(from.height, to.height) * tap_count(from.depth, to.depth)),
                                sums_bytes});
    for_each_strip(to.width, to.height * to.depth, [&](int first_row, int count) {
        for (int row = first_row; row < first_row + count; ++row) {
            const int y = row % to.height, z = row / to.height;
            const BoxTaps layers = box_taps(z, from.depth, to.depth, 0), rows = box_taps(y, from.height, to.height, 0);
            WeightedRows taps;
            for (int i = 0; i < layers.count * rows.count; ++i) {
                taps.texels[i] = source.layers[layers.first + i / rows.count].at(0, rows.first + i % rows.count);
                taps.weights[i] = layers.weights[i / rows.count] * rows.weights[i % rows.count];
            }
            kernel.run(taps, target.layers[z].at(0, y), to.width);
        }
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
    const Format& format = source.layers[0].format;
    const bool sums_bytes =
        border.width == 0 && from == Extent{2 * to.width, 2 * to.height, to.depth} && holds_unorm_bytes(format);
    if (border.width == 0 && to.width >= HalvingKernel::least_width(format))
        return halve_wide_rows(source, target, sums_bytes);
    if (sums_bytes) {
        for (int z = 0; z < to.depth; ++z) halve_narrow_bytes(source.layers[z], target.layers[z], to.width, to.height);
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
