#include "stages/sampler_texel.h"

#include "stages/format_codec.h"
#include "stages/sampler_arguments.h"
#include "stages/sampler_level.h"
#include "stages/tile_order.h"

namespace rastrum::stages {
namespace {

using ir::as;
using ir::F32;
using ir::I32;
using ir::U32;

bool is_multisampled(TextureShape shape) { return shape >= TextureShape::multisample; }

Level requested_level(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    if (!request.lod || is_multisampled(key.shape)) return emit_base_level(key.shape, arguments);
    const U32 last = ir::load_word(arguments + offsetof(SamplerArguments, last_level));
    return emit_level(key.shape, arguments, Sharing::none, ir::min(as<U32>(*request.lod), last));
}

// Only a pixel that is split has more than its first sample.
ir::Vec4 fetch_sample(const SamplerKey& key, ir::Ptr texels, const Level& level, U32 layer_offset, I32 x, I32 y,
                      U32 sample) {
    const I32 tiles_across = (level.size[0] + (kTileSize - 1)) >> kTileShift;
    const I32 tile_index = (y >> kTileShift) * tiles_across + (x >> kTileShift);
    const U32 tile = layer_offset + as<U32>(tile_index) * uint32_t(tile_bytes(key.format, key.samples));
    const U32 pixel = as<U32>(index_in_tile(x, y));
    const U32 split =
        ir::gather(texels + split_masks_offset(key.format, key.samples), tile + (pixel >> 4U << 1U), 1)[0];
    const U32 stored_sample = ir::min(sample, U32(key.samples - 1U)) * (split >> (pixel & 15U) & 1U);
    const U32 offset = tile + stored_sample * uint32_t(key.format.words() * kPlaneBytes) + (pixel << 2U);
    ir::Words words;
    for (int i = 0; i < key.format.words(); ++i) words[i] = ir::gather(texels + i * kPlaneBytes, offset, 1)[0];
    return emit_unpack(key.format, words);
}

}  // namespace

ir::Vec4 emit_texel(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    const Level level = requested_level(key, arguments, request);
    const bool has_level = request.lod && !is_multisampled(key.shape);
    ir::Bool inside = has_level ? level.index == as<U32>(*request.lod) : ir::Bool(true);
    const int coordinates = dimensions(key.shape);
    std::array<I32, 3> index{0, 0, 0};
    for (int i = 0; i < coordinates + is_array(key.shape); ++i) {
        const I32 wanted =
            i < coordinates ? as<I32>(request.coordinates[i]) + request.offset[i] : as<I32>(request.layer);
        const ir::Bool fits = as<U32>(wanted) < as<U32>(level.size[i]);
        index[i] = ir::select(fits, wanted, I32(0));
        inside = inside & fits;
    }

    const ir::Ptr texels = ir::load_pointer(arguments + offsetof(SamplerArguments, texels));
    const U32 slice =
        coordinates + is_array(key.shape) == 3 ? level.offset + as<U32>(index[2]) * level.layer_step : level.offset;
    ir::Vec4 texel =
        key.samples > 1
            ? fetch_sample(key, texels, level, slice, index[0], index[1], as<U32>(request.lod.value_or(0.0F)))
            : emit_fetch(key.format, texels,
                         slice + as<U32>(index[1]) * level.pitch + as<U32>(index[0]) * uint32_t{key.format.bytes});
    for (F32& channel : texel) channel = ir::select(inside, channel, F32(0.0F));
    return texel;
}

ir::Vec4 emit_size(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request) {
    ir::Vec4 size{0.0F, 0.0F, 0.0F, 0.0F};
    if (key.format.bytes == 0) return size;
    const Level level = requested_level(key, arguments, request);
    for (int i = 0; i < dimensions(key.shape) + is_array(key.shape); ++i) size[i] = as<F32>(level.size[i]);
    return size;
}

}  // namespace rastrum::stages
