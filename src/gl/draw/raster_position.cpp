// GL 2.1 §2.13
#include <algorithm>

#include "gl/context.h"
#include "gl/draw/pipeline.h"
#include "gl/draw/render_mode.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

void take_traced_vertex(Context& context, const engine::TracedVertex& vertex) {
    RasterPosition& raster = context.raster_position;
    raster.valid = true;
    raster.window = vertex.position;
    raster.distance = vertex.varyings[kFogSlot][0];
    raster.color = vertex.varyings[kColorSlot];
    raster.secondary_color = vertex.varyings[kSecondaryColorSlot];
    std::copy_n(vertex.varyings.begin() + kTexCoordSlot0, kMaxTextureUnits, raster.tex_coords.begin());
    note_hit(context, raster.window[2]);
}

}  // namespace

// It is a point, so it goes through the very shader that points do.
void apply_raster_pos4f(Context& context, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    if (!check(context, check_assembly_loaded(context, glsl::Stage::vertex))) return;
    Pipeline& pipeline = *context.pipeline;
    pipeline.prepare_trace(context);
    engine::Renderer& renderer = context.renderer();
    for_each_bit(pipeline.inputs(), [&](int attribute) {
        pipeline.set_constant_input(
            renderer, attribute,
            stored_attribute(attribute) == kPosition ? Vec4{x, y, z, w} : context.current[attribute]);
    });
    context.raster_position.valid = false;
    renderer.trace({engine::Topology::points, 0, 1},
                   [&](const engine::TracedPrimitive& point) { take_traced_vertex(context, point.vertices[0]); });
}

void apply_window_pos3f(Context& context, GLfloat x, GLfloat y, GLfloat z) {
    const auto [near, far] = context.viewport.depth_range;
    const CurrentValues& current = context.current;
    RasterPosition& raster = context.raster_position;
    raster.valid = true;
    raster.window = {x, y, float(near + saturate(z) * (far - near)), 1};
    raster.distance = context.fog.source == GL_FOG_COORD ? current[kFogCoordinate][0] : 0;
    raster.color = saturate(current[kColor]);
    raster.secondary_color = saturate(current[kSecondaryColor]);
    std::copy_n(current.begin() + kTexCoord0, kMaxTextureUnits, raster.tex_coords.begin());
    note_hit(context, raster.window[2]);
}

}  // namespace rastrum::gl
