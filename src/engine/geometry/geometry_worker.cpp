#include "engine/geometry/geometry_worker.h"

#include <optional>

namespace rastrum::engine {

void GeometryWorker::process(const CommandPart& part, FunctionRef<void()> make_room) {
    binner_.begin(part.chunk, part.command_index);
    if (part.command.clear) {
        make_room();
        return binner_.bin_area(part.command.clear->area);
    }
    const Draw& draw = *part.command.draw;
    assembly_.assemble(draw, part.first_primitive, part.primitives);
    shade_positions(draw, assembly_, positions_);
    batch_.begin(draw, make_room);
    shapes_.begin(*draw.raster);
    if (corners_of(draw.topology) == 3) {
        cull_triangles(draw, part.first_primitive, part.primitives);
    } else {
        PrimitiveRouter router(draw, part.first_primitive, assembly_, positions_, Clipper::Purpose::rasterize, shapes_);
        for (uint32_t i = 0; i < part.primitives; ++i) router.route(i);
    }
    batch_.finish();
}

void GeometryWorker::cull_triangles(const Draw& draw, uint32_t first, uint32_t count) {
    const auto& corners = assembly_.corners;
    const stages::CullArguments arguments{&draw.raster->cull_state,
                                          positions_.screen.data(),
                                          {corners[0].data(), corners[1].data(), corners[2].data()},
                                          verdicts_.data()};
    draw.raster->cull->run(&arguments, count);

    // Which triangles survive is as good as random, so they are listed without a branch.
    uint32_t survivors = 0;
    for (uint32_t i = 0; i < count; ++i) {
        survivors_[survivors] = uint16_t(i);
        survivors += verdicts_[i] != stages::verdict::kDrop;
    }
    std::optional<PrimitiveRouter> router;
    for (const uint32_t index : std::span(survivors_.data(), survivors)) {
        if (verdicts_[index] != stages::verdict::kInspect) {
            keep_triangle(index, verdicts_[index] & ~stages::verdict::kKeep);
            continue;
        }
        if (!router) router.emplace(draw, first, assembly_, positions_, Clipper::Purpose::rasterize, shapes_);
        router->route(index);
    }
}

void GeometryWorker::keep_triangle(uint32_t index, uint32_t flags) {
    const std::array vertices{assembly_.corners[0][index], assembly_.corners[1][index], assembly_.corners[2][index]};
    stages::RawTriangle& triangle = batch_.add(vertices, flags);
    for (int i = 0; i < 3; ++i) triangle.corners[i] = positions_.screen[vertices[i]];
    triangle.weights1 = {0, 1, 0};
    triangle.depth_slope = -1;
    triangle.weights2 = {0, 0, 1};
    triangle.unused = 0;
}

}  // namespace rastrum::engine
