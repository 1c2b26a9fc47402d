#include "stages/sampler_fetch.h"

#include <bit>

#include "stages/format_codec.h"
#include "stages/sampler_arguments.h"

namespace rastrum::stages {
namespace {

using ir::as;
using ir::Bool;
using ir::F32;
using ir::U32;

Tap tap_of(const LinearTaps& taps, int which) { return which == 0 ? taps.first() : taps.second(); }

Bool is_outside(const LinearTaps& taps, int which) { return tap_of(taps, which).outside.value_or(Bool(false)); }

}  // namespace

std::optional<Bool> either_outside(std::optional<Bool> a, std::optional<Bool> b) {
    if (a && b) return *a | *b;
    return a ? a : b;
}

TexelAddress TexelAddress::advanced(const Tap& tap, U32 stride) const {
    return {offset + as<U32>(tap.index) * stride, either_outside(outside, tap.outside)};
}

TexelFetcher::TexelFetcher(const Format& format, ir::Ptr arguments)
    : format_(format),
      arguments_(arguments),
      texels_(ir::load_pointer(arguments + offsetof(SamplerArguments, texels))) {}

U32 TexelFetcher::column_offset(ir::I32 index) const {
    return as<U32>(index) << uint32_t(std::countr_zero(format_.bytes));
}

ir::Ptr TexelFetcher::base_of(const TexelAddress& address) const {
    if (address.beside == 0) return texels_;
    return ir::load_pointer(arguments_ + offsetof(SamplerArguments, texels_beside) +
                            (address.beside - 1) * sizeof(void*));
}

Bundle TexelFetcher::load(ir::Ptr base, U32 offset) const {
    const ir::Words words = ir::gather(base, offset, format_.words());
    return {words.begin(), words.begin() + format_.words()};
}

// After a row's last texel comes another row, or the slack of the memory.
std::array<Bundle, 2> TexelFetcher::load_pair(const TexelAddress& first) const {
    const int count = format_.words();
    const ir::Ptr base = base_of(first);
    if (count > 2) return {load(base, first.offset), load(base + format_.bytes, first.offset)};
    const ir::Words words = ir::gather(base, first.offset, format_.bytes < 4 ? 1 : 2 * count);
    if (format_.bytes < 4) return {Bundle{words[0]}, Bundle{words[0] >> uint32_t(8 * format_.bytes)}};
    return {Bundle(words.begin(), words.begin() + count), Bundle(words.begin() + count, words.begin() + 2 * count)};
}

Bundle TexelFetcher::or_border(std::optional<Bool> outside, Bundle texel) const {
    if (!outside) return texel;
    Bundle border;
    for (size_t i = 0; i < texel.size(); ++i)
        border.push_back(ir::load_word(arguments_ + (offsetof(SamplerArguments, border_texel) + i * sizeof(uint32_t))));
    return select(*outside, border, std::move(texel));
}

Bundle TexelFetcher::fetch(const TexelAddress& texel) const {
    return or_border(texel.outside, load(base_of(texel), texel.offset));
}

void TexelFetcher::mend_split_pairs(std::span<const TexelAddress> rows, const LinearTaps& x,
                                    std::span<Bundle> texels) const {
    std::vector<BundleVar> seconds;
    for (size_t i = 0; i < rows.size(); ++i) seconds.emplace_back(texels[2 * i + 1]);
    ir::if_then(ir::any(x.is_split()), [&] {
        const U32 step = x.step(uint32_t{format_.bytes});
        for (size_t i = 0; i < rows.size(); ++i) seconds[i].set(load(base_of(rows[i]), rows[i].offset + step));
    });
    for (size_t i = 0; i < rows.size(); ++i) texels[2 * i + 1] = seconds[i].get();
}

std::vector<Bundle> TexelFetcher::fetch_pairs(std::span<const TexelAddress> rows, const LinearTaps& x) const {
    std::vector<Bundle> texels;
    for (const TexelAddress& row : rows)
        for (const Bundle& texel : load_pair(row)) texels.push_back(texel);

    if (!x.ends_on_last_texel()) {
        mend_split_pairs(rows, x, texels);
    } else if (format_.type == ChannelType::floating) {
        // A wrong texel of no weight is harmless, unless it can be infinite.
        for (size_t i = 1; i < texels.size(); i += 2)
            texels[i] = select(x.is_split(), Bundle(texels[i].size(), 0U), texels[i]);
    }
    for (size_t i = 0; i < texels.size(); ++i)
        texels[i] = or_border(either_outside(rows[i / 2].outside, tap_of(x, int(i % 2)).outside), texels[i]);
    return texels;
}

std::array<Bundle, 4> TexelFetcher::load_beside_seams(const Level& level, U32 face, const LinearTaps& x,
                                                      const LinearTaps& y) const {
    const U32 sides = level.index * uint32_t{sizeof(CubeSeams)} + face * uint32_t{4 * sizeof(Seam)};
    const auto crossed_seam = [&](const LinearTaps& taps, uint32_t low_side) {
        const U32 side = ir::select(is_outside(taps, 0), U32(0U), U32(sizeof(Seam)));
        return ir::gather(arguments_ + (offsetof(SamplerArguments, seams) + low_side * sizeof(Seam)), sides + side, 2);
    };
    const ir::Words x_seam = crossed_seam(x, 0), y_seam = crossed_seam(y, 2);
    std::array<Bundle, 4> texels;
    for (int i = 0; i < 4; ++i) {
        const ir::I32 column = tap_of(x, i % 2).index;
        const U32 row = as<U32>(tap_of(y, i / 2).index);
        U32 offset = level.offset + face * level.layer_step + row * level.pitch + column_offset(column);
        offset = ir::select(is_outside(x, i % 2), x_seam[0] + row * x_seam[1], offset);
        offset = ir::select(is_outside(y, i / 2), y_seam[0] + as<U32>(column) * y_seam[1], offset);
        texels[i] = load(texels_, offset);
    }
    return texels;
}

// OpenGL 4.6 §8.14.2: only three texels meet at a corner, and the fourth is their mean.
void TexelFetcher::fill_corner(std::span<const BundleVar> texels, const LinearTaps& x, const LinearTaps& y) const {
    const auto is_corner = [&](int i) { return is_outside(x, i % 2) & is_outside(y, i / 2); };
    ir::Vec4 mean{0.0F, 0.0F, 0.0F, 0.0F};
    for (int i = 0; i < 4; ++i) {
        const ir::Vec4 texel = emit_unpack(format_, texels[i].get());
        for (int c = 0; c < 4; ++c) mean[c] = mean[c] + ir::select(is_corner(i), F32(0.0F), texel[c]);
    }
    for (F32& channel : mean) channel = channel / 3.0F;
    const ir::Words packed = emit_pack(format_, mean);
    for (int i = 0; i < 4; ++i) texels[i].set(select(is_corner(i), {packed.begin(), packed.end()}, texels[i].get()));
}

std::vector<Bundle> TexelFetcher::fetch_across_seams(const Level& level, U32 face, const LinearTaps& x,
                                                     const LinearTaps& y) const {
    const auto new_texel = [&] { return BundleVar(size_t(format_.words())); };
    const std::array texels{new_texel(), new_texel(), new_texel(), new_texel()};
    const auto near_a_side = [&] {
        const std::array<Bundle, 4> loaded = load_beside_seams(level, face, x, y);
        for (int i = 0; i < 4; ++i) texels[i].set(loaded[i]);
        ir::if_then(ir::any(x.is_split() & y.is_split()), [&] { fill_corner(texels, x, y); });
    };
    const auto within_the_face = [&] {
        // Inactive lanes may be anywhere, so the second row is limited too.
        const TexelAddress column{level.offset + face * level.layer_step + column_offset(x.first().index)};
        for (int row = 0; row < 2; ++row) {
            const std::array<Bundle, 2> pair = load_pair(column.advanced({tap_of(y, row).index}, level.pitch));
            for (int i = 0; i < 2; ++i) texels[2 * row + i].set(pair[i]);
        }
    };
    ir::if_then_else(ir::any(x.is_split() | y.is_split()), near_a_side, within_the_face);
    return {texels[0].get(), texels[1].get(), texels[2].get(), texels[3].get()};
}

}  // namespace rastrum::stages
