#include "engine/tile/resolve.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "base/workers.h"
#include "engine/fill.h"
#include "engine/fixed_kernels.h"
#include "engine/tile/kernels.h"
#include "engine/tile/transfer_list.h"

namespace rastrum::engine {
namespace {

constexpr int kResolvedTilesWorthAThread = 8;

bool has_split_pixels(const TilePlanes& tile) {
    return std::any_of(tile.split(), tile.split() + kTileBlocks, [](PixelMask split) { return split != 0; });
}

// Starts from sample 0, which is all that most pixels have, and averages only the split ones.
class Averager {
public:
    explicit Averager(const Format& format) : memory_(tile_bytes(format, 1)), result_(memory_.data(), format, 1) {}

    const TilePlanes& average(const TilePlanes& tile, const jit::Routine& kernel) {
        std::memcpy(result_.plane(0), tile.plane(0), memory_.size());
        transfers_.begin(kernel, tile.plane(0), result_.plane(0));
        for (int block = 0; block < kTileBlocks; ++block) {
            const PixelMask split = tile.split()[block];
            if (split != 0) transfers_.add_in_place(split, block * kBlockQuads * sizeof(QuadVector));
        }
        transfers_.finish();
        return result_;
    }

private:
    Memory memory_;
    TilePlanes result_;
    TransferList transfers_;
};

}  // namespace

void resolve_samples(const Surface& source, const Rect& area, const PixelRows& target, bool averages) {
    Image& image = *source.image;
    image.become_target();
    const jit::Routine* kernel = averages ? &resolve_kernel({image.format(), uint8_t(image.samples())}) : nullptr;
    const Rect tiles = tiles_touching(area);
    const int count = tiles.width() * tiles.height();
    std::vector<std::unique_ptr<Averager>> averagers(thread_count());

    parallel_for(count, divide_up(count, kResolvedTilesWorthAThread), [&](size_t index, int thread) {
        const int x = tiles.x0 + int(index) % tiles.width(), y = tiles.y0 + int(index) / tiles.width();
        const Rect bounds = image.tile_bounds(x, y), part = intersect(bounds, area).moved(-bounds.x0, -bounds.y0);
        const PixelRows rows = target.from(bounds.x0 - area.x0, bounds.y0 - area.y0);
        const TileState& state = image.tile_state(source.layer, x, y);
        if (state.content != TileState::Content::stored) return fill_rows(rows, part, state.clear_value);

        TilePlanes tile(image.multisampled_tile(source.layer, x, y), image.format(), image.samples());
        if (kernel && has_split_pixels(tile)) {
            if (!averagers[thread]) averagers[thread] = std::make_unique<Averager>(image.format());
            tile = averagers[thread]->average(tile, *kernel);
        }
        tile_kernels().store(tile, part, rows, false);
    });
}

}  // namespace rastrum::engine
