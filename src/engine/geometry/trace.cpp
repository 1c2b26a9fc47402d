#include "engine/geometry/trace.h"

#include <vector>

namespace rastrum::engine {
namespace {

class Tracer final : public PrimitiveSink {
public:
    Tracer(const Inspector& inspector, const stages::FragmentUsage& usage,
           FunctionRef<void(const TracedPrimitive&)> report)
        : inspector_(inspector), usage_(usage), report_(report) {}

    void point(const PrimitiveSource& source, const WindowVertex& centre, float) override {
        report(source, {&centre, 1});
    }
    void restart_stipple() override { restarts_stipple_ = true; }
    void line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) override {
        report(source, std::array{from, to});
        restarts_stipple_ = false;
    }
    void polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) override { report(source, corners); }

private:
    void report(const PrimitiveSource& source, std::span<const WindowVertex> corners) {
        vertices_.clear();
        for (const WindowVertex& corner : corners) vertices_.push_back(interpolate(source, corner));
        report_({vertices_, !(source.flags & stages::triangle_flag::kBackFacing), restarts_stipple_});
    }

    TracedVertex interpolate(const PrimitiveSource& source, const WindowVertex& corner) const {
        TracedVertex result{{float(corner.x), float(corner.y), float(corner.z), float(1 / corner.inverse_w)}, {}};
        size_t index = 0;
        usage_.varyings.for_each([&](int slot, int component) {
            if (slot >= stages::kMaxVaryings) return;
            const auto at = [&](int vertex) -> double {
                return inspector_.varyings_of(source.vertices[vertex])[index];
            };
            const double blended = at(0) + corner.weight1 * (at(1) - at(0)) + corner.weight2 * (at(2) - at(0));
            result.varyings[slot][component] = float(usage_.flat_slots >> slot & 1 ? at(0) : blended);
            ++index;
        });
        return result;
    }

    const Inspector& inspector_;
    const stages::FragmentUsage& usage_;
    FunctionRef<void(const TracedPrimitive&)> report_;
    std::vector<TracedVertex> vertices_;
    bool restarts_stipple_ = false;
};

}  // namespace

void trace_primitives(Inspector& inspector, const Draw& draw, const stages::FragmentUsage& usage,
                      FunctionRef<void(const TracedPrimitive&)> report) {
    Tracer tracer(inspector, usage, report);
    inspector.inspect(draw, [&](const Draw& batch, uint32_t first, uint32_t count) {
        shade_positions(batch, inspector.assembly, inspector.positions);
        PrimitiveRouter router(batch, first, inspector.assembly, inspector.positions, Clipper::Purpose::report, tracer);
        for (uint32_t i = 0; i < count; ++i) router.route(i);
    });
}

}  // namespace rastrum::engine
