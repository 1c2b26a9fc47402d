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
    if (!draw_->goes_on()) return;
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

TriangleBatch::ShadedVertices TriangleBatch::shade_used_vertices() {
    // Where most primitives survive, leaving out the few unused vertices would cost more than it saves.
    const bool shades_all = 4 * count_ >= 3 * assembly_.primitive_count;
    const uint32_t used = shades_all ? assembly_.vertex_count : renumber_used_vertices();
    const uint32_t stride = draw_->vertex->vertex_bytes;
    const uint32_t offset = writer_.allocate(used * stride, round_up(used, ir::kLaneGroup) * stride);
    shade_varyings(*draw_, shades_all ? assembly_.ids : used_ids_, used, scene_.data() + offset);
    return {offset, used};
}

// Returns how many there are.
uint32_t TriangleBatch::renumber_used_vertices() {
    const std::span triangles(triangles_.data(), count_);
    const uint32_t vertices = assembly_.vertex_count;
    std::fill_n(slots_.begin(), vertices, uint16_t{0});
    for (const stages::RawTriangle& triangle : triangles)
        for (const uint32_t vertex : triangle.vertices) slots_[vertex] = 1;
    uint32_t used = 0;
    for (uint32_t vertex = 0; vertex < vertices; ++vertex) {
        used_ids_.vertices[used] = assembly_.ids.vertices[vertex];
        used_ids_.instances[used] = assembly_.ids.instances[vertex];
        used += std::exchange(slots_[vertex], uint16_t(used));
    }
    for (stages::RawTriangle& triangle : triangles)
        for (uint32_t& vertex : triangle.vertices) vertex = slots_[vertex];
    return used;
}

}  // namespace rastrum::engine
