// The general route for a primitive: clipping, facing, culling and polygon mode. Plain triangles go around it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/geometry/assembly.h"
#include "engine/geometry/clipper.h"

namespace rastrum::engine {

// What the pieces of one primitive share.
struct PrimitiveSource {
    std::array<uint32_t, 3> vertices;  // Places in the Assembly, with the provoking one first.
    uint32_t primitive_id;
    uint32_t flags = 0;      // triangle_flags
    float depth_slope = -1;  // That of the polygon, for its outline's offset.
};

class PrimitiveSink {
public:
    virtual void point(const PrimitiveSource& source, const WindowVertex& centre, float size) = 0;
    virtual void restart_stipple() = 0;
    virtual void line(const PrimitiveSource& source, const WindowVertex& from, const WindowVertex& to) = 0;
    virtual void polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) = 0;

protected:
    ~PrimitiveSink() = default;
};

// Twice the signed area: positive if anticlockwise.
double polygon_area(std::span<const WindowVertex> corners);

// These work on the draw's first instance unless it packs them, and may write whole lane groups.
void run_vertex_kernel(const jit::Routine& kernel, const Draw& draw, const stages::VertexIds& ids, uint32_t count,
                       void* output);
void shade_positions(const Draw& draw, const Assembly& assembly, stages::Positions& positions);
void shade_varyings(const Draw& draw, const stages::VertexIds& ids, uint32_t count, void* output);

class PrimitiveRouter {
public:
    // `first` is the draw's primitive that the assembly starts with.
    PrimitiveRouter(const Draw& draw, uint32_t first, const Assembly& assembly, const stages::Positions& positions,
                    Clipper::Purpose purpose, PrimitiveSink& sink);

    void route(uint32_t index);

private:
    void route_point(uint32_t index);
    void route_line(uint32_t index);
    void route_triangle(uint32_t index);
    void outline(PrimitiveSource source, PolygonMode mode, std::span<const WindowVertex> corners);
    float point_size(uint32_t vertex) const;

    const Draw& draw_;
    const RasterState& state_;
    uint32_t first_;
    const Assembly& assembly_;
    const stages::Positions& positions_;
    Clipper clipper_;
    PrimitiveSink& sink_;
    WindowPolygon clipped_;
};

}  // namespace rastrum::engine
