#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/memory.h"
#include "engine/tile/blocks.h"
#include "engine/tile/lane_groups.h"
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

    // Call these before and after adding a block's quads.
    [[gnu::always_inline]] void keep_apart(int block, PixelMask pixels) {
        if (groups_.clashes(block, pixels, count_)) pad();
    }
    void note_block(int block) { groups_.note_block(block, count_); }

    void finish() {
        pad();
        kernel_->run(&arguments_, 4 * count_);
        groups_.restart(count_);
        count_ = 0;
    }

private:
    static constexpr uint32_t kCapacity = 128;

    // For each set of quads, the words of their transfers, from the start of the block.
    using Patterns = std::array<uint32_t, 16 * kBlockPixels>;
    static constexpr auto kMakePatterns = [](bool packed) {
        return make_table<std::tuple_size_v<Patterns>>([packed](int i) {
            const int n = i / 4 % kBlockQuads, quad = nth_quad(i / kBlockPixels, n);
            return uint32_t(std::array{packed ? n : quad, quad, 0, 0}[i % 4] * sizeof(QuadVector));
        });
    };
    alignas(64) static constexpr Patterns kPacked = kMakePatterns(true), kInPlace = kMakePatterns(false);

    // Writes four transfers whatever the number of quads, so that nothing branches on it.
    [[gnu::always_inline]] void add(const Patterns& patterns, uint32_t quads, QuadVector block) {
        if (count_ >= kCapacity) finish();
        QuadVector* end = &transfers_[count_];
        count_ += std::popcount(quads);
#pragma GCC unroll 4
        for (int n = 0; n < kBlockQuads; ++n) end[n] = load_quad(&patterns[quads * kBlockPixels + 4 * n]) + block;
    }

    void pad() {
        for (uint32_t i = 0; i < kGroupQuads - 1; ++i) transfers_[count_ + i] = QuadVector{};
        count_ = round_up(count_, kGroupQuads);
    }

    alignas(64) QuadVector transfers_[kCapacity + 3 * kGroupQuads]{};
    LaneGroups groups_;
    const jit::Routine* kernel_ = nullptr;
    stages::TransferArguments arguments_;
    uint32_t count_ = 0;
};

}  // namespace rastrum::engine
