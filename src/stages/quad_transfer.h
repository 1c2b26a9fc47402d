// Kernels that blend and resolve work through a list of quads, each with a source, a target and the pixels to write.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/format.h"
#include "stages/fields.h"

namespace rastrum::stages {

// Transfers in the same lane group never share a pixel. One of all zeros does nothing.
struct QuadTransfer {
    uint32_t source_offset, target_offset;
    uint32_t pixels;  // A bit for each pixel of the quad's whole block.
    uint32_t unused;
};

struct TransferArguments {
    const QuadTransfer* transfers = nullptr;
    const void* source = nullptr;
    void* target = nullptr;
    std::array<float, 4> blend_constant{};
};

// A kernel's view of its transfer. `stride` is the distance between the words of a pixel.
class TransferLanes {
public:
    ir::Words load_source(size_t start, size_t stride, const Format& format) const {
        return load(argument(&TransferArguments::source) + start, stride, format, kSourceLane);
    }
    ir::Words load_target(size_t stride, const Format& format) const {
        return load(target_, stride, format, kTargetLane);
    }
    void store_target(size_t stride, const Format& format, const ir::Words& words) const {
        const ir::Bool covered = has_any(broadcast_in_quad(transfer_, kPixelsLane) >> pixel_in_block(), 1);
        for (int i = 0; i < format.words(); ++i)
            store_quads(target_ + i * stride, transfer_, kTargetLane, words[i], covered);
    }

    // 0 to 15, in the order of the tile.
    ir::U32 pixel_in_block() const { return (broadcast_in_quad(transfer_, kTargetLane) >> 2U & 12U) | lane_; }

private:
    // A transfer's fields land in the four lanes of its quad.
    static constexpr int kSourceLane = 0, kTargetLane = 1, kPixelsLane = 2;

    ir::Words load(ir::Ptr base, size_t stride, const Format& format, int lane) const {
        ir::Words words;
        for (int i = 0; i < format.words(); ++i) words[i] = load_quads(base + i * stride, transfer_, lane);
        return words;
    }

    ir::Ptr target_ = argument(&TransferArguments::target);
    ir::U32 transfer_ = load_item(argument(&TransferArguments::transfers));
    ir::U32 lane_ = ir::item_index() & 3U;
};

}  // namespace rastrum::stages
