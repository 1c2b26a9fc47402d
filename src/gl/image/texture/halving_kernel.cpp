#include "gl/image/texture/halving_kernel.h"

#include <algorithm>
#include <vector>

#include "engine/convert_kernel.h"
#include "ir/ir.h"
#include "jit/routine_cache.h"

namespace rastrum::gl {
namespace {

struct HalvingArguments {
    WeightedRows source;
    std::byte* target;
    int32_t first, width;  // In target texels.
};

using Texels = std::vector<ir::Vec4>;

int texels_per_item(const Format& format) { return std::max(1, 4 / format.bytes); }

Texels load_source_texels(const Format& format, int row, int skipped) {
    const ir::Ptr start = ir::load_pointer(ir::arguments() + (offsetof(WeightedRows, texels) + row * sizeof(void*)));
    return engine::emit_load_pixels(format, start + size_t(skipped) * format.bytes, 2 * texels_per_item(format));
}

Texels emit_byte_means(const Format& integers) {
    const Texels lower = load_source_texels(integers, 0, 0), upper = load_source_texels(integers, 1, 0);
    Texels means(texels_per_item(integers));
    for (size_t i = 0; i < means.size(); ++i) {
        for (int c = 0; c < 4; ++c) {
            ir::U32 sum = 2U;
            for (const Texels* row : {&lower, &upper})
                sum = sum + ir::as<ir::U32>((*row)[2 * i][c]) + ir::as<ir::U32>((*row)[2 * i + 1][c]);
            means[i][c] = ir::as<ir::F32>(sum >> 2U);
        }
    }
    return means;
}

void emit_add_weighted(ir::Vec4& sum, const ir::Vec4& texel, ir::F32 weight) {
    for (int c = 0; c < 4; ++c) sum[c] = sum[c] + texel[c] * weight;
}

Texels emit_column_sums(const Halving& halving, int skipped) {
    Texels sums(2 * texels_per_item(halving.format), {0.0F, 0.0F, 0.0F, 0.0F});
    for (int row = 0; row < halving.rows; ++row) {
        const auto weight =
            ir::load<ir::F32>(ir::arguments() + (offsetof(WeightedRows, weights) + row * sizeof(float)));
        const Texels texels = load_source_texels(halving.format, row, skipped);
        for (size_t i = 0; i < sums.size(); ++i) emit_add_weighted(sums[i], texels[i], weight);
    }
    return sums;
}

std::array<ir::F32, 3> emit_column_weights(const Halving& halving, int place_in_item) {
    if (halving.columns == 2) return {0.5F, 0.5F, 0.0F};
    const auto narrow = ir::load<ir::I32>(ir::arguments() + offsetof(HalvingArguments, width));
    const ir::I32 x = ir::load<ir::I32>(ir::arguments() + offsetof(HalvingArguments, first)) +
                      ir::as<ir::I32>(ir::item_index()) * texels_per_item(halving.format) + place_in_item;
    const ir::F32 wide = ir::to_float(narrow * 2 + 1);
    return {ir::to_float(narrow - x) / wide, ir::to_float(narrow) / wide, ir::to_float(x + 1) / wide};
}

Texels emit_weighted_means(const Halving& halving) {
    const Texels pairs = emit_column_sums(halving, 0), thirds = emit_column_sums(halving, halving.columns == 3 ? 2 : 0);
    Texels means(texels_per_item(halving.format), {0.0F, 0.0F, 0.0F, 0.0F});
    for (size_t i = 0; i < means.size(); ++i) {
        const auto weights = emit_column_weights(halving, int(i));
        for (int column = 0; column < halving.columns; ++column)
            emit_add_weighted(means[i], column < 2 ? pairs[2 * i + column] : thirds[2 * i], weights[column]);
    }
    return means;
}

void emit_halving(const Halving& halving) {
    static_assert(offsetof(HalvingArguments, source) == 0);
    Format format = halving.format;
    if (halving.sums_bytes) format.type = ChannelType::uint;
    engine::emit_store_pixels(format, ir::load_pointer(ir::arguments() + offsetof(HalvingArguments, target)),
                              halving.sums_bytes ? emit_byte_means(format) : emit_weighted_means(halving));
}

}  // namespace

HalvingKernel::HalvingKernel(const Halving& halving) : halving_(halving) {
    static auto& cache = *new jit::RoutineCache<Halving>("halve");
    routine_ = &cache.get(halving, [](const Halving& key) { emit_halving(key); });
}

int HalvingKernel::least_width(const Format& format) { return texels_per_item(format) * int(ir::kLaneGroup); }

// A routine works on whole lane groups, so the last one goes back over texels that are done.
void HalvingKernel::run(const WeightedRows& source, std::byte* target, int width) const {
    const int group = least_width(halving_.format);
    run_span(source, target, width, 0, width - width % group);
    if (width % group != 0) run_span(source, target, width, width - group, group);
}

void HalvingKernel::run_span(const WeightedRows& source, std::byte* target, int width, int first, int count) const {
    const size_t offset = size_t(first) * halving_.format.bytes;
    HalvingArguments arguments{source, target + offset, first, width};
    for (int row = 0; row < halving_.rows; ++row) arguments.source.texels[row] += 2 * offset;
    routine_->run(&arguments, count / texels_per_item(halving_.format));
}

}  // namespace rastrum::gl
