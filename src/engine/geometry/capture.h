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

    void add(Inspectors& inspectors, const Draw& draw);

private:
    // Writes as many of a batch's primitives as there is room for, from vertex `place` of the targets.
    void write_batch(const Inspector& inspector, const Draw& batch, uint32_t count, uint64_t place) const;
    void count(uint64_t primitives, int corners);

    std::span<const CaptureTarget> targets_;
    stages::VaryingLayout layout_;
    std::vector<int> sources_;  // Where each captured word is in a shaded vertex.
    uint64_t vertices_written_ = 0, room_ = 0;
    CaptureCounts counts_;
};

}  // namespace rastrum::engine
