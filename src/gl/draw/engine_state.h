// OpenGL's state in the engine's terms.
#pragma once

#include <optional>

#include "engine/state.h"
#include "gl/state/enums.h"

namespace rastrum::gl {

class Context;

// Each gives nothing for an enumerant of another kind.
std::optional<engine::StencilOp> stencil_op(GLenum operation);
std::optional<stages::BlendOp> blend_op(GLenum equation);
std::optional<stages::BlendFactor> blend_factor(GLenum factor);

constexpr bool is_second_source_factor(GLenum factor) {
    return is_one_of(factor, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA);
}

engine::Viewport engine_viewport(const Context& context);
engine::TestState engine_tests(const Context& context);
engine::BlendState engine_blend(const Context& context);

// The part that applies to any fragment: the scissor and multisampling.
engine::RasterState engine_fragment_raster(const Context& context, int samples);
// That, and how points, lines and polygons are drawn.
engine::RasterState engine_raster(const Context& context, int samples);

}  // namespace rastrum::gl
