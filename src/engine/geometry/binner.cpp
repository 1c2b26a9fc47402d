#include "engine/geometry/binner.h"

#include <algorithm>
#include <utility>

namespace rastrum::engine {

void Binner::begin(uint32_t chunk, uint32_t command) {
    chunk_ = chunk;
    command_ = uint16_t(command);
    // Marks are left only if the scene filled up in the middle of a run.
    for (; touched_count_ > 0; --touched_count_) masks_[touched_[touched_count_ - 1]] = 0;
    if (masks_.size() >= scene_.tiles_in_layer()) return;
    touched_.resize(scene_.tiles_in_layer() + 1);
    masks_.resize(scene_.tiles_in_layer());
}

void Binner::bin_triangles(const Draw& draw, uint32_t first_triangle, uint32_t count, bool are_opaque) {
    are_opaque_ = are_opaque;
    const uint32_t stride = draw.pixel->triangle_stride;
    for (uint32_t done = 0; done < count; done += kRunTriangles) {
        const uint32_t first = first_triangle + done * stride;
        for (uint32_t i = 0; i < std::min(kRunTriangles, count - done); ++i) {
            const auto& triangle = scene_.at<stages::Triangle>(first + i * stride);
            const Rect tiles = tiles_touching(pixel_bounds(triangle));
            if (tiles.width() * tiles.height() == 1)
                mark(tiles.x0, tiles.y0, uint64_t{1} << i);
            else if (tiles.width() <= 1 || tiles.height() <= 1)
                mark_all(tiles, uint64_t{1} << i);
            else if (is_parallelogram(triangle))
                mark_touched(edges_at<4>(triangle, 0, 0), tiles, uint64_t{1} << i);
            else
                mark_touched(edges_at<3>(triangle, 0, 0), tiles, uint64_t{1} << i);
        }
        add_runs(first, draw.layer);
    }
}

void Binner::bin_area(const Rect& area, uint32_t layer) {
    mark_all(tiles_touching(area), 1);
    add_runs(0, layer);
}

void Binner::mark_all(const Rect& tiles, uint64_t bit) {
    for (int y = tiles.y0; y < tiles.y1; ++y)
        for (int x = tiles.x0; x < tiles.x1; ++x) mark(x, y, bit);
}

// Skips the tiles whose innermost corner is outside an edge.
template <size_t Count>
void Binner::mark_touched(const std::array<Edge, Count>& edges, const Rect& tiles, uint64_t bit) {
    constexpr int64_t kSide = kTileSize * stages::kSubpixels;
    std::array<int64_t, Count> in_row;
    for (size_t e = 0; e < Count; ++e)
        in_row[e] = edges[e].at((tiles.x0 + (edges[e].dx > 0)) * kSide, (tiles.y0 + (edges[e].dy > 0)) * kSide);
    for (int y = tiles.y0; y < tiles.y1; ++y) {
        std::array<int64_t, Count> values = in_row;
        for (int x = tiles.x0; x < tiles.x1; ++x) {
            int64_t signs = 0;
            for (size_t e = 0; e < Count; ++e) signs |= std::exchange(values[e], values[e] + edges[e].dx * kSide);
            if (signs >= 0) mark(x, y, bit);
        }
        for (size_t e = 0; e < Count; ++e) in_row[e] += edges[e].dy * kSide;
    }
}

void Binner::add_runs(uint32_t first_triangle, uint32_t layer) {
    const uint32_t first_tile = std::min<uint32_t>(layer, scene_.layers() - 1) * scene_.tiles_in_layer();
    for (uint32_t i = 0; i < touched_count_; ++i) {
        RunPage& page = page_with_room(first_tile + touched_[i]);
        const Run run{std::exchange(masks_[touched_[i]], 0), first_triangle, command_, are_opaque_};
        page.entries()[page.count++] = {run, chunk_};
    }
    touched_count_ = 0;
}

RunPage& Binner::page_with_room(uint32_t tile) {
    constexpr int kLeastRuns = 2, kMostRuns = 16;
    OpenPage& open = open_pages_[tile % open_pages_.size()];
    int capacity = kLeastRuns;
    if (open.tile == tile && open.scene == scenes_seen_) {
        auto& page = scene_.at<RunPage>(open.offset);
        if (page.count < page.capacity) return page;
        capacity = std::min(2 * page.capacity, kMostRuns);
    }
    open = {tile, writer_.allocate(sizeof(RunPage) + capacity * sizeof(RunPage::Entry)), scenes_seen_};
    auto& page = scene_.at<RunPage>(open.offset);
    page = {0, 0, uint16_t(capacity)};
    scene_.add_page(tile, open.offset);
    return page;
}

}  // namespace rastrum::engine
