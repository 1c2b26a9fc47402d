#include "engine/fill.h"

#include <algorithm>
#include <cstring>

#include "engine/tile/kernels.h"

namespace rastrum::engine {

void fill_rows(const PixelRows& rows, const Rect& area, const Texel& value) {
    if (area.empty()) return;
    std::byte* first = rows.at(area.x0, area.y0);
    const size_t row_bytes = size_t(area.width()) * rows.format.bytes;
    std::memcpy(first, value.data(), rows.format.bytes);
    for (size_t done = rows.format.bytes; done < row_bytes; done *= 2)
        std::memcpy(first + done, first, std::min(done, row_bytes - done));
    for (int y = area.y0 + 1; y < area.y1; ++y) std::memcpy(rows.at(area.x0, y), first, row_bytes);
}

void fill_tile(const TilePlanes& tile, const Texel& value) {
    for (int word = 0; word < tile.words(); ++word) tile_kernels().fill(tile.plane(0, word), value[word]);
    if (tile.samples() > 1) std::fill_n(tile.split(), kTileBlocks, PixelMask{0});
}

}  // namespace rastrum::engine
