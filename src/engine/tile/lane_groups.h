#pragma once

#include <array>
#include <cstdint>

#include "engine/tile_layout.h"
#include "ir/ir.h"

namespace rastrum::engine {

inline constexpr uint32_t kGroupQuads = ir::kLaneGroup / 4;

// The lanes of a group all read the target before any writes it. So in a list of quads, a pixel that comes again must
// start a new group. `position` is the length of the list so far.
class LaneGroups {
public:
    // Call these before and after adding a block's quads. The first says whether the open group must be padded.
    [[gnu::always_inline]] bool clashes(int block, PixelMask pixels, size_t position) {
        Recent& recent = recent_[block];
        const PixelMask pending = recent.group == group_at(position) ? recent.pixels : 0;
        recent.pixels = pending | pixels;
        return (pending & pixels) != 0;
    }
    void note_block(int block, size_t position) { recent_[block].group = group_at(position); }

    // The list has been run, and starts again.
    void restart(size_t position) { groups_run_ = group_at(position); }

private:
    // What a block had added when the open group was last this one. A stale match only costs some padding.
    struct Recent {
        uint16_t group = 0;
        PixelMask pixels = 0;
    };

    uint16_t group_at(size_t position) const { return uint16_t(groups_run_ + position / kGroupQuads); }

    std::array<Recent, kTileBlocks> recent_{};
    uint32_t groups_run_ = 0;
};

}  // namespace rastrum::engine
