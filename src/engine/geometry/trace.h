#pragma once

#include <vector>

#include "engine/geometry/primitives.h"
#include "engine/renderer.h"

namespace rastrum::engine {

// Runs a draw's geometry on this thread and reports its primitives: see Renderer::trace.
class Tracer final : PrimitiveSink {
public:
    using Report = FunctionRef<void(const TracedPrimitive&)>;

    void trace(const Draw& draw, const stages::FragmentUsage& usage, Report report);

private:
    void point(const PrimitiveSource& source, const WindowVertex& centre, float size) override;
    void restart_stipple() override { restarts_stipple_ = true; }
    void line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) override;
    void polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) override;

    void report(const PrimitiveSource& source, std::span<const WindowVertex> corners);
    TracedVertex interpolate(const PrimitiveSource& source, const WindowVertex& corner) const;

    Assembly assembly_;
    stages::Positions positions_{};
    std::vector<float> varyings_;
    std::vector<TracedVertex> vertices_;
    const stages::FragmentUsage* usage_ = nullptr;
    const Report* report_ = nullptr;
    size_t floats_per_vertex_ = 0;
    bool restarts_stipple_ = false;
};

}  // namespace rastrum::engine
