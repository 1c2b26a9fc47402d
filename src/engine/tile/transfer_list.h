#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/memory.h"
#include "engine/tile/blocks.h"
#include "jit/routine.h"
#include "stages/quad_transfer.h"

namespace rastrum::engine {

// Gathers quads for a blend or resolve kernel, and runs it whenever there are enough. Offsets are in bytes.
class TransferList {
public:
    void begin(const jit::Routine& kernel, const void* source, void* target,
               const std::array<float, 4>& constant = {}) {
        kernel_ = &kernel;
        arguments_ = {reinterpret_cast<const stages::QuadTransfer*>(transfers_), source, target, constant};
        count_ = 0;
    }

    // The source has only the quads whose bits are set, one after another.
    [[gnu::always_inline]] void add_packed(uint32_t quads, PixelMask pixels, uint32_t source, uint32_t target) {
        add(kPacked, quads, QuadVector{source, target, pixels, 0});
    }

    // The source is laid out as the target is.
    void add_in_place(PixelMask pixels, uint32_t offset) {
        add(kInPlace, quads_with_any(pixels), QuadVector{offset, offset, pixels, 0});
    }

    // The lanes of a group all read the target before any writes it. So a pixel that comes again starts a new group.
    // Call these before and after adding a block's quads.
    [[gnu::always_inline]] void keep_apart(int block, PixelMask pixels) {
        Recent& recent = recent_[block];
        const PixelMask pending = recent.group == group() ? recent.pixels : 0;
        if (pending & pixels) pad();
        recent.pixels = pending | pixels;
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

    // For each set of quads, the words of their transfers, from the start of the block.
    using Patterns = std::array<uint32_t, 16 * kBlockPixels>;
    static constexpr auto kMakePatterns = [](bool packed) {
        return make_table<std::tuple_size_v<Patterns>>([packed](int i) {
            const int n = i / 4 % kBlockQuads, quad = nth_quad(i / kBlockPixels, n);
            return uint32_t(std::array{packed ? n : quad, quad, 0, 0}[i % 4] * sizeof(QuadVector));
        });
    };
    alignas(64) static constexpr Patterns kPacked = kMakePatterns(true), kInPlace = kMakePatterns(false);

    // What a block had added when the open group was last this one. A stale match only costs some padding.
    struct Recent {
        uint16_t group = 0;
        PixelMask pixels = 0;
    };

    // Writes four transfers whatever the number of quads, so that nothing branches on it.
    [[gnu::always_inline]] void add(const Patterns& patterns, uint32_t quads, QuadVector block) {
        if (count_ >= kCapacity) finish();
        QuadVector* end = &transfers_[count_];
        count_ += std::popcount(quads);
#pragma GCC unroll 4
        for (int n = 0; n < kBlockQuads; ++n) end[n] = load_quad(&patterns[quads * kBlockPixels + 4 * n]) + block;
    }

    uint16_t group() const { return uint16_t(groups_run_ + count_ / kGroup); }
    void pad() {
        for (uint32_t i = 0; i < kGroup - 1; ++i) transfers_[count_ + i] = QuadVector{};
        count_ = round_up(count_, kGroup);
    }

    alignas(64) QuadVector transfers_[kCapacity + 3 * kGroup]{};
    std::array<Recent, kTileBlocks> recent_{};
    const jit::Routine* kernel_ = nullptr;
    stages::TransferArguments arguments_;
    uint32_t count_ = 0, groups_run_ = 0;
};

}  // namespace rastrum::engine
