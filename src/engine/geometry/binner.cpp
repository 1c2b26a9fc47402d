#include "engine/geometry/binner.h"

#include <algorithm>
#include <utility>

#include "engine/edges.h"

namespace rastrum::engine {

void Binner::begin(uint32_t chunk, uint32_t command) {
    chunk_ = chunk;
    command_ = command;
    // Marks are left only if the scene filled up in the middle of a run.
    for (; touched_count_ > 0; --touched_count_) masks_[touched_[touched_count_ - 1]] = 0;
    if (masks_.size() >= scene_.tiles_in_layer()) return;
    touched_.resize(scene_.tiles_in_layer() + 1);
    masks_.resize(scene_.tiles_in_layer());
}

void Binner::bin_triangles(const Draw& draw, uint32_t first_triangle, uint32_t count) {
    const uint32_t stride = draw.pixel->triangle_stride;
    for (uint32_t done = 0; done < count; done += kRunTriangles) {
        const uint32_t first = first_triangle + done * stride;
        for (uint32_t i = 0; i < std::min(kRunTriangles, count - done); ++i) {
            const auto& triangle = scene_.at<stages::Triangle>(first + i * stride);
            const Rect tiles = tiles_touching(pixel_bounds(triangle));
            if (tiles.width() * tiles.height() == 1)
                mark(tiles.x0, tiles.y0, uint64_t{1} << i);
            else
                mark_large(triangle, tiles, uint64_t{1} << i);
        }
        add_runs(first, draw.layer);
    }
}

void Binner::bin_area(const Rect& area, uint32_t layer) {
    const Rect tiles = tiles_touching(area);
    for (int y = tiles.y0; y < tiles.y1; ++y)
        for (int x = tiles.x0; x < tiles.x1; ++x) mark(x, y, 1);
    add_runs(0, layer);
}

// Skips the tiles whose innermost corner is outside an edge.
void Binner::mark_large(const stages::Triangle& triangle, const Rect& tiles, uint64_t bit) {
    constexpr int64_t kSide = kTileSize * stages::kSubpixels;
    const std::array<Edge, 3> edges = edges_at(triangle, 0, 0);
    for (int y = tiles.y0; y < tiles.y1; ++y) {
        for (int x = tiles.x0; x < tiles.x1; ++x) {
            int64_t signs = 0;
            for (const Edge& edge : edges) signs |= edge.at((x + (edge.dx > 0)) * kSide, (y + (edge.dy > 0)) * kSide);
            if (signs >= 0) mark(x, y, bit);
        }
    }
}

void Binner::add_runs(uint32_t first_triangle, uint32_t layer) {
    const uint32_t first_tile = std::min<uint32_t>(layer, scene_.layers() - 1) * scene_.tiles_in_layer();
    uint32_t run = writer_.allocate(touched_count_ * sizeof(Run));
    for (uint32_t i = 0; i < touched_count_; ++i, run += sizeof(Run)) {
        scene_.at<Run>(run) = {std::exchange(masks_[touched_[i]], 0), first_triangle, command_, chunk_, 0};
        scene_.add_run(first_tile + touched_[i], run);
    }
    touched_count_ = 0;
}

}  // namespace rastrum::engine
