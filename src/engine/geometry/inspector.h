#pragma once

#include <vector>

#include "engine/geometry/primitives.h"
#include "engine/geometry/splitter.h"

namespace rastrum::engine {

// Runs a draw's vertex stages on this thread, for those who want its primitives rather than its pixels.
class Inspector {
public:
    // Calls `take` for each batch, with the assembly made and the varyings of all its vertices shaded.
    void inspect(const Draw& draw, DrawSplitter::Take take) {
        for (uint32_t instance = 0; instance < draw.instances; ++instance) {
            splitter_.split(draw, instance, 0, draw.primitives, [&](const Draw& batch, uint32_t first, uint32_t count) {
                assembly.assemble(batch, first, count);
                floats_per_vertex_ = batch.vertex->vertex_bytes / sizeof(float);
                varyings_.resize(round_up(assembly.vertex_count, ir::kLaneGroup) * floats_per_vertex_);
                if (batch.vertex->varyings)
                    shade_varyings(batch, assembly.vertex_ids.data(), assembly.vertex_count, varyings_.data());
                take(batch, first, count);
            });
        }
    }

    const float* varyings_of(uint32_t vertex) const { return varyings_.data() + vertex * floats_per_vertex_; }

    Assembly assembly;
    stages::Positions positions{};  // For `take` to fill in if it needs them.

private:
    DrawSplitter splitter_;
    std::vector<float> varyings_;
    size_t floats_per_vertex_ = 0;
};

}  // namespace rastrum::engine
