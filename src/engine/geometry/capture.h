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
    void write_vertex(const float* varyings);

    std::span<const CaptureTarget> targets_;
    stages::VaryingLayout layout_;
    std::vector<int> sources_;  // Where each captured word is in a shaded vertex.
    uint64_t vertices_written_ = 0, room_ = 0;
    CaptureCounts counts_;
};

}  // namespace rastrum::engine
