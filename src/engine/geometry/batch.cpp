#include "engine/geometry/batch.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/geometry/primitives.h"
#include "engine/opacity_check.h"

namespace rastrum::engine {

void TriangleBatch::begin(const Draw& draw, const FunctionRef<void()>& make_room) {
    draw_ = &draw;
    make_room_ = &make_room;
    count_ = 0;
}

void TriangleBatch::finish() {
    if (count_ == 0) return;
    (*make_room_)();
    const ShadedVertices vertices = draw_->vertex->varyings ? shade_used_vertices() : ShadedVertices{};
    const uint32_t count = std::exchange(count_, 0), stride = draw_->pixel->triangle_stride;
    const uint32_t first = writer_.allocate(count * stride, round_up(count, ir::kLaneGroup) * stride);
    const RasterState& state = draw_->raster->state;
    const stages::SetupArguments arguments{
        triangles_.data(), scene_.data() + first,       &draw_->raster->cull_state, first,
        vertices.offset,   draw_->vertex->vertex_bytes, state.offset_factor,        state.offset_units};
    draw_->pixel->setup->run(&arguments, count);
    binner_.bin_triangles(*draw_, first, count, are_opaque(vertices));
}

bool TriangleBatch::are_opaque(const ShadedVertices& vertices) const {
    // A smaller draw would not repay the analysis of its shader.
    constexpr uint64_t kPrimitivesWorthChecking = 64;
    const PixelStage& stage = *draw_->pixel;
    return stage.opaque && uint64_t{draw_->primitives} * draw_->instances >= kPrimitivesWorthChecking &&
           stage.opacity_check->holds(*draw_, scene_.data() + vertices.offset, vertices.count);
}

// Renumbers the triangles' vertices to count only those in use.
TriangleBatch::ShadedVertices TriangleBatch::shade_used_vertices() {
    const std::span triangles(triangles_.data(), count_);
    constexpr uint16_t kUnused = 0xffff;
    std::fill_n(slots_.begin(), assembly_.vertex_count, kUnused);
    uint32_t used = 0;
    for (stages::RawTriangle& triangle : triangles) {
        for (uint32_t& vertex : triangle.vertices) {
            const uint32_t slot = std::min<uint32_t>(slots_[vertex], used);
            used_ids_.vertices[slot] = assembly_.ids.vertices[vertex];
            used_ids_.instances[slot] = assembly_.ids.instances[vertex];
            slots_[vertex] = uint16_t(slot);
            vertex = slot;
            used += slot == used;
        }
    }

    const uint32_t stride = draw_->vertex->vertex_bytes;
    const uint32_t offset = writer_.allocate(used * stride, round_up(used, ir::kLaneGroup) * stride);
    shade_varyings(*draw_, used_ids_, used, scene_.data() + offset);
    return {offset, used};
}

}  // namespace rastrum::engine
