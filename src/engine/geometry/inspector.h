#pragma once

#include <memory>
#include <vector>

#include "base/settings.h"
#include "engine/geometry/primitives.h"
#include "engine/geometry/splitter.h"

namespace rastrum::engine {

// Runs a draw's vertex stages on this thread, for those who want its primitives rather than its pixels.
class Inspector {
public:
    // Calls `take` for each batch, with the assembly made and the varyings of all its vertices shaded.
    void inspect(const Draw& draw, DrawSplitter::Take take) {
        for (uint32_t instance = 0; instance < draw.instances; ++instance)
            inspect(draw, instance, 0, draw.primitives, take);
    }

    // The same for a stretch of one instance, as in DrawSplitter::split.
    void inspect(const Draw& draw, uint32_t instance, uint32_t start, uint32_t length, DrawSplitter::Take take) {
        splitter_.split(draw, instance, start, length, [&](const Draw& batch, uint32_t first, uint32_t count) {
            assembly.assemble(batch, first, count);
            floats_per_vertex_ = batch.vertex->vertex_bytes / sizeof(float);
            varyings_.resize(round_up(assembly.vertex_count, ir::kLaneGroup) * floats_per_vertex_);
            if (batch.vertex->varyings) shade_varyings(batch, assembly.ids, assembly.vertex_count, varyings_.data());
            if (batch.goes_on()) take(batch, first, count);
        });
    }

    const float* varyings_of(uint32_t vertex) const { return varyings_.data() + vertex * floats_per_vertex_; }

    Assembly assembly;
    stages::Positions positions{};  // For `take` to fill in if it needs them.

private:
    DrawSplitter splitter_;
    std::vector<float> varyings_;
    size_t floats_per_vertex_ = 0;
};

// One for each thread, made when it is first needed.
class Inspectors {
public:
    Inspector& of_thread(int thread) {
        if (!inspectors_[thread]) inspectors_[thread] = std::make_unique<Inspector>();
        return *inspectors_[thread];
    }

private:
    std::vector<std::unique_ptr<Inspector>> inspectors_{size_t(thread_count())};
};

}  // namespace rastrum::engine
