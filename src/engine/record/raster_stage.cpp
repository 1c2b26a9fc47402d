#include <algorithm>
#include <cmath>

#include "engine/fixed_kernels.h"
#include "engine/record/stages.h"

namespace rastrum::engine {
namespace {

int samples_of(const Framebuffer& framebuffer) {
    for (int i = 0; i < kSurfaces; ++i)
        if (const Surface& surface = surface_at(framebuffer, i)) return surface.image->samples();
    return 1;
}

// Clipping stops at the guard band, so it is these bounds that keep a primitive inside the viewport.
Rect viewport_bounds(const Viewport& viewport) {
    const auto edge = [&](int axis, float side) {
        const float position = viewport.offset[axis] + side * std::abs(viewport.scale[axis]);
        return position > 0 ? int(std::min(position + 0.5F, float{kMaxImageSize})) : 0;
    };
    return {edge(0, -1), edge(1, -1), edge(0, 1), edge(1, 1)};
}

uint32_t fill_flags_of(const RasterStage& stage) {
    using namespace stages::triangle_flag;
    const RasterState& state = stage.state;
    return (state.offset_enabled[size_t(PolygonMode::fill)] ? kOffset : 0) | (state.polygon_stipple ? kStippled : 0) |
           (state.smooth_polygons && stage.positions == 1 ? kSmooth | kDilated : 0);
}

stages::CullState cull_state_of(const RasterStage& stage) {
    const RasterState& state = stage.state;
    const auto verdict = [&](bool back_facing) {
        const FaceState& face = back_facing ? state.back : state.front;
        if (face.culled) return stages::verdict::kDrop;
        if (face.mode != PolygonMode::fill || (stage.fill_flags & stages::triangle_flag::kSmooth))
            return stages::verdict::kInspect;
        return stages::verdict::kKeep | stage.fill_flags | (back_facing ? stages::triangle_flag::kBackFacing : 0);
    };
    return {{verdict(state.front_is_clockwise), verdict(!state.front_is_clockwise)},
            {stage.bounds.x0, stage.bounds.y0},
            {stage.bounds.x1 - 1, stage.bounds.y1 - 1}};
}

}  // namespace

RasterStage make_raster_stage(const Framebuffer& framebuffer, const Viewport& viewport, const RasterState& state,
                              int corners) {
    RasterStage stage{state, {viewport.scale, viewport.offset, viewport.depth_zero_to_one ? 0.0F : -1.0F}};
    if (viewport.clamps_depth) stage.view.clipping_outcodes &= ~(stages::outcode::kNear | stages::outcode::kFar);
    const auto draws = [&](PolygonMode mode, int own_corners) {
        return corners == 3 ? state.front.mode == mode || state.back.mode == mode : corners == own_corners;
    };

    // A point is clipped by its centre alone, and may reach outside the viewport.
    stage.bounds = shared_bounds(framebuffer);
    if (corners != 1) stage.bounds = intersect(stage.bounds, viewport_bounds(viewport));
    if (state.scissor) stage.bounds = intersect(stage.bounds, *state.scissor);

    stage.samples = samples_of(framebuffer);
    stage.positions = state.multisample ? stage.samples : 1;
    stage.enabled_samples = all_samples(stage.samples);
    if (stage.positions > 1) stage.enabled_samples = stage.enabled_samples & SampleMasks::of_samples(state.sample_mask);

    stage.smooths =
        stage.positions == 1 &&
        ((draws(PolygonMode::point, 1) && state.smooth_points && !state.point_sprite) ||
         (draws(PolygonMode::line, 2) && state.smooth_lines) || (draws(PolygonMode::fill, 3) && state.smooth_polygons));
    stage.stipples_lines = draws(PolygonMode::line, 2) && state.line_stipple != 0xffff;
    stage.fill_flags = fill_flags_of(stage);
    stage.cull_state = cull_state_of(stage);
    if (corners == 3) stage.cull = &cull_kernel({uint8_t(stage.positions)});
    return stage;
}

}  // namespace rastrum::engine
