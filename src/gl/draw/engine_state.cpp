#include "gl/draw/engine_state.h"

#include <algorithm>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

// The enumerator whose value is the position of `name` among `names`.
template <class Enum, size_t size>
std::optional<Enum> by_position(const GLenum (&names)[size], GLenum name) {
    const GLenum* const found = std::find(names, names + size, name);
    return found == names + size ? std::nullopt : std::optional(Enum(found - names));
}

engine::Compare comparison(GLenum function) { return engine::Compare(function - GL_NEVER); }

engine::StencilFace stencil_face(const StencilSide& side) {
    const auto operation = [](GLenum name) { return stencil_op(name).value_or(engine::StencilOp::keep); };
    return {comparison(side.function), uint8_t(std::clamp(side.reference, 0, 0xff)),
            uint8_t(side.value_mask),  uint8_t(side.write_mask),
            operation(side.on_fail),   operation(side.on_depth_fail),
            operation(side.on_pass)};
}

stages::BlendEquation blend_equation(const ColorState& color, size_t part) {
    const auto factor = [&](size_t i) {
        return blend_factor(color.blend_factors[2 * part + i]).value_or(stages::BlendFactor::one);
    };
    return {blend_op(color.blend_equations[part]).value_or(stages::BlendOp::add), factor(0), factor(1)};
}

engine::FaceState face_state(const Context& context, int side) {
    const GLenum mode = context.polygon.modes[side];
    return {context.enabled[Capability::cull_face] && has_bit(face_mask(context.polygon.cull_face), side),
            mode == GL_FILL   ? engine::PolygonMode::fill
            : mode == GL_LINE ? engine::PolygonMode::line
                              : engine::PolygonMode::point};
}

void add_polygon_state(const Context& context, engine::RasterState& raster) {
    const Capabilities& enabled = context.enabled;
    // ARB_clip_control: turning the picture over does not change which side is the front.
    raster.front_is_clockwise =
        (context.polygon.front_face == GL_CW) != (context.transform.clip_origin == GL_UPPER_LEFT);
    raster.front = face_state(context, 0);
    raster.back = face_state(context, 1);
    raster.offset_enabled = {enabled[Capability::polygon_offset_fill], enabled[Capability::polygon_offset_line],
                             enabled[Capability::polygon_offset_point]};
    raster.offset_factor = context.polygon.offset_factor;
    raster.offset_units = context.polygon.offset_units;
    raster.smooth_polygons = enabled[Capability::polygon_smooth];
    if (enabled[Capability::polygon_stipple]) raster.polygon_stipple = context.polygon_stipple;
}

void add_point_and_line_state(const Context& context, engine::RasterState& raster) {
    const Capabilities& enabled = context.enabled;
    const PointState& point = context.point;
    raster.point_size = std::min({std::max(point.size, point.min_size), point.max_size, engine::kMaxPointSize});
    raster.point_sprite = enabled[Capability::point_sprite];
    raster.smooth_points = enabled[Capability::point_smooth];
    raster.line_width = std::min(context.line.width, engine::kMaxLineWidth);
    raster.smooth_lines = enabled[Capability::line_smooth];
    if (enabled[Capability::line_stipple]) {
        raster.line_stipple = context.line.stipple_pattern;
        raster.line_stipple_factor = context.line.stipple_factor;
    }
}

}  // namespace

std::optional<engine::StencilOp> stencil_op(GLenum operation) {
    static constexpr GLenum kNames[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                        GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    return by_position<engine::StencilOp>(kNames, operation);
}

std::optional<stages::BlendOp> blend_op(GLenum equation) {
    static constexpr GLenum kNames[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    return by_position<stages::BlendOp>(kNames, equation);
}

std::optional<stages::BlendFactor> blend_factor(GLenum factor) {
    static constexpr GLenum kNames[] = {GL_ZERO,
                                        GL_ONE,
                                        GL_SRC_COLOR,
                                        GL_ONE_MINUS_SRC_COLOR,
                                        GL_SRC_ALPHA,
                                        GL_ONE_MINUS_SRC_ALPHA,
                                        GL_DST_COLOR,
                                        GL_ONE_MINUS_DST_COLOR,
                                        GL_DST_ALPHA,
                                        GL_ONE_MINUS_DST_ALPHA,
                                        GL_CONSTANT_COLOR,
                                        GL_ONE_MINUS_CONSTANT_COLOR,
                                        GL_CONSTANT_ALPHA,
                                        GL_ONE_MINUS_CONSTANT_ALPHA,
                                        GL_SRC_ALPHA_SATURATE};
    switch (factor) {
        case GL_SRC1_COLOR: return stages::BlendFactor::second_color;
        case GL_ONE_MINUS_SRC1_COLOR: return stages::BlendFactor::one_minus_second_color;
        case GL_SRC1_ALPHA: return stages::BlendFactor::second_alpha;
        case GL_ONE_MINUS_SRC1_ALPHA: return stages::BlendFactor::one_minus_second_alpha;
        default: return by_position<stages::BlendFactor>(kNames, factor);
    }
}

engine::Viewport engine_viewport(const Context& context) {
    const auto [x, y, width, height] = context.viewport.box;
    const auto [near, far] = context.viewport.depth_range;
    const float half_width = float(width) / 2, half_height = float(height) / 2;
    const bool zero_to_one = context.transform.clip_depth_mode == GL_ZERO_TO_ONE;
    return {{half_width, context.transform.clip_origin == GL_UPPER_LEFT ? -half_height : half_height,
             float(zero_to_one ? far - near : (far - near) / 2)},
            {float(x) + half_width, float(y) + half_height, float(zero_to_one ? near : (near + far) / 2)},
            zero_to_one,
            context.enabled[Capability::depth_clamp]};
}

engine::TestState engine_tests(const Context& context) {
    engine::TestState tests;
    if (context.enabled[Capability::alpha_test]) {
        tests.alpha_compare = comparison(context.color.alpha_function);
        tests.alpha_reference = fragment_constant(context, {context.color.alpha_reference})[0];
    }
    if (context.enabled[Capability::stencil_test]) {
        tests.front = stencil_face(context.stencil.sides[StencilState::kFront]);
        tests.back = stencil_face(
            context.stencil.sides[context.enabled[Capability::stencil_two_side] ? StencilState::kTwoSideBack
                                                                                : StencilState::kBack]);
    }
    if (context.enabled[Capability::depth_test]) {
        tests.depth_compare = comparison(context.depth.function);
        tests.depth_write = context.depth.write_mask;
    }
    return tests;
}

engine::BlendState engine_blend(const Context& context) {
    const Capabilities& enabled = context.enabled;
    const stages::BlendEquation color = blend_equation(context.color, 0), alpha = blend_equation(context.color, 1);
    engine::BlendState blend{.constant = context.color.blend_color,
                             .converts_srgb = enabled[Capability::framebuffer_srgb]};
    for (int i = 0; i < engine::kMaxColorTargets; ++i) {
        stages::BlendMode& mode = blend.targets[i];
        mode = {.write_mask = context.color.write_masks[i], .dither = enabled[Capability::dither]};
        if (enabled[Capability::color_logic_op]) {
            mode.logic_op = stages::LogicOp(context.color.logic_op - GL_CLEAR);
        } else if (enabled[Capability::blend0 + i]) {
            mode.color = color;
            mode.alpha = alpha;
        }
    }
    return blend;
}

engine::RasterState engine_fragment_raster(const Context& context, int samples) {
    engine::RasterState raster{.scissor = context.scissor(), .multisample = context.enabled[Capability::multisample]};
    if (samples == 1 || !raster.multisample) return raster;
    raster.alpha_to_coverage = context.enabled[Capability::sample_alpha_to_coverage];
    raster.alpha_to_one = context.enabled[Capability::sample_alpha_to_one];
    if (context.enabled[Capability::sample_coverage]) {
        const uint32_t covered = bit(nearest_int(context.multisample.coverage * samples)) - 1;
        raster.sample_mask = context.multisample.inverts_coverage ? ~covered : covered;
    }
    if (context.enabled[Capability::sample_mask]) raster.sample_mask &= context.multisample.sample_mask;
    return raster;
}

engine::RasterState engine_raster(const Context& context, int samples) {
    engine::RasterState raster = engine_fragment_raster(context, samples);
    add_polygon_state(context, raster);
    add_point_and_line_state(context, raster);
    return raster;
}

}  // namespace rastrum::gl
