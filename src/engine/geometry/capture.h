#pragma once

#include <span>
#include <vector>

#include "engine/geometry/inspector.h"

namespace rastrum::engine {

// See Renderer::capture.
class Capture {
public:
    explicit Capture(std::span<const CaptureTarget> targets);

    // The varyings that its draws must have.
    const stages::VaryingLayout& layout() const { return layout_; }
    const CaptureCounts& counts() const { return counts_; }

    void add(Inspector& inspector, const Draw& draw);

private:
    // A captured word comes from a place in the shaded vertex, or from one of these.
    static constexpr int kLayerSource = -1, kPrimitiveIdSource = -2;

    void write_vertex(const float* varyings, uint32_t layer, uint32_t primitive_id);

    std::span<const CaptureTarget> targets_;
    stages::VaryingLayout layout_;
    std::vector<int> sources_;
    uint64_t vertices_written_ = 0, room_ = 0;
    CaptureCounts counts_;
};

}  // namespace rastrum::engine
