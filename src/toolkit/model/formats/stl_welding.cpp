#include "toolkit/model/formats/stl_welding.h"

#include <utility>

#include "toolkit/model/model.h"

namespace rastrum::model {
namespace {

constexpr size_t kFacetsPerBlock = size_t{1} << 15;

// The vertices of all blocks, end to end. There is room for every corner, but pages cost nothing until they are
// touched.
class StlVertices {
public:
    StlVertices(size_t corner_count, Rgba8 plain_color) : positions_(corner_count), plain_color_(plain_color) {}

    // Gives where the block's vertices will start.
    size_t make_room(const Welder& block) {
        if (colors_.empty() && block.has_color()) {
            colors_ = Array<Rgba8>(positions_.size());
            std::ranges::fill(colors_.values().first(count_), plain_color_);
        }
        return std::exchange(count_, count_ + block.corners().size());
    }

    void put(size_t vertex, const Welder& block) const {
        for (const StlCorner& corner : block.corners()) {
            if (!colors_.empty())
                colors_[vertex] = corner.color() != 0 ? std::bit_cast<Rgba8>(corner.color()) : plain_color_;
            std::memcpy(&positions_[vertex++].x, &corner, sizeof(Float3));
        }
    }

    PackedMesh mesh(const Array<uint32_t>& indices) {
        positions_.keep_first(count_);
        if (!colors_.empty()) colors_.keep_first(count_);
        return {.positions = positions_, .indices = indices, .colors = colors_, .crease_angle = 0};
    }

private:
    Array<Float3> positions_;
    Array<Rgba8> colors_;
    Rgba8 plain_color_;
    size_t count_ = 0;
};

}  // namespace

// Blocks are taken a few at a time, so that they are still in the cache when their vertices get their numbers.
PackedMesh weld_facets(size_t count, Rgba8 plain_color, WeldRange weld) {
    check_mesh_size(0, count);
    const Array<uint32_t> indices(3 * count);
    StlVertices vertices(3 * count, plain_color);
    std::vector<Welder> blocks(std::min<size_t>(4 * thread_count(), divide_up(count, kFacetsPerBlock)));
    std::vector<size_t> starts(blocks.size());
    for (size_t done = 0; done < count; done += blocks.size() * kFacetsPerBlock) {
        const size_t facets = std::min(count - done, blocks.size() * kFacetsPerBlock);
        for_each_range(facets, kFacetsPerBlock, [&](size_t first, size_t end) {
            Welder& block = blocks[first / kFacetsPerBlock];
            block.begin(3 * (end - first));
            weld(done + first, done + end, block, &indices[3 * (done + first)]);
        });
        for (size_t i = 0; i * kFacetsPerBlock < facets; ++i) starts[i] = vertices.make_room(blocks[i]);
        for_each_range(facets, kFacetsPerBlock, [&](size_t first, size_t end) {
            const auto start = uint32_t(starts[first / kFacetsPerBlock]);
            vertices.put(start, blocks[first / kFacetsPerBlock]);
            for (uint32_t& index : indices.values().subspan(3 * (done + first), 3 * (end - first))) index += start;
        });
    }
    return vertices.mesh(indices);
}

}  // namespace rastrum::model
