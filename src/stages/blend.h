// Merging shaded pixels into a tile: blending, logic operations, dithering and write masks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "ir/ir.h"
#include "stages/blend_mode.h"

namespace rastrum::stages {

struct BlendKey {
    Format format;
    BlendMode mode;
};

// Drops what cannot matter for the format, so that equal effects have equal keys.
BlendKey make_blend_key(const Format& format, BlendMode mode);

// If so, shaded pixels are simply copied, and there is no kernel.
inline bool replaces_target(const BlendKey& key) { return key.mode == BlendMode{}; }

// Whether it gives the same bytes as that for a source whose alpha is 1.
bool replaces_when_opaque(const BlendKey& key);

bool reads_second_color(const BlendMode& mode);

// The format that the fragment kernel must write.
Format blend_source_format(const BlendKey& key);

// The bits of a pixel that belong to the channels in `write_mask`, with any padding counted in when all are.
std::array<uint32_t, 4> written_bits(const Format& format, uint8_t write_mask);

struct MergeOperands {
    ir::Words source, second;  // In the blend_source_format.
    ir::Words target;
    ir::Vec4 constant;
    ir::U32 pixel_in_block;
};

// The target's new words.
ir::Words emit_merge(const BlendKey& key, const MergeOperands& in);

// For pixels that the fragment kernel cannot merge itself. Takes TransferArguments, with the target's columns of a
// QuadList as the source.
void emit_blend_kernel(const BlendKey& key);

}  // namespace rastrum::stages
