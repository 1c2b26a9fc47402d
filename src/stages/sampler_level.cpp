#include "stages/sampler_level.h"

#include <algorithm>
#include <bit>

#include "stages/sampler_arguments.h"

namespace rastrum::stages {
namespace {

using ir::I32;
using ir::U32;

ir::Words load_layout_words(ir::Ptr base, U32 offset, Sharing sharing, int count) {
    if (sharing == Sharing::none) return ir::gather(base, offset, count);
    const U32 spread = sharing == Sharing::quad ? ir::load_quads(base, offset, 0) : U32();
    ir::Words words;
    for (int i = 0; i < count; ++i)
        words[i] =
            sharing == Sharing::quad ? ir::broadcast_in_quad(spread, i) : ir::load_word(base + i * sizeof(uint32_t));
    return words;
}

}  // namespace

Level emit_base_level(TextureShape shape, ir::Ptr arguments) {
    Level level = emit_level(shape, arguments, Sharing::all, 0U);
    level.is_base = true;
    return level;
}

Level emit_level(TextureShape shape, ir::Ptr arguments, Sharing sharing, U32 index, int further) {
    const ir::Ptr layouts = arguments + (offsetof(SamplerArguments, levels) + further * sizeof(LevelLayout));
    const U32 layout = index << uint32_t(std::countr_zero(sizeof(LevelLayout)));
    const auto load = [&](size_t field, int count) {
        return load_layout_words(layouts + field, layout, sharing, count);
    };
    const U32 own_index = index + uint32_t(further);
    if (shape == TextureShape::cube) {
        const auto [offset, pitch, width, layer_step] = load(offsetof(LevelLayout, offset), 4);
        return {own_index, offset, pitch, layer_step, {ir::as<I32>(width), ir::as<I32>(width)}};
    }
    const auto [height, offset, pitch, width] = load(offsetof(LevelLayout, height), 4);
    const bool has_slices = dimensions(shape) + is_array(shape) == 3;
    const ir::Words slices = has_slices ? load(offsetof(LevelLayout, layer_step), 2) : ir::Words{};
    return {own_index, offset, pitch, slices[0], {ir::as<I32>(width), ir::as<I32>(height), ir::as<I32>(slices[1])}};
}

}  // namespace rastrum::stages
