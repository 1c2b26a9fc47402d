#include "engine/geometry/geometry_worker.h"

namespace rastrum::engine {

void GeometryWorker::process(const CommandPart& part, FunctionRef<void()> make_room) {
    binner_.begin(part.chunk, part.command_index);
    for (int layer = 0; part.command.clear && layer < scene_.layers(); ++layer) {
        make_room();
        binner_.bin_area(part.command.clear->area, layer);
    }
    if (!part.command.draw) return;
    splitter_.split(
        *part.command.draw, part.instance, part.first_primitive, part.primitives,
        [&](const Draw& draw, uint32_t first, uint32_t count) { process_batch(draw, first, count, make_room); });
}

void GeometryWorker::process_batch(const Draw& draw, uint32_t first, uint32_t count,
                                   const FunctionRef<void()>& make_room) {
    assembly_.assemble(draw, first, count);
    shade_positions(draw, assembly_, positions_);
    if (!draw.goes_on()) return;
    batch_.begin(draw, make_room);
    shapes_.begin(*draw.raster);
    if (corners_of(draw.topology) == 3) {
        cull_triangles(draw, first, count);
    } else {
        PrimitiveRouter router(draw, first, assembly_, positions_, Clipper::Purpose::rasterize, shapes_);
        for (uint32_t i = 0; i < count; ++i) router.route(i);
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
    // Keeps triangles up to the next that needs inspecting, and returns its place among the survivors.
    const auto keep_from = [&](uint32_t next) {
        for (; next < survivors && verdicts_[survivors_[next]] != stages::verdict::kInspect; ++next) {
            const uint32_t index = survivors_[next];
            keep_triangle(index, verdicts_[index] & ~stages::verdict::kKeep, primitive_id(draw, first + index));
        }
        return next;
    };
    uint32_t next = keep_from(0);
    if (next == survivors) return;
    PrimitiveRouter router(draw, first, assembly_, positions_, Clipper::Purpose::rasterize, shapes_);
    for (; next < survivors; next = keep_from(next + 1)) router.route(survivors_[next]);
}

void GeometryWorker::keep_triangle(uint32_t index, uint32_t flags, uint32_t id) {
    const std::array vertices{assembly_.corners[0][index], assembly_.corners[1][index], assembly_.corners[2][index]};
    stages::RawTriangle& triangle = batch_.add(vertices, flags);
    for (int i = 0; i < 3; ++i) triangle.corners[i] = positions_.screen[vertices[i]];
    triangle.weights1 = {0, 1, 0};
    triangle.depth_slope = -1;
    triangle.weights2 = {0, 0, 1};
    triangle.primitive_id = id;
}

}  // namespace rastrum::engine
