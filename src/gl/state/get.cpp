// glGetBooleanv, glGetIntegerv, glGetFloatv and glGetDoublev. GL 2.1 §6.2
#include <algorithm>

#include "engine/state.h"
#include "gl/context.h"
#include "gl/debug/output.h"
#include "gl/draw/color_clamp.h"
#include "gl/draw/get.h"
#include "gl/draw/render_mode.h"
#include "gl/image/texture/paletted.h"
#include "gl/list/lists.h"
#include "gl/program/assembly/assembly_state.h"
#include "gl/state/attribute_stack.h"
#include "gl/state/strings.h"
#include "gl/vertex/evaluators.h"

namespace rastrum::gl {
namespace {

bool get_limit(GLenum name, Answer& answer) {
    constexpr int kSubpixelBits = 8;
    constexpr int kSuggestedElements = 1 << 20;
    switch (name) {
        case GL_MAX_LIGHTS: return answer.set(kMaxLights);
        case GL_MAX_CLIP_PLANES: return answer.set(kMaxClipPlanes);
        case GL_MAX_TEXTURE_COORDS:
        case GL_MAX_TEXTURE_UNITS: return answer.set(kMaxTextureUnits);
        case GL_MAX_MODELVIEW_STACK_DEPTH:
        case GL_MAX_PROJECTION_STACK_DEPTH:
        case GL_MAX_TEXTURE_STACK_DEPTH:
        case GL_MAX_COLOR_MATRIX_STACK_DEPTH: return answer.set(kMaxMatrixStackDepth);
        case GL_MAX_ATTRIB_STACK_DEPTH:
        case GL_MAX_CLIENT_ATTRIB_STACK_DEPTH: return answer.set(kMaxAttributeStackDepth);
        case GL_MAX_NAME_STACK_DEPTH: return answer.set(kMaxNameStackDepth);
        case GL_MAX_LIST_NESTING: return answer.set(kMaxListNesting);
        case GL_MAX_EVAL_ORDER: return answer.set(kMaxEvaluatorOrder);
        case GL_MAX_VIEWPORT_DIMS: return answer.set(engine::kMaxImageSize, engine::kMaxImageSize);
        case GL_MAX_ELEMENTS_VERTICES:
        case GL_MAX_ELEMENTS_INDICES: return answer.set(kSuggestedElements);
        case GL_SUBPIXEL_BITS: return answer.set(kSubpixelBits);
        case GL_ALIASED_POINT_SIZE_RANGE:
        case GL_SMOOTH_POINT_SIZE_RANGE: return answer.set(1, engine::kMaxPointSize);
        case GL_ALIASED_LINE_WIDTH_RANGE:
        case GL_SMOOTH_LINE_WIDTH_RANGE: return answer.set(1, engine::kMaxLineWidth);
        case GL_SMOOTH_POINT_SIZE_GRANULARITY:
        case GL_SMOOTH_LINE_WIDTH_GRANULARITY: return answer.set(1.0 / (1 << kSubpixelBits));
        default: return false;
    }
}

bool get_current_value(const Context& context, GLenum name, Answer& answer) {
    const CurrentValues& current = context.current;
    const RasterPosition& raster = context.raster_position;
    switch (name) {
        case GL_CURRENT_COLOR: return answer.set_normalized(current[kColor]);
        case GL_CURRENT_SECONDARY_COLOR: return answer.set_normalized(current[kSecondaryColor]);
        case GL_CURRENT_INDEX: return answer.set(current[kColorIndex][0]);
        case GL_CURRENT_NORMAL: return answer.set_normalized(xyz(current[kNormal]));
        case GL_CURRENT_TEXTURE_COORDS: return answer.set(current[kTexCoord0 + context.active_texture]);
        case GL_CURRENT_FOG_COORD: return answer.set(current[kFogCoordinate][0]);
        case GL_EDGE_FLAG: return answer.set(current[kEdgeFlag][0] != 0);
        case GL_CURRENT_RASTER_POSITION: return answer.set(raster.window);
        case GL_CURRENT_RASTER_POSITION_VALID: return answer.set(raster.valid);
        case GL_CURRENT_RASTER_DISTANCE: return answer.set(raster.distance);
        case GL_CURRENT_RASTER_COLOR: return answer.set_normalized(raster.color);
        case GL_CURRENT_RASTER_SECONDARY_COLOR: return answer.set_normalized(raster.secondary_color);
        case GL_CURRENT_RASTER_INDEX: return answer.set(raster.index);
        case GL_CURRENT_RASTER_TEXTURE_COORDS: return answer.set(raster.tex_coords[context.active_texture]);
        default: return false;
    }
}

bool get_transform_state(const Context& context, GLenum name, Answer& answer) {
    const Matrices& matrices = context.matrices;
    const MatrixStack& texture = matrices.texture[std::min(context.active_texture, kMaxTextureUnits)];
    switch (name) {
        case GL_MODELVIEW_MATRIX: return answer.set(matrices.modelview.top);
        case GL_PROJECTION_MATRIX: return answer.set(matrices.projection.top);
        case GL_TEXTURE_MATRIX: return answer.set(texture.top);
        case GL_COLOR_MATRIX: return answer.set(matrices.color.top);
        case GL_TRANSPOSE_MODELVIEW_MATRIX: return answer.set(transpose(matrices.modelview.top));
        case GL_TRANSPOSE_PROJECTION_MATRIX: return answer.set(transpose(matrices.projection.top));
        case GL_TRANSPOSE_TEXTURE_MATRIX: return answer.set(transpose(texture.top));
        case GL_TRANSPOSE_COLOR_MATRIX: return answer.set(transpose(matrices.color.top));
        case GL_MODELVIEW_STACK_DEPTH: return answer.set(matrices.modelview.depth());
        case GL_PROJECTION_STACK_DEPTH: return answer.set(matrices.projection.depth());
        case GL_TEXTURE_STACK_DEPTH: return answer.set(texture.depth());
        case GL_COLOR_MATRIX_STACK_DEPTH: return answer.set(matrices.color.depth());
        case GL_MATRIX_MODE: return answer.set(context.transform.matrix_mode);
        case GL_CLIP_ORIGIN: return answer.set(context.transform.clip_origin);
        case GL_CLIP_DEPTH_MODE: return answer.set(context.transform.clip_depth_mode);
        case GL_VIEWPORT: return answer.set(context.viewport.box);
        case GL_DEPTH_RANGE: return answer.set_normalized(context.viewport.depth_range);
        default: return false;
    }
}

bool get_coloring_state(Context& context, GLenum name, Answer& answer) {
    const LightingState& lighting = context.lighting;
    const FogState& fog = context.fog;
    switch (name) {
        case GL_SHADE_MODEL: return answer.set(lighting.shade_model);
        case GL_PROVOKING_VERTEX: return answer.set(lighting.provoking_vertex);
        case GL_CLAMP_VERTEX_COLOR: return answer.set(lighting.clamp_vertex);
        case GL_COLOR_MATERIAL_FACE: return answer.set(lighting.color_material_face);
        case GL_COLOR_MATERIAL_PARAMETER: return answer.set(lighting.color_material_mode);
        case GL_LIGHT_MODEL_AMBIENT: return answer.set_normalized(lighting.ambient);
        case GL_LIGHT_MODEL_LOCAL_VIEWER: return answer.set(lighting.local_viewer);
        case GL_LIGHT_MODEL_TWO_SIDE: return answer.set(lighting.two_sided);
        case GL_LIGHT_MODEL_COLOR_CONTROL: return answer.set(lighting.color_control);
        case GL_FOG_MODE: return answer.set(fog.mode);
        case GL_FOG_COORD_SRC: return answer.set(fog.source);
        case GL_FOG_COLOR: return answer.set_normalized(queried_fragment_constant(context, fog.color));
        case GL_FOG_DENSITY: return answer.set(fog.density);
        case GL_FOG_START: return answer.set(fog.start);
        case GL_FOG_END: return answer.set(fog.end);
        case GL_FOG_INDEX: return answer.set(fog.index);
        case GL_ACTIVE_TEXTURE: return answer.set(GL_TEXTURE0 + context.active_texture);
        default: return false;
    }
}

bool get_rasterization_state(const Context& context, GLenum name, Answer& answer) {
    switch (name) {
        case GL_POINT_SIZE: return answer.set(context.point.size);
        case GL_POINT_SIZE_MIN: return answer.set(context.point.min_size);
        case GL_POINT_SIZE_MAX: return answer.set(context.point.max_size);
        case GL_POINT_FADE_THRESHOLD_SIZE: return answer.set(context.point.fade_threshold);
        case GL_POINT_DISTANCE_ATTENUATION: return answer.set(context.point.attenuation);
        case GL_POINT_SPRITE_COORD_ORIGIN: return answer.set(context.point.sprite_origin);
        case GL_LINE_WIDTH: return answer.set(context.line.width);
        case GL_LINE_STIPPLE_PATTERN: return answer.set(context.line.stipple_pattern);
        case GL_LINE_STIPPLE_REPEAT: return answer.set(context.line.stipple_factor);
        case GL_CULL_FACE_MODE: return answer.set(context.polygon.cull_face);
        case GL_FRONT_FACE: return answer.set(context.polygon.front_face);
        case GL_POLYGON_MODE: return answer.set(context.polygon.modes);
        case GL_POLYGON_OFFSET_FACTOR: return answer.set(context.polygon.offset_factor);
        case GL_POLYGON_OFFSET_UNITS: return answer.set(context.polygon.offset_units);
        case GL_SAMPLE_COVERAGE_VALUE: return answer.set(context.multisample.coverage);
        case GL_SAMPLE_COVERAGE_INVERT: return answer.set(context.multisample.inverts_coverage);
        case GL_SCISSOR_BOX: return answer.set(context.scissor_box);
        default: return false;
    }
}

bool get_stencil_state(const StencilState& stencil, GLenum name, Answer& answer) {
    const StencilSide& side = stencil.sides[stencil.active_side];
    const StencilSide& back = stencil.sides[StencilState::kBack];
    switch (name) {
        case GL_ACTIVE_STENCIL_FACE_EXT:
            return answer.set(stencil.active_side == StencilState::kFront ? GL_FRONT : GL_BACK);
        case GL_STENCIL_FUNC: return answer.set(side.function);
        case GL_STENCIL_REF: return answer.set(std::clamp(side.reference, 0, 0xff));
        case GL_STENCIL_VALUE_MASK: return answer.set(GLint(side.value_mask));
        case GL_STENCIL_WRITEMASK: return answer.set(GLint(side.write_mask));
        case GL_STENCIL_FAIL: return answer.set(side.on_fail);
        case GL_STENCIL_PASS_DEPTH_FAIL: return answer.set(side.on_depth_fail);
        case GL_STENCIL_PASS_DEPTH_PASS: return answer.set(side.on_pass);
        case GL_STENCIL_BACK_FUNC: return answer.set(back.function);
        case GL_STENCIL_BACK_REF: return answer.set(std::clamp(back.reference, 0, 0xff));
        case GL_STENCIL_BACK_VALUE_MASK: return answer.set(GLint(back.value_mask));
        case GL_STENCIL_BACK_WRITEMASK: return answer.set(GLint(back.write_mask));
        case GL_STENCIL_BACK_FAIL: return answer.set(back.on_fail);
        case GL_STENCIL_BACK_PASS_DEPTH_FAIL: return answer.set(back.on_depth_fail);
        case GL_STENCIL_BACK_PASS_DEPTH_PASS: return answer.set(back.on_pass);
        default: return false;
    }
}

bool get_fragment_state(Context& context, GLenum name, Answer& answer) {
    const ColorState& color = context.color;
    switch (name) {
        case GL_ALPHA_TEST_FUNC: return answer.set(color.alpha_function);
        case GL_ALPHA_TEST_REF:
            return answer.set_normalized(queried_fragment_constant(context, {color.alpha_reference})[0]);
        case GL_DEPTH_FUNC: return answer.set(context.depth.function);
        case GL_DEPTH_WRITEMASK: return answer.set(context.depth.write_mask);
        case GL_BLEND_EQUATION_RGB: return answer.set(color.blend_equations[0]);
        case GL_BLEND_EQUATION_ALPHA: return answer.set(color.blend_equations[1]);
        case GL_BLEND_SRC:
        case GL_BLEND_SRC_RGB: return answer.set(color.blend_factors[0]);
        case GL_BLEND_DST:
        case GL_BLEND_DST_RGB: return answer.set(color.blend_factors[1]);
        case GL_BLEND_SRC_ALPHA: return answer.set(color.blend_factors[2]);
        case GL_BLEND_DST_ALPHA: return answer.set(color.blend_factors[3]);
        case GL_BLEND_COLOR: return answer.set_normalized(queried_fragment_constant(context, color.blend_color));
        case GL_LOGIC_OP_MODE: return answer.set(color.logic_op);
        case GL_COLOR_WRITEMASK: return answer_color_mask(color.write_masks[0], answer);
        case GL_CLAMP_FRAGMENT_COLOR: return answer.set(color.clamp_fragment);
        case GL_CLAMP_READ_COLOR: return answer.set(color.clamp_read);
        case GL_INDEX_WRITEMASK: return answer.set(GLint(color.index_mask));
        case GL_INDEX_CLEAR_VALUE: return answer.set(color.clear_index);
        default: return get_stencil_state(context.stencil, name, answer);
    }
}

bool get_client_state(const Context& context, GLenum name, Answer& answer) {
    switch (name) {
        case GL_CLIENT_ACTIVE_TEXTURE: return answer.set(GL_TEXTURE0 + context.arrays.client_active_texture);
        case GL_ARRAY_ELEMENT_LOCK_FIRST_EXT: return answer.set(context.arrays.locked_first);
        case GL_ARRAY_ELEMENT_LOCK_COUNT_EXT: return answer.set(context.arrays.locked_count);
        case GL_CLIENT_ATTRIB_STACK_DEPTH: return answer.set(context.attribute_stacks->client.size());
        default: return get_array_state(context.arrays, name, answer);
    }
}

bool get_special_function_state(const Context& context, GLenum name, Answer& answer) {
    const GridState& grid = context.grid;
    const RenderMode& render_mode = *context.render_mode;
    switch (name) {
        case GL_MAP1_GRID_DOMAIN: return answer.set(grid.curve.from, grid.curve.to);
        case GL_MAP1_GRID_SEGMENTS: return answer.set(grid.curve.segments);
        case GL_MAP2_GRID_DOMAIN: return answer.set(grid.u.from, grid.u.to, grid.v.from, grid.v.to);
        case GL_MAP2_GRID_SEGMENTS: return answer.set(grid.u.segments, grid.v.segments);
        case GL_LIST_BASE: return answer.set(context.list_base);
        case GL_LIST_INDEX: return answer.set(context.lists->name);
        case GL_LIST_MODE: return answer.set(context.lists->mode);
        case GL_ATTRIB_STACK_DEPTH: return answer.set(context.attribute_stacks->server_depth);
        case GL_RENDER_MODE: return answer.set(render_mode.mode);
        case GL_NAME_STACK_DEPTH: return answer.set(render_mode.selection.names.size());
        case GL_SELECTION_BUFFER_SIZE: return answer.set(render_mode.selection.output.capacity());
        case GL_FEEDBACK_BUFFER_SIZE: return answer.set(render_mode.feedback.output.capacity());
        case GL_FEEDBACK_BUFFER_TYPE: return answer.set(render_mode.feedback.type);
        default: return false;
    }
}

bool get_switch_or_hint(const Context& context, GLenum name, Answer& answer) {
    if (const std::optional<bool> on = find_enabled(context, name)) return answer.set(*on);
    const auto* const hint = std::find(kHintNames.begin(), kHintNames.end(), name);
    return hint != kHintNames.end() && answer.set(context.hints[hint - kHintNames.begin()]);
}

bool needs_coordinate_set(GLenum name) {
    return name == GL_CURRENT_TEXTURE_COORDS || name == GL_CURRENT_RASTER_TEXTURE_COORDS || name == GL_TEXTURE_MATRIX ||
           name == GL_TRANSPOSE_TEXTURE_MATRIX || name == GL_TEXTURE_STACK_DEPTH;
}

}  // namespace

Error query_state(Context& context, GLenum name, Answer& answer) {
    if (!context.profile.defines(name)) return kBadNameError;
    if (context.active_texture >= kMaxTextureUnits && needs_coordinate_set(name)) return kNoCoordinateSetError;
    const bool found = get_transform_state(context, name, answer) || get_current_value(context, name, answer) ||
                       get_coloring_state(context, name, answer) || get_rasterization_state(context, name, answer) ||
                       get_fragment_state(context, name, answer) || get_client_state(context, name, answer) ||
                       get_special_function_state(context, name, answer) || get_limit(name, answer) ||
                       get_switch_or_hint(context, name, answer) ||
                       answer_profile_state(context.profile, name, answer) ||
                       answer_debug_state(context, name, answer) || answer_program_state(context, name, answer) ||
                       answer_paletted_formats(context, name, answer) || answer_image_state(context, name, answer) ||
                       answer_assembly_state(context, name, answer) || answer_draw_state(context, name, answer);
    return found ? Error{} : kBadNameError;
}

}  // namespace rastrum::gl
