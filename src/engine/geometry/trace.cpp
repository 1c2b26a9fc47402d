#include "engine/geometry/trace.h"

#include <algorithm>

#include "base/memory.h"

namespace rastrum::engine {

void Tracer::trace(const Draw& draw, const stages::FragmentUsage& usage, Report report) {
    usage_ = &usage;
    report_ = &report;
    floats_per_vertex_ = draw.vertex->vertex_bytes / sizeof(float);
    for (uint32_t first = 0, count; first < draw.primitives; first += count) {
        count = std::min(stages::kBatchPrimitives, draw.primitives - first);
        assembly_.assemble(draw, first, count);
        shade_positions(draw, assembly_, positions_);
        varyings_.resize(round_up(assembly_.vertex_count, ir::kLaneGroup) * floats_per_vertex_);
        if (draw.vertex->varyings)
            shade_varyings(draw, assembly_.vertex_ids.data(), assembly_.vertex_count, varyings_.data());
        PrimitiveRouter router(draw, first, assembly_, positions_, Clipper::Purpose::report, *this);
        for (uint32_t i = 0; i < count; ++i) router.route(i);
    }
}

void Tracer::point(const PrimitiveSource& source, const WindowVertex& centre, float) { report(source, {&centre, 1}); }

void Tracer::line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) {
    report(source, std::array{from, to});
    restarts_stipple_ = false;
}

void Tracer::polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) { report(source, corners); }

void Tracer::report(const PrimitiveSource& source, std::span<const WindowVertex> corners) {
    vertices_.clear();
    for (const WindowVertex& corner : corners) vertices_.push_back(interpolate(source, corner));
    (*report_)({vertices_, !(source.flags & stages::triangle_flag::kBackFacing), restarts_stipple_});
}

TracedVertex Tracer::interpolate(const PrimitiveSource& source, const WindowVertex& corner) const {
    TracedVertex result{{float(corner.x), float(corner.y), float(corner.z), float(1 / corner.inverse_w)}, {}};
    size_t index = 0;
    for (int slot = 0; slot < stages::kMaxVaryings; ++slot) {
        for (int component = 0; component < 4; ++component) {
            if (!usage_->varyings.has(slot, component)) continue;
            const auto at = [&](int vertex) -> double {
                return varyings_[source.vertices[vertex] * floats_per_vertex_ + index];
            };
            const double blended = at(0) + corner.weight1 * (at(1) - at(0)) + corner.weight2 * (at(2) - at(0));
            result.varyings[slot][component] = float(usage_->flat_slots >> slot & 1 ? at(0) : blended);
            ++index;
        }
    }
    return result;
}

}  // namespace rastrum::engine
