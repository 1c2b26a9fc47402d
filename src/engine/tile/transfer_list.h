#pragma once

#include <array>
#include <cstdint>

#include "engine/tile/blocks.h"
#include "jit/routine.h"
#include "stages/quad_transfer.h"

namespace rastrum::engine {

// Gathers quads for a blend or resolve kernel, and runs it whenever there are enough.
class TransferList {
public:
    void begin(const jit::Routine& kernel, const void* source, void* target,
               const std::array<float, 4>& constant = {}) {
        kernel_ = &kernel;
        arguments_ = {transfers_.data(), source, target, constant};
        count_ = 0;
    }

    // `source_offset(quad)` and `target_offset` are in bytes; the latter is the block's.
    template <class SourceOffset>
    void add_block(PixelMask pixels, SourceOffset source_offset, uint32_t target_offset) {
        if (count_ >= kCapacity) finish();
        uint32_t count = count_;
        for (int quad = 0; quad < kBlockQuads; ++quad) {
            const uint32_t covered = pixels_of_quad(pixels, quad);
            transfers_[count] = {source_offset(quad), uint32_t(target_offset + quad * sizeof(QuadVector)), covered, 0};
            count += covered != 0;
        }
        count_ = count;
    }

    // The lanes of a group all read the target before any writes it. So a pixel that comes again starts a new group.
    void keep_apart(int block, PixelMask pixels) {
        Recent& recent = recent_[block];
        if (recent.group != group()) recent.pixels = 0;
        if (recent.pixels & pixels) {
            pad();
            recent.pixels = 0;
        }
        recent.pixels |= pixels;
    }
    void note_block(int block) { recent_[block].group = group(); }

    void finish() {
        pad();
        kernel_->run(&arguments_, 4 * count_);
        groups_run_ += count_ / kGroup;
        count_ = 0;
    }

private:
    static constexpr uint32_t kGroup = ir::kLaneGroup / 4, kCapacity = 128;

    // What a block had added when the open group was last this one. A stale match only costs some padding.
    struct Recent {
        uint16_t group = 0;
        PixelMask pixels = 0;
    };

    uint16_t group() const { return uint16_t(groups_run_ + count_ / kGroup); }
    void pad() {
        while (count_ % kGroup != 0) transfers_[count_++] = {};
    }

    alignas(64) std::array<stages::QuadTransfer, kCapacity + 2 * kGroup> transfers_{};
    std::array<Recent, kTileBlocks> recent_{};
    const jit::Routine* kernel_ = nullptr;
    stages::TransferArguments arguments_;
    uint32_t count_ = 0, groups_run_ = 0;
};

}  // namespace rastrum::engine
